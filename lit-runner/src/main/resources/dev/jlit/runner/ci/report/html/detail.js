// Draws the selected result: each cause in the console's words, the lines that it broke, and the log.

const LINE_RESULTS = {
  PASS: { label: "passed", tone: "pass" },
  FAIL: { label: "failed", tone: "fail" },
  NOT_RUN: { label: "not run", tone: "warn" },
  EMPTY: { label: "empty", tone: "idle" },
};

class Detail {
  /** `wanted` is the cause to open, and `groups` has the results of each cause. */
  constructor(page, result, wanted, groups) {
    const inside = page.search.beyond(fullName(result));
    Object.assign(this, { page, result, groups, inside, wanted: hasCause(result, wanted) && wanted });
  }

  content() {
    return [this.title(), element("div.parts", this.parts())];
  }

  parts() {
    const { result } = this;
    const { causes, lines, note, log } = result;
    const others = lines.filter((line) => !causes.some((cause) => cause.runLines.includes(line.line)));
    const ordered = causes.toSorted((a, b) => a.known - b.known);
    const found = ordered.filter((cause) => this.inside.finds(this.textOf(cause)));
    const usual = found.length > 0 ? found : ordered.slice(0, 1);
    const isOpen = (cause) => (this.wanted ? cause.id === this.wanted : usual.includes(cause));
    const onlyInLog = this.inside.beyond(Search.textOfResult(result));
    const showsNote = causes.length === 0 || this.inside.beyond(causes.map(Search.textOfCause).join("\n")).finds(note);
    return [
      result.wasAndNow && element("pre.note", result.wasAndNow, { tabindex: 0 }),
      note && showsNote && element("pre.note", note),
      result.trimmed &&
        element("p.note.muted", "The run has too many failures for this page to hold each one's input and log."),
      ...ordered.map((cause) => this.cause(cause, isOpen(cause))),
      others.length > 0 && this.otherLines(others, others.length < lines.length),
      log &&
        this.fold(
          result.logCut ? "Log, cut to its start and its end" : "Full log",
          () => textBlock(log),
          onlyInLog.finds(log),
        ),
    ];
  }

  title() {
    const { result } = this;
    const change = CHANGES[result.change];
    const timing = `${duration(result.elapsed)} on worker ${result.worker}, from ${duration(result.start)}`;
    const leases = (result.gpus ?? []).map(
      (use) => `${use.devices.join(" and ")} for ${duration(use.seconds)}, after waiting ${duration(use.waited)}`,
    );
    const facts = [result.file, result.tally, result.worker > 0 && timing, ...leases];
    return element("div.title", [
      element("div", [badge(result.code, VERDICTS[result.code].tone), element("h2", fullName(result))]),
      change && element("div", badge(`${change.label}: ${result.reason}`, change.tone)),
      element("p.muted", facts.filter(Boolean).join(" · ")),
      result.row.cells.length > 1 && cellButtons(this.page, result.row.cells.filter(Boolean), result),
    ]);
  }

  linesOf(cause) {
    return this.result.lines.filter((line) => cause.runLines.includes(line.line));
  }

  textOf(cause) {
    return [Search.textOfCause(cause), ...this.linesOf(cause).map(Search.textOfLine)].join("\n");
  }

  cause(cause, open) {
    const { result } = this;
    const label = [
      cause.known && badge("known", "warn"),
      element("span.summary", cause.summary),
      element("span.muted", cause.place),
    ];
    const content = () => [
      Detail.diagnosis(cause.text),
      cause.rerun && Detail.rerun(cause.rerun),
      this.sharers(cause),
      ...this.linesOf(cause).map((line, index) => this.line(line, index === 0 && cause.blamesCheck)),
    ];
    const view = this.fold(label, content, open);
    view.classList.add("cause", cause.known || !blocks(result) ? "warn" : "fail");
    view.classList.toggle("wanted", cause.id === this.wanted);
    view.firstChild.addEventListener("click", () =>
      this.page.remember({ test: fullName(result), open: view.open ? "" : cause.id }),
    );
    return view;
  }

  /** The console's rows, with its carets in colour. */
  static diagnosis(text) {
    const rows = text.split(/^( *\^[ ^]*)$/m).map((part, index) => (index % 2 ? element("b", part) : part));
    return element("pre.diagnosis", rows, { tabindex: 0 });
  }

  static rerun(command) {
    const code = element("code", command);
    const copy = button("link", "Copy", async () => {
      // Where the clipboard is out of reach, as over plain HTTP, the command is at least selected.
      getSelection().selectAllChildren(code);
      const copied = await navigator.clipboard?.writeText(command).then(
        () => true,
        () => false,
      );
      copy.textContent = copied ? "Copied" : "Selected";
    });
    return element("p.rerun", [element("span.muted", "Rerun"), code, copy]);
  }

  sharers({ id }) {
    const { results } = this.groups.get(id);
    const label = `Show the ${amount(results)} with this cause`;
    return (
      rowsOf(results).length > 1 &&
      element(
        "p",
        button("link", label, () => this.page.go({ view: "tests", cause: id })),
      )
    );
  }

  line(line, open) {
    const { label, tone } = LINE_RESULTS[line.result];
    const name = line.line ? `RUN at line ${line.line}` : "Preamble";
    const heading = [badge(`${name} ${label}`, tone), element("code", line.run)];
    const { fault } = line;
    if (!fault) {
      return element("div.line", heading);
    }
    const content = () => [
      ...fault.mismatches.map(mismatchView),
      element("p.muted", "The line as written"),
      textBlock(line.run),
      fault.errors && [element("p.muted", "Standard error"), textBlock(fault.errors)],
      fault.command && [
        element("p.muted", `The line as it ran, with status ${fault.exitStatus}`),
        textBlock(fault.command),
      ],
    ];
    return this.fold(heading, content, open || this.inside.finds(Search.textOfLine(line)));
  }

  otherLines(lines, afterFailures) {
    const content = () => lines.map((line) => this.line(line, false));
    const open = !afterFailures || this.inside.finds(lines.map(Search.textOfLine).join("\n"));
    return this.fold(counted(lines.length, afterFailures ? "other RUN line" : "RUN line"), content, open);
  }

  fold(label, makeContent, open) {
    return disclosure(label, makeContent, open, (body) => {
      revealFailures(body);
      this.page.hits.mark();
    });
  }
}

/** A button for each of a test's results, with its verdict. */
function cellButtons(page, results, current) {
  const buttons = results.map((result) =>
    button(
      `chip.${toneOf(result)}`,
      [`${result.cell} `, element("b", result.code)],
      () => page.choose({ view: "tests", test: fullName(result), open: "", pane: "", ...(current ? {} : WIDEST) }),
      { "aria-pressed": result === current, ...(current ? { "data-key": `cell ${result.cell}` } : {}) },
    ),
  );
  return element("div.chips", buttons);
}
