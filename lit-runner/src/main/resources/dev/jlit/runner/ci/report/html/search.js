// Finds the words of a search in results, and in what the page shows of them.

const MAX_HITS_MARKED = 500;

class Search {
  constructor(query) {
    this.words = query.toLowerCase().split(/\s+/).filter(Boolean);
  }

  static textOfCause({ summary, text }) {
    return `${summary}\n${text}`;
  }

  static textOfLine({ run, fault }) {
    const ofMismatch = ({ directive, expected, input, marks }) => [
      [directive, ...marks.map((mark) => mark.directive)].map((check) => check && `${check.name}: ${check.pattern}`),
      expected,
      input.map((line) => line.text),
    ];
    return [run, fault?.command, fault?.errors, fault?.mismatches.map(ofMismatch)].flat(3).join("\n");
  }

  /** All but the log. */
  static textOfResult(result) {
    const { note, causes, lines } = result;
    return [fullName(result), note, ...causes.map(Search.textOfCause), ...lines.map(Search.textOfLine)].join("\n");
  }

  /** Whether the item's text, which is made once, holds every word. */
  accepts(item, makeText) {
    return this.words.every((word) => {
      item.searchText ??= makeText(item).toLowerCase();
      return item.searchText.includes(word);
    });
  }

  /** 0 if a failed check holds a word as a whole, 1 if within a longer one, and else 2. */
  rank(result) {
    if (this.words.length === 0) {
      return 2;
    }
    const checks = result.lines.flatMap((line) => line.fault?.mismatches ?? []).map((each) => each.expected);
    const matches = this.matches([...checks, ...result.causes.map((cause) => cause.summary)].join("\n"));
    return matches.length === 0 ? 2 : Number(matches.every((match) => match.partial));
  }

  /** A match is partial if it lies within a longer word, as `target-cpu` does in `-aux-target-cpu`. */
  matches(text) {
    const pattern = this.words.map((word) => word.replace(/[\\^$.|?*+()[\]{}]/g, "\\$&")).join("|");
    return [...(pattern ? text.matchAll(new RegExp(pattern, "gi")) : [])].map(({ index, 0: word }) => {
      const end = index + word.length;
      const partial = /\w-?$/.test(text.slice(Math.max(0, index - 2), index)) || /^-?\w/.test(text.slice(end, end + 2));
      return { start: index, end, partial };
    });
  }

  finds(text) {
    return this.words.some((word) => text.toLowerCase().includes(word));
  }

  /** The search for those words that the text does not explain. */
  beyond(text) {
    return new Search(this.words.filter((word) => !text.toLowerCase().includes(word)).join(" "));
  }
}

/** Where a hit tells most about a failure, in that order. */
const TELLING_PLACES = [".checks .row.fail", ".diagnosis, .summary", ".input .row:has(mark.warn, mark.fail)", "*"];

/** Marks the hits in the details, and steps through them. */
class Hits {
  constructor(root) {
    this.root = root;
    this.ranges = [];
  }

  /** Finds them anew, as when a fold has opened. The current hit stays current. */
  mark(search = this.search) {
    const current = this.ranges[this.index];
    this.search = search;
    const all = this.find();
    this.ranges = all.slice(0, MAX_HITS_MARKED).map((hit) => hit.range());
    this.more = all.length - this.ranges.length;
    const isCurrent = (range) =>
      range.startContainer === current?.startContainer && range.startOffset === current.startOffset;
    this.index = Math.max(0, this.ranges.findIndex(isCurrent));
    CSS.highlights?.set("hit", new Highlight(...this.ranges));
    this.label();
  }

  /** The hits, which may span elements, with those in failed checks first. */
  find() {
    const nodes = [];
    let text = "";
    const walker = document.createTreeWalker(this.root, NodeFilter.SHOW_TEXT);
    while (this.search.words.length > 0 && walker.nextNode()) {
      nodes.push({ node: walker.currentNode, start: text.length });
      text += walker.currentNode.data;
    }
    let first = 0;
    const hits = this.search.matches(text).map(({ start, end, partial }) => {
      while (nodes[first + 1]?.start <= start) first++;
      let last = first;
      while (nodes[last + 1]?.start < end) last++;
      const [from, to] = [nodes[first], nodes[last]];
      from.rank ??= TELLING_PLACES.findIndex((place) => from.node.parentElement.closest(place));
      const range = () => {
        const made = new Range();
        made.setStart(from.node, start - from.start);
        made.setEnd(to.node, end - to.start);
        return made;
      };
      return { rank: 2 * from.rank + partial, range };
    });
    return hits.sort((a, b) => a.rank - b.rank);
  }

  step(by) {
    this.index = (this.index + by + this.ranges.length) % this.ranges.length || 0;
    this.label();
    this.reveal();
  }

  label() {
    const current = this.ranges.slice(this.index, this.index + 1);
    CSS.highlights?.set("current", Object.assign(new Highlight(...current), { priority: 1 }));
    byId("hits").hidden = current.length === 0;
    const more = this.more > 0 ? `, and ${this.more.toLocaleString("en")} more` : "";
    byId("hit-count").textContent = `${this.index + 1} of ${this.ranges.length}${more}`;
  }

  /** Opens the folds and scrolls the panes around the current hit. */
  reveal() {
    const hit = this.ranges[this.index];
    for (let pane = hit?.startContainer.parentElement; pane && this.root.contains(pane); pane = pane.parentElement) {
      if (pane.matches("details > .body")) {
        pane.parentElement.open = true;
      }
      scrollPaneTo(pane, hit);
    }
  }
}
