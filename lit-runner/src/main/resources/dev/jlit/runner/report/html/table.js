// Draws the tables of tests by cells. Rows are added a page at a time, so a large run stays quick.

const PAGE_ROWS = 200;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

class Tables {
  /** `onSelect` is called with the test that the user picks. */
  constructor(root, onSelect) {
    this.root = root;
    this.onSelect = onSelect;
    this.more = element("button.more", "Show more", { type: "button" });
    this.more.addEventListener("click", () => this.drawPage());
    root.addEventListener("scroll", () => {
      if (root.scrollTop + 2 * root.clientHeight > root.scrollHeight) {
        this.drawPage();
      }
    });
  }

  show(rows) {
    this.rows = rows;
    this.drawn = 0;
    this.bodies = new Map();
    this.buttons = new Map();
    this.root.replaceChildren(this.more);
    this.root.scrollTop = 0;
    this.drawPage();
  }

  drawPage() {
    for (const row of this.rows.slice(this.drawn, this.drawn + PAGE_ROWS)) {
      this.bodyOf(row.table).append(this.rowView(row, this.drawn++));
    }
    this.more.hidden = this.drawn === this.rows.length;
  }

  bodyOf(table) {
    if (!this.bodies.has(table)) {
      const body = element("tbody");
      this.bodies.set(table, body);
      this.more.before(element("table", [Tables.head(table), body]));
    }
    return this.bodies.get(table);
  }

  static head({ headings, summary }) {
    const rows = headings.map(({ label, values }, index) => {
      const first = index === 0;
      const cell = (value) => (first ? element("th", value, { scope: "col" }) : element("td", value));
      const corner = [first && element("span.summary", summary || "Tests"), label];
      return element("tr", [element("th", corner, { scope: "row" }), ...values.map(cell)]);
    });
    return element("thead", rows);
  }

  rowView(row, index) {
    const name = element("th", [row.name, row.differs && badge("differs", "warn")], { scope: "row" });
    const cells = row.cells.map((test, column) =>
      test ? element("td", this.button(test, index, column)) : element("td.muted", "–"),
    );
    return element("tr", [name, ...cells]);
  }

  button(test, row, column) {
    const count = (...results) => test.lines.filter((line) => results.includes(line.result)).length;
    const lines = test.lines.length > 0 && `${count("PASS")}/${count("PASS", "FAIL", "NOT_RUN")}`;
    const verdict = test.change === "KNOWN" ? `${test.code}, known` : test.code;
    const button = element(`button.${toneOf(test)}`, [element("b", verdict), lines], {
      type: "button",
      tabindex: -1,
      title: test.reason ?? fullName(test),
    });
    button.addEventListener("click", () => this.onSelect(test));
    button.addEventListener("keydown", (event) => {
      if (event.key in ARROWS && !event.altKey && !event.metaKey) {
        event.preventDefault();
        this.move(row, column, ...ARROWS[event.key]);
      }
    });
    this.buttons.set(test, button);
    return button;
  }

  /** Goes to the next result in a direction, past cells that lack the test. */
  move(row, column, down, right) {
    for (let r = row + down, c = column + right; this.rows[r]; r += down, c += right) {
      const { cells } = this.rows[r];
      const test = cells[down ? Math.min(c, cells.length - 1) : c];
      if (test === undefined) {
        return;
      }
      if (test) {
        if (r >= this.drawn) {
          this.drawPage();
        }
        this.onSelect(test);
        this.focus();
        return;
      }
    }
  }

  /** Marks the selected test. Only its button is a tab stop, so that Tab leaves the table. */
  mark(test) {
    const button = this.buttons.get(test);
    if (button) {
      this.current?.setAttribute("tabindex", -1);
      this.current?.removeAttribute("aria-current");
      button.setAttribute("tabindex", 0);
      button.setAttribute("aria-current", "true");
      this.current = button;
    }
  }

  focus() {
    this.current?.focus();
  }
}

