// The view of tests: a table of results, narrowed by a filter, a cause and a search.

/** Without one of these, rows stay as the data has them, with the worst first. */
const ORDERS = new Map([
  ["name", (a, b) => (a.name < b.name ? -1 : Number(a.name > b.name))],
  ["time", (a, b) => b.elapsed - a.elapsed],
]);

class TestsView extends ListView {
  name = "tests";
  label = "Tests";
  field = "test";

  constructor(page) {
    super(page);
    this.groups = groupByCause(page.results);
    this.list = new Tables(
      (result, gesture) => this.select(result, gesture),
      (sort) => page.choose({ ...NO_ITEM, sort }),
    );
  }

  exists() {
    return Boolean(this.page.data.run);
  }

  nameOf(result) {
    return fullName(result);
  }

  named(name) {
    return this.page.resultNamed(name);
  }

  filters() {
    const by = (field, kinds) =>
      Object.entries(kinds).map(([key, { label, plural, tone }]) => ({
        name: field === "code" ? key : key.toLowerCase(),
        label: plural ?? label,
        tone,
        accepts: (result) => result[field] === key,
      }));
    const ofPair = Object.entries(OUTCOMES).map(([kind, filter]) => {
      const tests = this.page.upgrade?.tests.filter((test) => test.kind === kind) ?? [];
      const results = new Set(tests.map((test) => this.named(test.result)));
      return { ...filter, accepts: (result) => results.has(result) };
    });
    const chosen = (result) => result.code !== "EXCLUDED";
    return [
      { name: "", label: "All", tone: "idle", accepts: chosen },
      ...by("change", CHANGES),
      ...ofPair,
      ...by("code", VERDICTS),
      { name: "differing", label: "Differing", tone: "warn", accepts: (each) => each.row.differs && chosen(each) },
    ];
  }

  narrow() {
    const { page } = this;
    const { show, cause, sort } = page.choice;
    const filters = this.filters();
    const filter = filters.find(({ name }) => name === show) ?? filters[0];
    const textOf = (result) => `${Search.textOfResult(result)}\n${result.log ?? ""}`;
    const found = page.results.filter((result) => page.search.accepts(result, textOf));
    const shown = found.filter((result) => filter.accepts(result) && (!cause || hasCause(result, cause)));
    const ranks = new Map(shown.map((result) => [result, page.search.rank(result)]));
    const tables = [...new Set(shown.map((result) => result.row.table))];
    const byRank = (a, b) => tables.indexOf(a.row.table) - tables.indexOf(b.row.table) || ranks.get(a) - ranks.get(b);
    const rows = rowsOf(shown.toSorted(byRank));
    const order = ORDERS.get(sort);
    if (order) {
      rows.sort(order);
    }
    Object.assign(this.list, { shown: new Set(shown), sort: order && sort });
    const top = rows[0]?.cells.filter((result) => ranks.has(result)) ?? [];
    const best = top.filter((result) => top.every((other) => ranks.get(result) <= ranks.get(other)));
    const buttons = filters
      .filter((each) => each === filter || each === filters[0] || page.results.some(each.accepts))
      .map((each) => filterButton(page, each, counted(rowsOf(found.filter(each.accepts)).length, "test"), filter));
    return {
      found,
      rows,
      count: rowsOf(found.filter(filters[0].accepts)).length,
      total: rowsOf(page.results.filter((each) => filter.accepts(each) || filters[0].accepts(each))).length,
      first: best.findLast(blocks) ?? best.find((result) => result.change) ?? best[0],
      filters: cause ? [this.causeButton(cause)] : buttons,
    };
  }

  causeButton(id) {
    const summary = this.groups.get(id)?.summary;
    const label = [summary ? "With the cause " : "This report has no cause ", element("code", summary ?? id), " ✕"];
    return button("chip.idle.picked", label, () => this.page.choose({ cause: "" }), {
      "aria-pressed": true,
      title: "Show the tests of all causes",
    });
  }

  detail(result) {
    const { open, cause } = this.page.choice;
    return new Detail(this.page, result, open || cause, this.groups).content();
  }

  whenEmpty(total) {
    const cut =
      "Long logs and inputs were cut, and a passing test's output is not kept, so the search cannot see those.";
    return [super.whenEmpty(total), this.page.search.words.length > 0 && element("p.muted", cut)];
  }
}
