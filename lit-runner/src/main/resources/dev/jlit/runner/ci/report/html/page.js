// Reads the data, and draws every view from one choice: a filter, a cause, a search, an order and a result.

/** Without one of these, rows stay as the data has them, with the worst first. */
const ORDERS = new Map([
  ["name", (a, b) => (a.name < b.name ? -1 : Number(a.name > b.name))],
  ["time", (a, b) => b.elapsed - a.elapsed],
]);

const WIDE_COLUMNS = 4;

class Page {
  constructor(data) {
    this.data = data;
    this.results = link(data.tables);
    drawOverview(data);
    document.body.classList.toggle(
      "wide",
      data.tables.some((table) => table.columns.length >= WIDE_COLUMNS),
    );
    this.address = new Address(() => this.follow());
    this.filters = new Filters(byId("filters"), this.results, (show) => this.choose({ show, cause: "" }));
    this.causes = new SharedCauses(byId("causes"), (cause) => this.choose({ cause, test: "" }));
    this.tables = new Tables(
      byId("tables"),
      (result, gesture) => this.select(result, gesture),
      (sort) => this.choose({ sort, test: "" }),
    );
    this.detail = new Detail(byId("detail"), this.results, (cause) => {
      this.choose({ cause, show: "", q: "" });
      this.tables.focus();
    });
    this.timeline = new Timeline(byId("timeline"), this.results, (result) => {
      this.tables.pick(result);
      byId("results").scrollIntoView({ block: "nearest" });
    });
    this.listenToKeys();
    this.follow();
  }

  listenToKeys() {
    const search = byId("search");
    search.addEventListener("input", () => this.choose({ q: search.value, test: "" }, "typing"));
    addEventListener("keydown", (event) => {
      if (event.target !== search && event.key === "/" && !event.ctrlKey && !event.metaKey) {
        event.preventDefault();
        search.focus();
        search.select();
      } else if (event.target === search && ["Enter", "ArrowDown"].includes(event.key)) {
        event.preventDefault();
        this.tables.focus();
      }
    });
  }

  /** Shows what the address says. */
  follow() {
    const inTable = byId("tables").contains(document.activeElement);
    this.choice = this.address.read();
    this.narrow();
    this.draw();
    if (inTable) {
      this.tables.focus();
    }
  }

  choose(change, gesture) {
    Object.assign(this.choice, change);
    this.narrow();
    this.draw();
    this.address.write(this.choice, gesture);
  }

  /** A result that the table does not hold, as one from the timeline may be, widens the table. */
  select(result, gesture) {
    if (!this.rows.includes(result.row)) {
      Object.assign(this.choice, { show: "", cause: "", q: "" });
      this.narrow();
    }
    this.selected = result;
    this.draw();
    this.address.write(this.choice, gesture);
  }

  /** Works out which results and rows the choice lets through, and which of them is selected. */
  narrow() {
    const { show, cause, q, sort, test } = this.choice;
    const filter = this.filters.named(show);
    this.search = new Search(q);
    const found = this.results.filter((result) => filter.accepts(result) && this.search.accepts(result));
    const shown = found.filter((result) => !cause || result.causes.some(({ id }) => id === cause));
    this.shown = new Set(shown);
    this.rows = rowsOf(shown);
    const order = ORDERS.get(sort);
    if (order) {
      const rank = (row) => this.data.tables.indexOf(row.table);
      this.rows.sort((a, b) => rank(a) - rank(b) || order(a, b));
    }
    this.total = rowsOf(this.results.filter((each) => filter.accepts(each) || each.code !== "EXCLUDED")).length;
    const top = this.rows[0]?.cells.filter((result) => this.shown.has(result)) ?? [];
    const named = this.rows.flatMap((row) => row.cells).find((result) => result && fullName(result) === test);
    this.selected = named ?? top.find(blocks) ?? top.find((result) => result.change) ?? top[0];
    byId("search").value = q;
    this.filters.show(filter);
    this.causes.show(cause && shown.length === 0 ? this.results : found, cause);
  }

  draw() {
    this.choice.test = this.selected ? fullName(this.selected) : "";
    this.detail.show(this.selected, this.search);
    this.timeline.show((result) => this.shown.has(result), this.selected);
    this.tables.show(this.rows, this.total, this.choice.sort, this.selected);
  }
}

new Page(JSON.parse(byId("data").textContent));
