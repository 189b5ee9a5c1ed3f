// Draws the tables of tests by cells. Only the page with the selected result is drawn, so a large run stays quick.

const PAGE_ROWS = 200;

/** For each key, how many rows down and how many columns right it goes. */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

class Tables {
  /** `onSelect` is called with a result and the gesture that picked it; `onSort` with an order's name. */
  constructor(root, onSelect, onSort) {
    this.root = root;
    this.onSelect = onSelect;
    this.onSort = onSort;
    byId("previous").addEventListener("click", () => this.goToRow(this.first - PAGE_ROWS, "paging"));
    byId("next").addEventListener("click", () => this.goToRow(this.first + PAGE_ROWS, "paging"));
  }

  /** `total` counts the tests that the rows were picked from. */
  show(rows, total, sort, selected) {
    const first = Math.max(0, Math.floor(rows.indexOf(selected?.row) / PAGE_ROWS) * PAGE_ROWS);
    const stale = rows !== this.rows || first !== this.first;
    Object.assign(this, { rows, first, sort, selected });
    if (stale) {
      this.draw(total);
    }
    this.mark(this.buttons.get(selected));
  }

  draw(total) {
    const page = this.rows.slice(this.first, this.first + PAGE_ROWS);
    const sorting = this.root.contains(document.activeElement) && document.activeElement.dataset.sort;
    this.buttons = new Map();
    const tables = [...new Set(page.map((row) => row.table))].map((table) => {
      const rows = page.filter((row) => row.table === table).map((row) => this.rowView(row));
      return element("table", [this.head(table), element("tbody", rows)]);
    });
    const nothing = total === 0 ? "There is no test to list." : "No test fits this search and these filters.";
    this.root.replaceChildren(...(page.length > 0 ? tables : [element("p.empty.muted", nothing)]));
    this.root.scrollTop = 0;
    if (sorting) {
      this.root.querySelector(`[data-sort=${sorting}]`).focus();
    }
    const last = this.first + page.length;
    const paged = page.length < this.rows.length;
    const range = paged ? `, rows ${(this.first + 1).toLocaleString("en")} to ${last.toLocaleString("en")}` : "";
    byId("shown").textContent = `${this.rows.length.toLocaleString("en")} of ${counted(total, "test")}${range}`;
    byId("pager").hidden = !paged;
    byId("previous").disabled = this.first === 0;
    byId("next").disabled = last === this.rows.length;
  }

  /** One row, whatever the number of tools: their versions are in the overview. */
  head({ columns, passedLines }) {
    const cells = columns.map(({ name, params }, index) => {
      const values = Object.entries(params).map(([param, value]) =>
        element("div", value.includes(param) ? value : `${param}=${value}`),
      );
      const lines = element("small", `${passedLines[index].replace(" of ", "/")} lines`, {
        title: "RUN lines that passed",
      });
      return element("th", [values.length > 0 ? values : element("div", "Result"), lines], {
        scope: "col",
        title: name,
      });
    });
    const sorter = (label, name, direction) => {
      const active = this.sort === name;
      const node = button("sort", label, () => this.onSort(active ? "" : name), { "data-sort": name });
      return element(`th.${name}`, node, { scope: "col", "aria-sort": active ? direction : "none" });
    };
    return element(
      "thead",
      element("tr", [sorter("Test", "name", "ascending"), cells, sorter("Time", "time", "descending")]),
    );
  }

  rowView(row) {
    const cause = row.cells.length === 1 && row.cells[0].causes.find((each) => !each.known || !blocks(row.cells[0]));
    const label = [element("span", row.label), cause && element("small", cause.summary)];
    const name = element("th.name", label, { scope: "row" });
    name.addEventListener("click", () =>
      this.pick(row.cells.find((each) => each && blocks(each)) ?? row.cells.find(Boolean)),
    );
    const cells = row.cells.map((result) => (result ? element("td", this.button(result)) : element("td.muted", "–")));
    return element("tr", [name, cells, element("td.time", duration(row.elapsed))]);
  }

  button(result) {
    const count = (...kinds) => result.lines.filter((line) => kinds.includes(line.result)).length;
    const lines = result.lines.length > 0 && `${count("PASS")}/${count("PASS", "FAIL", "NOT_RUN")}`;
    const verdict = result.change && result.change !== "REGRESSION" ? result.change : result.code;
    const title = `${result.code}: ${fullName(result)}${result.reason ? `, ${result.reason}` : ""}`;
    const node = button(
      toneOf(result),
      [element("b", verdict === "UNSUPPORTED" ? "UNSUPP." : verdict), lines],
      () => this.pick(result),
      {
        tabindex: -1,
        title,
        "aria-label": title,
      },
    );
    node.addEventListener("keydown", (event) => {
      if (event.key in MOVES && !event.altKey && !event.metaKey) {
        event.preventDefault();
        this.move(...MOVES[event.key]);
      }
    });
    this.buttons.set(result, node);
    return node;
  }

  /** Moves from the selected result, past cells that lack the test. */
  move(down, right) {
    const { row } = this.selected;
    if (down) {
      this.goToRow(this.rows.indexOf(row) + down, "moving");
    } else {
      const present = row.cells.filter(Boolean);
      this.pick(present[present.indexOf(this.selected) + right] ?? this.selected, "moving");
    }
  }

  goToRow(index, gesture) {
    const { cells } = this.rows[Math.max(0, Math.min(index, this.rows.length - 1))];
    this.pick(cells[this.selected.row.cells.indexOf(this.selected)] ?? cells.find(Boolean), gesture);
  }

  pick(result, gesture) {
    this.onSelect(result, gesture);
    this.focus();
  }

  /** Only the selected result is a tab stop, so that Tab leaves the table. */
  mark(node) {
    this.current?.setAttribute("tabindex", -1);
    this.current?.removeAttribute("aria-current");
    this.current = node;
    if (node) {
      node.setAttribute("tabindex", 0);
      node.setAttribute("aria-current", "true");
      this.reveal(node);
    }
  }

  /** Scrolls the result clear of the heading and the names, which stay in place. */
  reveal(node) {
    const cell = node.closest("td").getBoundingClientRect();
    const pane = this.root.getBoundingClientRect();
    const top = pane.top + node.closest("table").tHead.offsetHeight;
    const left = pane.left + node.closest("tr").firstChild.offsetWidth;
    const shift = (from, to, low, high) => (from < low ? from - low : Math.max(0, to - high));
    this.root.scrollTop += shift(cell.top, cell.bottom, top, pane.top + this.root.clientHeight);
    this.root.scrollLeft += shift(cell.left, cell.right, left, pane.left + this.root.clientWidth);
  }

  focus() {
    this.current?.focus({ preventScroll: true });
  }
}
