// Keeps what the reader has chosen in the address, so that a link, a reload and Back bring it back.

const ADDRESS_FIELDS = [
  "pair",
  "view",
  "show",
  "cause",
  "q",
  "sort",
  "figure",
  "test",
  "open",
  "change",
  "kernel",
  "pane",
];

class Address {
  /** `onChange` is called when the reader goes back or forth, or edits the address. */
  constructor(onChange) {
    addEventListener("popstate", () => {
      this.gesture = undefined;
      onChange();
    });
  }

  read() {
    const params = new URLSearchParams(location.hash.slice(1));
    return Object.fromEntries(ADDRESS_FIELDS.map((field) => [field, params.get(field) ?? ""]));
  }

  /** Steps of one gesture, such as the letters of a search, share one entry of the history. */
  write(choice, gesture) {
    const set = ADDRESS_FIELDS.filter((field) => choice[field]);
    const hash = `#${new URLSearchParams(set.map((field) => [field, choice[field]]))}`;
    if (hash !== location.hash) {
      const goesOn = gesture && gesture === this.gesture;
      history[goesOn ? "replaceState" : "pushState"](null, "", hash);
      this.gesture = gesture;
    }
  }
}
