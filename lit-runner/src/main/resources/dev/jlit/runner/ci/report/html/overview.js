// Draws what is true of the whole page: the verdict, its caveats, and what the run was made with.

function pairName({ before, after }) {
  return before ? `${before} -> ${after}` : after;
}

/** The name for a reader, which need not repeat the param. */
function pairLabel({ before, after }) {
  const param = before?.match(/^[^=]+=/)?.[0];
  if (!param || !after.startsWith(param)) {
    return withArrows(pairName({ before, after }));
  }
  const values = [before, after].map((name) => name.slice(param.length));
  return (values.every((value) => value.includes(param.slice(0, -1))) ? "" : param) + values.join(" → ");
}

/** A baseline's verdict is the headline, or else the pair's. The other one stands below it. */
function drawHeadline({ run }, upgrade) {
  const ofPair = upgrade && { headline: `${pairLabel(upgrade)}: ${upgrade.verdict}`, tone: upgrade.tone };
  const [main, other] = run?.gated || !ofPair ? [run, ofPair] : [ofPair, run];
  document.title = `jlit: ${main.headline}`;
  Object.assign(byId("headline"), { textContent: main.headline, className: main.tone });
  const when = run && new Date(run.started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const about = [
    other && badge(`${other === run ? "In the whole run: " : ""}${other.headline}`, other.tone),
    run && `jlit · ${when} · ${duration(run.elapsed)}`,
  ];
  byId("about").replaceChildren(...about.filter(Boolean));
}

function drawNotices({ caveats, advice, gone }) {
  byId("notices").append(
    ...caveats.map((caveat) => element("p.notice.warn", `Warning: ${caveat}`)),
    ...advice.map((line) => element("p.notice.idle", line)),
    ...(gone.length > 0 ? [goneView(gone)] : []),
  );
}

function goneView(gone) {
  const summary = `${counted(gone.length, "regression")} not in the table, because the test is gone`;
  const view = disclosure(summary, () => element("pre", gone.join("\n"), { tabindex: 0 }), gone.length < 4);
  view.className = "notice fail";
  return view;
}

class SetupView {
  name = "setup";
  label = "Tools";

  constructor(page) {
    this.page = page;
    this.params = Object.entries(page.data.run?.params ?? {}).map(([name, value]) => `-D${name}=${value}`);
    this.tables = page.data.tables.filter((table) => table.headings.length > 0);
  }

  exists() {
    return this.params.length + this.tables.length > 0;
  }

  show() {
    const { baselineTools } = this.page.data.run;
    const content = [
      element("h2", "Params and tools"),
      this.params.length > 0 && element("pre", this.params.join("\n")),
      this.tables.map((table) => element("div.scrolls", headingsView(table), { tabindex: 0 })),
      baselineTools && element("p.muted", `The baseline was written with ${baselineTools}.`),
    ];
    this.page.showWhole(element("section.card.padded.stack.setup", content));
  }
}

function headingsView({ headings }) {
  const row = ({ label, values }) =>
    element("tr", [element("th", label, { scope: "row" }), values.map((value) => element("td", value))]);
  return element("table.figures", headings.map(row));
}
