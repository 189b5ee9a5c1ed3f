// Makes elements and words. The page's scripts are joined into one, with this file first.
"use strict";

/** Makes an element from "tag.class.class". Strings among the children become text, never markup. */
function element(selector, children = [], attributes = {}) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, value);
  }
  for (const child of [children].flat(3)) {
    if (child) {
      node.append(child);
    }
  }
  return node;
}

function byId(id) {
  return document.getElementById(id);
}

function badge(text, tone) {
  return element(`span.badge.${tone}`, text);
}

function button(classes, children, onClick, attributes = {}) {
  const node = element(`button.${classes}`, children, { type: "button", ...attributes });
  node.addEventListener("click", onClick);
  return node;
}

/** A <details> whose content is made when it is first opened. `onFilled` is then given that. */
function disclosure(summary, makeContent, open = false, onFilled = () => {}) {
  const details = element("details", element("summary", summary));
  const fill = () => details.appendChild(element("div.body", makeContent()));
  details.open = open;
  if (open) {
    fill();
  } else {
    details.addEventListener("toggle", () => onFilled(fill()), { once: true });
  }
  return details;
}

/** Scrolls a pane, and nothing around it, to an element or a range that is out of its view. */
function scrollPaneTo(pane, target) {
  const inner = target.getClientRects()[0];
  const outer = pane.getBoundingClientRect();
  if (inner && (inner.top < outer.top || inner.bottom > outer.bottom - 8)) {
    pane.scrollTop += inner.top - outer.top - pane.clientHeight / 2;
  }
  if (inner && (inner.left < outer.left || inner.right > outer.right)) {
    pane.scrollLeft += inner.left - outer.left - pane.clientWidth / 3;
  }
}

function textBlock(text) {
  return element("pre", text, { tabindex: 0 });
}

/** The console's arrows, as a page draws them. */
function withArrows(text) {
  return text.replaceAll(" -> ", " → ");
}

/** Such as "1 test" or "2 tests". */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function duration(seconds) {
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${Number(seconds.toFixed(seconds < 10 ? 2 : 1))} s`;
}
