// Reads the data, and ties search, filters and selection to the views.

class Page {
  constructor(data) {
    this.rows = data.tables.flatMap((table) => table.rows.map((row) => Object.assign(row, { table })));
    this.tests = this.rows.flatMap((row) => row.cells.filter(Boolean).map((test) => Object.assign(test, { row })));
    this.search = document.getElementById("search");
    this.detail = new Detail(document.getElementById("detail"));
    this.tables = new Tables(document.getElementById("tables"), (test) => this.select(test));
    this.timeline = new Timeline(document.getElementById("timeline"), this.tests, (test) => {
      this.select(test);
      this.detail.root.scrollIntoView({ block: "nearest" });
    });
    Page.drawHeader(data);
    this.drawFilters();
    this.listenToKeys();
    this.refresh();
  }

  static drawHeader({ headline, passed, started, elapsed, caveats, gone }) {
    document.title = `jlit: ${headline}`;
    Object.assign(document.getElementById("headline"), { textContent: headline, className: passed ? "pass" : "fail" });
    const when = new Date(started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    document.getElementById("when").textContent = `jlit · ${when} · ${duration(elapsed)}`;
    const notices = caveats.map((caveat) => element("p.notice.warn", `Warning: ${caveat}`));
    if (gone.length > 0) {
      const list = disclosure(`Tests that are gone: ${gone.length}`, () => element("pre", gone.join("\n")), gone.length < 6);
      list.className = "notice fail";
      notices.push(list);
    }
    document.getElementById("notices").append(...notices);
  }

  drawFilters() {
    const by = (field, kinds) =>
      Object.entries(kinds).map(([key, kind]) => ({ ...kind, accepts: (test) => test[field] === key }));
    const filters = [
      { label: "All", tone: "idle", accepts: () => true },
      { label: "Differing", tone: "warn", accepts: (test) => test.row.differs, countsRows: true },
      ...by("change", CHANGES),
      ...by("code", VERDICTS),
    ];
    this.filter = filters[0];
    const group = document.getElementById("filters");
    for (const filter of filters) {
      const accepted = this.tests.filter(filter.accepts);
      const count = filter.countsRows ? new Set(accepted.map((test) => test.row)).size : accepted.length;
      const button = element(`button.${filter.tone}`, [filter.label, element("b", count.toLocaleString())], {
        type: "button",
        "aria-pressed": filter === this.filter,
      });
      button.addEventListener("click", () => {
        for (const other of group.children) {
          other.setAttribute("aria-pressed", other === button);
        }
        this.filter = filter;
        this.refresh();
      });
      if (count > 0) {
        group.append(button);
      }
    }
  }

  listenToKeys() {
    this.search.addEventListener("input", () => this.refresh());
    addEventListener("keydown", (event) => {
      if (event.target !== this.search && event.key === "/") {
        event.preventDefault();
        this.search.focus();
      } else if (event.target === this.search && ["Enter", "ArrowDown"].includes(event.key)) {
        event.preventDefault();
        this.tables.focus();
      }
    });
  }

  /** Shows the tests that the filter accepts and that hold every word of the search. */
  refresh() {
    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const holds = (test, word) => {
      test.text ??= `${fullName(test)}\n${test.note}\n${test.log ?? ""}`.toLowerCase();
      return test.text.includes(word);
    };
    const tests = this.tests.filter((test) => this.filter.accepts(test) && words.every((word) => holds(test, word)));
    this.shown = new Set(tests);
    const rows = [...new Set(tests.map((test) => test.row))];
    this.tables.show(rows);
    document.getElementById("shown").textContent =
      `${rows.length.toLocaleString()} of ${this.rows.length.toLocaleString()} tests`;
    const inView = tests.filter((test) => this.tables.buttons.has(test));
    const worst = inView.find((test) => toneOf(test) === "fail") ?? inView[0];
    this.select(inView.includes(this.selected) ? this.selected : worst);
  }

  select(test) {
    this.selected = test;
    this.tables.mark(test);
    this.detail.show(test);
    this.timeline.show((each) => this.shown.has(each), test);
  }
}

new Page(JSON.parse(document.getElementById("data").textContent));
