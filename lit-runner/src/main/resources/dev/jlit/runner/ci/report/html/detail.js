// Draws the selected result: each cause in the console's words, the lines that it broke, and the log.

const LINE_RESULTS = {
  PASS: { label: "passed", tone: "pass" },
  FAIL: { label: "failed", tone: "fail" },
  NOT_RUN: { label: "not run", tone: "warn" },
  EMPTY: { label: "empty", tone: "idle" },
};

class Detail {
  /** `onCause` is called with the ID of a cause whose other results the reader asks for. */
  constructor(root, results, onCause) {
    this.root = root;
    this.groups = SharedCauses.group(results);
    this.onCause = onCause;
  }

  show(result, search) {
    this.root.hidden = !result;
    if (result && (result !== this.result || search !== this.search)) {
      Object.assign(this, { result, search, inside: search.beyond(fullName(result)) });
      this.root.replaceChildren(Detail.title(result), element("div.parts", this.parts(result)));
      this.root.scrollTop = 0;
      revealFailures(this.root);
      this.revealHit();
    }
  }

  parts(result) {
    const { causes, lines, note, log } = result;
    const others = lines.filter((line) => !causes.some((cause) => cause.runLines.includes(line.line)));
    const ordered = causes.toSorted((a, b) => a.known - b.known);
    const onlyInLog = this.inside.beyond(Search.textOfResult(result));
    const showsNote = causes.length === 0 || this.inside.beyond(causes.map(Search.textOfCause).join("\n")).finds(note);
    return [
      result.wasAndNow && element("pre.note", result.wasAndNow, { tabindex: 0 }),
      note && showsNote && element("pre.note", note),
      result.trimmed &&
        element("p.note.muted", "The run has too many failures for this page to hold each one's input and log."),
      ...ordered.map((cause, index) => this.cause(cause, index === 0)),
      others.length > 0 && this.otherLines(others, others.length < lines.length),
      log && this.fold("Full log", () => textBlock(log), onlyInLog.finds(log)),
    ];
  }

  static title(result) {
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
    ]);
  }

  cause(cause, first) {
    const { result } = this;
    const lines = result.lines.filter((line) => cause.runLines.includes(line.line));
    const unexplained = this.inside.beyond(Search.textOfCause(cause));
    const label = [
      cause.known && badge("known", "warn"),
      element("span.summary", cause.summary),
      element("span.muted", cause.place),
    ];
    const content = () => [
      Detail.diagnosis(cause.text),
      cause.rerun && Detail.rerun(cause.rerun),
      this.sharers(cause),
      ...lines.map((line, index) => this.line(line, index === 0 && cause.blamesCheck, unexplained)),
    ];
    const text = [Search.textOfCause(cause), ...lines.map(Search.textOfLine)].join("\n");
    const view = this.fold(label, content, this.inside.words.length > 0 ? this.inside.finds(text) : first);
    view.classList.add("cause", cause.known || !blocks(result) ? "warn" : "fail");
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
        button("link", label, () => this.onCause(id)),
      )
    );
  }

  line(line, open, search) {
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
    return this.fold(heading, content, open || search.finds(Search.textOfLine(line)));
  }

  otherLines(lines, afterFailures) {
    const content = () => lines.map((line) => this.line(line, false, this.inside));
    const open = !afterFailures || this.inside.finds(lines.map(Search.textOfLine).join("\n"));
    return this.fold(counted(lines.length, afterFailures ? "other RUN line" : "RUN line"), content, open);
  }

  fold(label, makeContent, open) {
    return disclosure(label, makeContent, open, (body) => {
      revealFailures(body);
      this.markHits();
    });
  }

  markHits() {
    const hits = this.inside.hits(this.root.lastChild);
    CSS.highlights?.set("hit", new Highlight(...hits));
    return hits;
  }

  /** Scrolls every pane around the first hit, but not the window, in which the reader is typing. */
  revealHit() {
    const [hit] = this.markHits();
    for (let pane = hit?.startContainer.parentElement; pane && this.root.contains(pane); pane = pane.parentElement) {
      scrollPaneTo(pane, hit);
    }
  }
}

function textBlock(text) {
  return element("pre", text, { tabindex: 0 });
}
