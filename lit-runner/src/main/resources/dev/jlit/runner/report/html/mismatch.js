// Draws a failed check, and those that matched before it, beside their input.

const MARKS = {
  FOUND: { label: "wrongly found", tone: "fail" },
  CLOSEST: { label: "closest", tone: "warn" },
  MATCHED: { label: "matched", tone: "pass" },
};

function mismatchView(mismatch) {
  const { directive, expected } = mismatch;
  const hasVariables = expected !== directive.pattern;
  return [
    element("p.message", mismatch.message),
    hasVariables && element("p", [element("span.muted", "With its variables: "), element("code", expected)]),
    element("div.sides", [checksView(mismatch), inputView(mismatch)]),
  ];
}

function side(heading, rows) {
  return element("div.side", [element("p", heading), element("div.rows", rows, { tabindex: 0 })]);
}

function numberedRow(classes, number, content) {
  return element(`div.row${classes}`, [element("code", number), element("code", content)]);
}

function checksView(mismatch) {
  const row = (directive, tone, sign) =>
    numberedRow(`.${tone}`, String(directive.line || ""), [
      element("b", `${sign} ${directive.name}: `),
      directive.pattern,
    ]);
  const matched = mismatch.marks.filter((mark) => mark.directive);
  const rows = matched.map((mark) => row(mark.directive, "pass", "✓"));
  rows.push(row(mismatch.directive, "fail", "✗"));
  return side(element("span.muted", `Checks in ${mismatch.file}`), rows);
}

function inputView({ input, marks }) {
  const searched = marks.find((mark) => mark.kind === "SEARCHED");
  const kinds = Object.keys(MARKS).filter((kind) => marks.some((mark) => mark.kind === kind));
  const byWeight = kinds.flatMap((kind) => marks.filter((mark) => mark.kind === kind));
  const rows = [];
  input.forEach((line, index) => {
    if (index > 0 && line.line > input[index - 1].line + 1) {
      rows.push(numberedRow("", "⋮", ""));
    }
    const inRange = searched && line.line >= searched.line && line.line <= searched.endLine;
    const text = [line.column > 1 && "…", ...highlight(line, byWeight), line.cut && "…"];
    rows.push(numberedRow(inRange ? ".searched" : "", String(line.line), text));
  });
  const keys = kinds.map((kind) => badge(MARKS[kind].label, MARKS[kind].tone));
  return side([element("span.muted", "Input"), ...keys, element("span.key-searched", "searched")], rows);
}

/** Cuts a line into text and <mark>s. Where marks overlap, the earlier one in the list wins. */
function highlight(line, marks) {
  const length = line.text.length;
  const offset = (column) => Math.min(length, Math.max(0, column - line.column));
  const spans = marks
    .filter((mark) => mark.line <= line.line && line.line <= mark.endLine)
    .map((mark) => ({
      mark,
      from: mark.line < line.line ? 0 : offset(mark.column),
      to: mark.endLine > line.line ? length : offset(mark.endColumn),
    }));
  const cuts = [...new Set([0, length, ...spans.flatMap((span) => [span.from, span.to])])];
  cuts.sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const text = line.text.slice(cuts[index], end);
    const mark = spans.find((span) => span.from <= cuts[index] && end <= span.to)?.mark;
    if (!mark) {
      return text;
    }
    const { label, tone } = MARKS[mark.kind];
    const title = mark.directive ? `${mark.directive.name} at line ${mark.directive.line}` : label;
    return element(`mark.${tone}`, text, { title });
  });
}

/** Scrolls each pane under `root` to where its check failed. */
function revealFailures(root) {
  for (const rows of root.querySelectorAll(".rows")) {
    const place = rows.querySelector(".fail, mark.warn") ?? rows.querySelector(".searched");
    rows.scrollTop = place ? place.offsetTop - rows.clientHeight / 2 : 0;
  }
}

