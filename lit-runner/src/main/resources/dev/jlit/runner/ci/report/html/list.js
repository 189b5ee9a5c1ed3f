// Draws a list with one selected item. Only the page that holds it is drawn, so a long list stays quick.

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

function clamp(index, list) {
  return Math.max(0, Math.min(index, list.length - 1));
}

class List {
  /** `onSelect` is called with an item, and with a gesture if it was only moved to. `describe` gives its content. */
  constructor(noun, onSelect, describe) {
    Object.assign(this, { noun, onSelect, describe, root: byId("items") });
  }

  /** `total` counts what the rows were picked from, and `whenEmpty` makes what stands in their place. */
  show(rows, total, selected, whenEmpty) {
    const first = Math.max(0, Math.floor(rows.indexOf(this.rowOf(selected)) / PAGE_ROWS) * PAGE_ROWS);
    const stale = this.root.owner !== this || rows !== this.rows || first !== this.first;
    Object.assign(this, { rows, first, selected });
    if (stale) {
      this.draw(total, whenEmpty);
    }
    this.mark(this.buttons.get(selected));
  }

  draw(total, whenEmpty) {
    const page = this.rows.slice(this.first, this.first + PAGE_ROWS);
    this.buttons = new Map();
    this.root.owner = this;
    this.root.replaceChildren(...(page.length > 0 ? this.drawRows(page) : [element("div.empty", whenEmpty())]));
    this.root.scrollTop = 0;
    const last = this.first + page.length;
    const paged = page.length < this.rows.length;
    const range = paged ? `, rows ${(this.first + 1).toLocaleString("en")} to ${last.toLocaleString("en")}` : "";
    byId("shown").textContent = `${this.rows.length.toLocaleString("en")} of ${counted(total, this.noun)}${range}`;
    byId("pager").hidden = !paged;
    const turn = (by) => () => this.goToRow(this.first + by, "paging");
    Object.assign(byId("previous"), { disabled: this.first === 0, onclick: turn(-PAGE_ROWS) });
    Object.assign(byId("next"), { disabled: last === this.rows.length, onclick: turn(PAGE_ROWS) });
  }

  drawRows(rows) {
    return rows.map((item) => this.button(item, "item", this.describe(item)));
  }

  button(item, classes, content, attributes) {
    const node = button(classes, content, () => this.pick(item), { tabindex: -1, ...attributes });
    node.addEventListener("keydown", (event) => {
      const [down, right] = MOVES[event.key] ?? [];
      if ((down || right) && !event.altKey && !event.metaKey) {
        event.preventDefault();
        if (down) {
          this.goToRow(this.rows.indexOf(this.rowOf(item)) + down, "moving");
        } else {
          this.pick(this.beside(item, right), "moving");
        }
      }
    });
    this.buttons.set(item, node);
    return node;
  }

  /** In a plain list, a row is one item. */
  rowOf(item) {
    return item;
  }

  itemOf(row) {
    return row;
  }

  beside(item) {
    return item;
  }

  /** How much of the pane's top and left side is covered by parts that do not scroll. */
  covered() {
    return [0, 0];
  }

  goToRow(index, gesture) {
    this.pick(this.itemOf(this.rows[clamp(index, this.rows)]), gesture);
  }

  pick(item, gesture) {
    this.onSelect(item, gesture);
    focusMain();
  }

  /** Only one item is a tab stop, so that Tab leaves the list. */
  mark(node) {
    this.stop?.setAttribute("tabindex", -1);
    this.stop?.removeAttribute("aria-current");
    this.stop = node ?? this.buttons.values().next().value;
    this.stop?.setAttribute("tabindex", 0);
    if (node) {
      node.setAttribute("aria-current", "true");
      this.reveal(node);
    }
  }

  reveal(node) {
    const box = (node.closest("td") ?? node).getBoundingClientRect();
    const pane = this.root.getBoundingClientRect();
    const [top, left] = this.covered(node);
    const shift = (from, to, low, high) => (from < low ? from - low : Math.max(0, to - high));
    this.root.scrollTop += shift(box.top, box.bottom, pane.top + top, pane.top + this.root.clientHeight);
    this.root.scrollLeft += shift(box.left, box.right, pane.left + left, pane.left + this.root.clientWidth);
  }
}

/** Gives the keyboard to the list, or else to what is shown in its place. */
function focusMain() {
  const candidates = document.querySelectorAll("#items [tabindex='0'], #items .empty button, #back, #whole");
  const isShown = (node) => node.offsetParent && getComputedStyle(node).visibility === "visible";
  [...candidates].find(isShown)?.focus({ preventScroll: true });
}

/** A view of a list beside the details of one item. Where there is no room for both, it shows one of them. */
class ListView {
  constructor(page) {
    this.page = page;
  }

  /** The result of `narrow`, worked out again only when the choice has changed it. */
  narrowed() {
    const { pair, show, cause, q, sort } = this.page.choice;
    const key = JSON.stringify([pair, show, cause, q, sort]);
    if (key !== this.key) {
      this.key = key;
      this.cached = this.narrow();
    }
    return this.cached;
  }

  count() {
    return this.narrowed().count;
  }

  select(item, gesture) {
    this.page.choose({ [this.field]: this.nameOf(item), open: "", pane: gesture ? "list" : "" }, gesture);
  }

  show() {
    const { page } = this;
    const { rows, total, filters, first } = this.narrowed();
    const name = page.choice[this.field];
    const selected = name ? this.named(name) : first;
    this.selected = selected;
    page.showSplit(filters, Boolean(name) && !page.choice.pane);
    this.list.show(rows, total, selected, () => this.whenEmpty(total));
    const missing = () => name && element("p.notice.warn.missing", `This report has no ${this.field} named ${name}.`);
    page.showDetail(selected ?? name, () => (selected ? this.detail(selected) : missing()));
  }

  whenEmpty(total) {
    const { noun } = this.list;
    const nothing = total === 0 ? `There is no ${noun} to list.` : `No ${noun} fits this search and these filters.`;
    return [element("p", nothing), this.page.search.words.length > 0 && this.page.hitsElsewhere()];
  }
}
