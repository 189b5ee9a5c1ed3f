// Draws a failed check, and those that matched before it, above their input. All marks come with the data.

const MARKS = {
  FOUND: { label: "wrongly found", tone: "fail" },
  CLOSEST: { label: "in its place", tone: "warn" },
  MATCHED: { label: "matched", tone: "pass" },
};

function mismatchView(mismatch) {
  const { file, directive, summary, input, marks } = mismatch;
  const place = element("span.muted", directive.line ? `${file}:${directive.line}` : file);
  const kinds = Object.keys(MARKS).filter((kind) => marks.some((mark) => mark.kind === kind));
  const keys = kinds.map((kind) => badge(MARKS[kind].label, MARKS[kind].tone));
  return element("div.mismatch", [
    element("p", [place, summary && element("b", summary)]),
    element("div.rows.checks", checkRows(mismatch), { tabindex: 0 }),
    input.length > 0 && [
      element("p", [
        element("span.muted", isExcerpt(input) ? "Input, cut to the part around the failure" : "Input"),
        keys,
        element("span.key-searched", "searched"),
      ]),
      element("div.rows.input", inputRows(mismatch, kinds), { tabindex: 0 }),
    ],
  ]);
}

function isExcerpt(input) {
  return input.some((line, index) => line.cut || line.column > 1 || line.line !== index + 1);
}

function numberedRow(classes, number, content) {
  return element(`div.row${classes}`, [element("code", String(number || "")), element("code", content)]);
}

function checkRows({ directive, expected, pieces, marks }) {
  const row = ({ line, name }, tone, sign, pattern) =>
    numberedRow(`.${tone}`, line, [element("b", `${sign} ${name}: `), pattern]);
  const matched = marks.filter((mark) => mark.directive).map((mark) => mark.directive);
  const marked = pieces?.map(({ written, differs }) => (differs ? element("mark.fail", written) : written));
  const failed = row(directive, "fail", "✗", marked ?? directive.pattern);
  const values =
    expected !== directive.pattern && numberedRow("", "", [element("i", "with its variables: "), expected]);
  return [matched.map((check) => row(check, "pass", "✓", check.pattern)), failed, values];
}

/** `kinds` are those of the marks to draw, the weightiest first. */
function inputRows({ input, marks }, kinds) {
  const searched = marks.find((mark) => mark.kind === "SEARCHED");
  const byWeight = kinds.flatMap((kind) => marks.filter((mark) => mark.kind === kind));
  return input.flatMap((line, index) => {
    const gap = index > 0 && line.line > input[index - 1].line + 1;
    const inRange = searched && line.line >= searched.line && line.line <= searched.endLine;
    const text = [line.column > 1 && "…", markedLine(line, byWeight), line.cut && "…"];
    return [gap && numberedRow("", "⋮", ""), numberedRow(inRange ? ".searched" : "", line.line, text)];
  });
}

/** Cuts a line into text and <mark>s. Where marks overlap, the earlier one in the list wins. */
function markedLine(line, marks) {
  const { length } = line.text;
  const spans = marks
    .filter((mark) => mark.line <= line.line && line.line <= mark.endLine)
    .map((mark) => ({
      mark,
      from: mark.line < line.line ? 0 : mark.column - line.column,
      to: mark.endLine > line.line ? length : mark.endColumn - line.column,
    }));
  const ends = spans.flatMap((span) => [span.from, span.to]).filter((at) => at > 0 && at < length);
  const cuts = [...new Set([0, length, ...ends])].sort((a, b) => a - b);
  return cuts.flatMap((from, index) => {
    const to = cuts[index + 1] ?? length;
    const text = line.text.slice(from, to);
    const over = text && spans.find((span) => span.from <= from && to <= span.to);
    const absence = spans.find((span) => span.mark.kind === "CLOSEST" && span.from === from && span.to === from);
    return [absence && markView(absence.mark, ""), over ? markView(over.mark, text) : text];
  });
}

function markView({ kind, directive }, text) {
  const { label, tone } = MARKS[kind];
  const title = directive ? `${directive.name} at line ${directive.line}` : label;
  return element(`mark.${tone}`, text, { title: text ? title : "words are missing here" });
}

/** Scrolls each pane under `root` so that the place where its check failed is near the top. */
function revealFailures(root) {
  for (const rows of root.querySelectorAll(".rows")) {
    const marked = rows.querySelector("mark.fail, mark.warn") ?? rows.querySelector(".row.fail");
    const place = marked ?? [...rows.querySelectorAll("mark.pass")].at(-1) ?? rows.querySelector(".searched");
    if (place) {
      rows.scrollTop += place.getBoundingClientRect().top - rows.getBoundingClientRect().top - rows.clientHeight / 4;
    }
  }
}
