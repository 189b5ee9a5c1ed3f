// Draws the selected test: its RUN lines, each failure, and the log.

const LINE_RESULTS = {
  PASS: { label: "passed", tone: "pass" },
  FAIL: { label: "failed", tone: "fail" },
  NOT_RUN: { label: "not run", tone: "warn" },
  EMPTY: { label: "empty", tone: "idle" },
};

class Detail {
  constructor(root) {
    this.root = root;
    // The event does not bubble, and a pane can only be scrolled once it has been filled.
    root.addEventListener("toggle", (event) => setTimeout(revealFailures, 0, event.target), true);
  }

  show(test) {
    this.root.hidden = !test;
    if (!test) {
      return;
    }
    const regressed = (line) => test.worse?.includes(line.line) ?? false;
    const failed = test.lines.filter((line) => line.result === "FAIL");
    failed.sort((a, b) => regressed(b) - regressed(a));
    const others = test.lines.filter((line) => line.result !== "FAIL");
    const parts = [
      Detail.title(test),
      test.note && element("pre.note", test.note),
      test.trimmed && element("p.note.muted", "This run has too many failures to hold the details of all."),
      ...failed.map((line, index) => Detail.failedLine(test, line, regressed(line), index === 0)),
      others.length > 0 && Detail.otherLines(others, failed.length > 0),
      test.log && disclosure("Full log", () => element("pre", test.log, { tabindex: 0 })),
    ];
    this.root.replaceChildren(element("div", parts));
    revealFailures(this.root);
  }

  static title(test) {
    const change = CHANGES[test.change];
    const timing = `${duration(test.elapsed)} on worker ${test.worker}, from ${duration(test.start)}`;
    return element("div.title", [
      badge(test.code, VERDICTS[test.code].tone),
      element("h2", fullName(test)),
      change && badge(`${change.label}: ${test.reason}`, change.tone),
      test.worker > 0 && element("span.muted", timing),
    ]);
  }

  static lineLabel(line) {
    const { label, tone } = LINE_RESULTS[line.result];
    const name = line.line ? `RUN at line ${line.line}` : "Preamble";
    return [badge(`${name} ${label}`, tone), element("code", line.run)];
  }

  static failedLine(test, line, regressed, open) {
    const { fault } = line;
    const [result, command] = Detail.lineLabel(line);
    const check = fault?.mismatches[0]?.directive;
    const culprit = check && element("span.muted", check.line ? `${check.name} at line ${check.line}` : check.name);
    const label = [regressed && badge("new", "fail"), result, culprit, command];
    if (!fault) {
      return element("div.step", label);
    }
    const cause = test.causes.find(({ runLines }) => runLines.includes(line.line));
    const content = () => [
      !check && cause && element("p.message", cause.summary),
      fault.errors && element("pre", fault.errors, { tabindex: 0 }),
      ...fault.mismatches.flatMap(mismatchView),
      disclosure(`Command as run, which exited with ${fault.exitStatus}`, () => element("pre", fault.command)),
    ];
    return disclosure(label, content, open);
  }

  static otherLines(lines, afterFailures) {
    const count = `${lines.length}${afterFailures ? " other" : ""} RUN line${lines.length === 1 ? "" : "s"}`;
    const content = () => lines.map((line) => element("div.line", Detail.lineLabel(line)));
    return disclosure(count, content, !afterFailures);
  }
}

