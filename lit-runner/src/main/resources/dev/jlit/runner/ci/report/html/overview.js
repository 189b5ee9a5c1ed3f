// Draws what is true of the whole run: the verdict, its caveats, and what it was run with.

function drawOverview(data) {
  const { headline, tone, started, elapsed, caveats, advice, gone, diffs } = data;
  document.title = `jlit: ${headline}`;
  Object.assign(byId("headline"), { textContent: headline, className: tone });
  const when = new Date(started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  byId("when").textContent = `jlit · ${when} · ${duration(elapsed)}`;
  const sections = [
    ...caveats.map((caveat) => element("p.notice.warn", `Warning: ${caveat}`)),
    ...advice.map((line) => element("p.notice.idle", line)),
    gone.length > 0 && goneView(gone),
    ...diffs.map((diff, index) => diffView(diff, index === 0)),
    setupView(data),
  ];
  byId("overview").append(...sections.filter(Boolean));
}

function goneView(gone) {
  const summary = `${counted(gone.length, "regression")} not in the table, because the test is gone`;
  const view = disclosure(summary, () => element("pre", gone.join("\n"), { tabindex: 0 }), gone.length < 4);
  view.className = "notice fail";
  return view;
}

/** What the commands do differently under two toolchains. */
function diffView({ heading, rows, omitted, caveats }, open) {
  const row = ([subject, ...cells]) =>
    element("tr", [element("th", subject, { scope: "row" }), cells.map((cell) => element("td", cell))]);
  const content = () =>
    element(
      "div.changes",
      [
        element("table", rows.map(row)),
        omitted > 0 && element("p.muted", `… and ${omitted} more, which jlit diff lists.`),
        caveats.map((caveat) => element("p.muted", caveat)),
      ],
      { tabindex: 0 },
    );
  const view = disclosure(element("b", heading), content, open && rows.length + caveats.length > 0);
  view.className = "notice idle";
  return view;
}

/** One line however many tools there are, which opens into a table. */
function setupView({ params, tables, baselineTools }) {
  const given = Object.entries(params).map(([name, value]) => `-D${name}=${value}`);
  const versions = new Map();
  for (const { tools } of tables.flatMap((table) => table.columns)) {
    for (const [tool, version] of Object.entries(tools)) {
      versions.set(tool, (versions.get(tool) ?? new Set()).add(version));
    }
  }
  const facts = [...given, ...[...versions].map(([tool, all]) => `${tool} ${[...all].join(", ")}`)];
  const summary = [element("b", "Params and tools"), element("span", facts.join(" · "))];
  const content = () => [
    given.length > 0 && element("pre", given.join("\n")),
    ...tables.map(headingsView),
    baselineTools && element("p.muted", `The baseline was written with ${baselineTools}.`),
  ];
  return facts.length > 0 && Object.assign(disclosure(summary, content), { id: "setup" });
}

function headingsView({ headings }) {
  const row = ({ label, values }) =>
    element("tr", [element("th", label, { scope: "row" }), values.map((value) => element("td", value))]);
  return element("table", headings.map(row));
}
