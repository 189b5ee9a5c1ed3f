// Draws the tables of tests by cells.

class Tables extends List {
  /** `onSort` is called with an order's name. */
  constructor(onSelect, onSort) {
    super("test", onSelect);
    this.onSort = onSort;
  }

  rowOf(result) {
    return result?.row;
  }

  /** Of the results that the filters let through, the one in the selected column, or the worst. */
  itemOf(row) {
    const shown = row.cells.filter((result) => this.shown.has(result));
    return shown.find((result) => result.cell === this.selected?.cell) ?? shown.findLast(blocks) ?? shown[0];
  }

  /** Sorted rows share one table, or the order would start again in each. */
  drawRows(rows) {
    const tables = [...new Set(rows.map((row) => row.table))];
    if (this.sort && tables.length > 1) {
      const columns = new Map(tables.flatMap((table) => table.columns).map((column) => [column.name, column]));
      return [this.table({ columns: [...columns.values()] }, rows)];
    }
    return tables.map((table) =>
      this.table(
        table,
        rows.filter((row) => row.table === table),
      ),
    );
  }

  table(table, rows) {
    const body = rows.map((row) => this.rowView(row, table.columns));
    return element("table", [this.head(table), element("tbody", body)]);
  }

  /** One row, whatever the number of tools: their versions are in a view of their own. */
  head({ columns, passedLines }) {
    const cells = columns.map(({ name, params }, index) => {
      const values = Object.entries(params).map(([param, value]) =>
        element("div", value.includes(param) ? value : `${param}=${value}`),
      );
      const lines =
        passedLines &&
        element("small", `${passedLines[index].replace(" of ", "/")} lines`, { title: "RUN lines that passed" });
      return element("th", [values.length > 0 ? values : element("div", "Result"), lines], {
        scope: "col",
        title: name,
      });
    });
    const sorter = (label, name, direction) => {
      const active = this.sort === name;
      const node = button("sort", label, () => this.onSort(active ? "" : name), { "data-key": `sort ${name}` });
      return element(`th.${name}`, node, { scope: "col", "aria-sort": active ? direction : "none" });
    };
    return element(
      "thead",
      element("tr", [sorter("Test", "name", "ascending"), cells, sorter("Time", "time", "descending")]),
    );
  }

  rowView(row, columns) {
    const cause = row.cells.length === 1 && row.cells[0].causes.find((each) => !each.known || !blocks(row.cells[0]));
    const label = [element("span", row.label), cause && element("small", cause.summary)];
    const name = element("th.name", label, { scope: "row" });
    name.addEventListener("click", () => this.pick(this.itemOf(row)));
    const cells = columns
      .map((column) => row.cells.find((result) => result?.cell === column.name))
      .map((result) => (result ? element("td", this.resultButton(result)) : element("td.muted", "–")));
    return element("tr", [name, cells, element("td.time", duration(row.elapsed))]);
  }

  resultButton(result) {
    const count = (...kinds) => result.lines.filter((line) => kinds.includes(line.result)).length;
    const lines = result.lines.length > 0 && `${count("PASS")}/${count("PASS", "FAIL", "NOT_RUN")}`;
    const verdict = result.change && result.change !== "REGRESSION" ? result.change : result.code;
    const title = `${result.code}: ${fullName(result)}${result.reason ? `, ${result.reason}` : ""}`;
    const label = [element("b", verdict === "UNSUPPORTED" ? "UNSUPP." : verdict), lines];
    const classes = toneOf(result) + (this.shown.has(result) ? "" : ".other");
    return this.button(result, classes, label, { title, "aria-label": title });
  }

  /** Moves along the row, past cells that lack the test. */
  beside(result, right) {
    const present = result.row.cells.filter(Boolean);
    return present[present.indexOf(result) + right] ?? result;
  }

  /** The heading and the names stay in place. */
  covered(node) {
    return [node.closest("table").tHead.offsetHeight, node.closest("tr").firstChild.offsetWidth];
  }
}
