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

  accepts(result) {
    return this.words.every((word) => {
      result.searchText ??= `${Search.textOfResult(result)}\n${result.log ?? ""}`.toLowerCase();
      return result.searchText.includes(word);
    });
  }

  finds(text) {
    return this.words.some((word) => text.toLowerCase().includes(word));
  }

  /** The search for those words that the text does not explain. */
  beyond(text) {
    return new Search(this.words.filter((word) => !text.toLowerCase().includes(word)).join(" "));
  }

  /** The ranges under `root` that hold a word, which may span elements, from the top down. */
  hits(root) {
    const nodes = [];
    let text = "";
    for (const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
      nodes.push({ node: walker.currentNode, start: text.length });
      text += walker.currentNode.data;
    }
    const place = (offset) => {
      const { node, start } = nodes.findLast((each) => each.start <= offset);
      return [node, offset - start];
    };
    const pattern = this.words.map((word) => word.replace(/[\\^$.|?*+()[\]{}]/g, "\\$&")).join("|");
    const matches = pattern ? [...text.matchAll(new RegExp(pattern, "gi"))] : [];
    return matches.slice(0, MAX_HITS_MARKED).map(({ index, 0: word }) => {
      const range = new Range();
      range.setStart(...place(index));
      range.setEnd(...place(index + word.length));
      return range;
    });
  }
}
