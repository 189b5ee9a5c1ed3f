// What all the page's scripts share. They are joined into one, with this file first.
"use strict";

const VERDICTS = {
  FAIL: { label: "Failed", tone: "fail" },
  XPASS: { label: "Unexpectedly passed", tone: "fail" },
  TIMEOUT: { label: "Timed out", tone: "fail" },
  UNRESOLVED: { label: "Unresolved", tone: "fail" },
  PASS: { label: "Passed", tone: "pass" },
  FIXED: { label: "Passed after update", tone: "warn" },
  FLAKYPASS: { label: "Passed with retry", tone: "warn" },
  XFAIL: { label: "Expectedly failed", tone: "pass" },
  UNSUPPORTED: { label: "Unsupported", tone: "idle" },
  SKIPPED: { label: "Skipped", tone: "warn" },
  EXCLUDED: { label: "Excluded", tone: "idle" },
};

const CHANGES = {
  REGRESSION: { label: "Regression", tone: "fail" },
  KNOWN: { label: "Known failure", tone: "warn" },
  FIXED: { label: "Fixed", tone: "pass" },
};

/** Makes an element from "tag.class.class". Strings among the children become text, never markup. */
function element(selector, children = [], attributes = {}) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, value);
  }
  for (const child of [children].flat()) {
    if (child) {
      node.append(child);
    }
  }
  return node;
}

function badge(text, tone) {
  return element(`span.badge.${tone}`, text);
}

/** A <details> whose content is made when it is first opened. */
function disclosure(summary, makeContent, open = false) {
  const details = element("details", element("summary", summary));
  const fill = () => {
    if (details.open && details.children.length === 1) {
      details.append(element("div.body", makeContent()));
    }
  };
  details.open = open;
  details.addEventListener("toggle", fill);
  fill();
  return details;
}

function duration(seconds) {
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${Number(seconds.toFixed(2))} s`;
}

function fullName(test) {
  return test.cell ? `${test.row.name} [${test.cell}]` : test.row.name;
}

/** A known failure does not stop the gate, so it is not drawn as an alarm. */
function toneOf(test) {
  return test.change ? CHANGES[test.change].tone : VERDICTS[test.code].tone;
}

