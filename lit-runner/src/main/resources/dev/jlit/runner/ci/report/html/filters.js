// Draws the buttons that narrow the table: by verdict, and by a cause that several tests share.

class Filters {
  /** `onPick` is called with the name of a filter. */
  constructor(root, results, onPick) {
    const by = (field, kinds) =>
      Object.entries(kinds).map(([key, { label, plural, tone }]) => ({
        name: field === "code" ? key : key.toLowerCase(),
        label: plural ?? label,
        tone,
        accepts: (result) => result[field] === key,
      }));
    const chosen = (result) => result.code !== "EXCLUDED";
    this.filters = [
      { name: "", label: "All", tone: "idle", accepts: chosen },
      ...by("change", CHANGES),
      ...by("code", VERDICTS),
      { name: "differing", label: "Differing", tone: "warn", accepts: (each) => each.row.differs && chosen(each) },
    ];
    for (const filter of this.filters) {
      const accepted = results.filter(filter.accepts);
      const count = filter.name === "differing" ? counted(rowsOf(accepted).length, "test") : amount(accepted);
      filter.button = button(filter.tone, Filters.label(filter, count), () => onPick(filter.name), { title: count });
      if (accepted.length > 0 || filter.name === "") {
        root.append(filter.button);
      }
    }
  }

  static label({ label }, count) {
    const [number, ...unit] = count.split(" ");
    return [`${label} `, element("b", number), element("small", ` ${unit.join(" ")}`)];
  }

  named(name) {
    return this.filters.find((filter) => filter.name === name) ?? this.filters[0];
  }

  show(current) {
    for (const filter of this.filters) {
      filter.button.setAttribute("aria-pressed", filter === current);
    }
  }
}

const MAX_CAUSES_LISTED = 100;

class SharedCauses {
  /** `onPick` is called with the ID of a cause, or with "" to drop it. */
  constructor(root, onPick) {
    this.root = root;
    this.onPick = onPick;
  }

  /** The results of each cause, by its ID. */
  static group(results) {
    const groups = new Map();
    for (const result of results) {
      for (const { id, summary } of result.causes) {
        if (!groups.has(id)) {
          groups.set(id, { id, summary, results: [], blocking: false });
        }
        groups.get(id).results.push(result);
        groups.get(id).blocking ||= blocks(result) && result.causes.some((each) => each.id === id && !each.known);
      }
    }
    return groups;
  }

  /** Lists the causes that these results share: those that stop the run first, then the commonest. */
  show(results, current) {
    const shared = [...SharedCauses.group(results).values()]
      .filter((group) => rowsOf(group.results).length > 1 || group.id === current)
      .sort((a, b) => b.blocking - a.blocking || b.results.length - a.results.length);
    const listed = shared.filter((group, index) => index < MAX_CAUSES_LISTED || group.id === current);
    const rest = shared.length > listed.length ? `, of which the first ${listed.length} are listed` : "";
    const focused = this.root.contains(document.activeElement) && document.activeElement.dataset.cause;
    const scrolled = this.list?.scrollTop ?? 0;
    this.list = element(
      "div.list",
      listed.map((group) => this.button(group, current)),
    );
    this.root.hidden = shared.length === 0;
    this.root.replaceChildren(element("h2", counted(shared.length, "shared cause") + rest), this.list);
    this.list.scrollTop = scrolled;
    const buttons = [...this.list.children];
    const stop = buttons.find((each) => each.dataset.cause === (focused || current)) ?? buttons[0];
    if (stop) {
      stop.tabIndex = 0;
      scrollPaneTo(this.list, stop);
    }
    if (focused) {
      stop?.focus();
    }
  }

  /** The list is one tab stop, and arrow keys move within it. */
  button({ id, summary, results, blocking }, current) {
    const label = [badge(amount(results), blocking ? "fail" : "warn"), element("span", summary)];
    const node = button("shared", label, () => this.onPick(id === current ? "" : id), {
      "aria-pressed": id === current,
      "data-cause": id,
      tabindex: -1,
      title: summary,
    });
    node.addEventListener("keydown", (event) => {
      const next = { ArrowUp: node.previousSibling, ArrowDown: node.nextSibling }[event.key];
      if (next) {
        event.preventDefault();
        node.tabIndex = -1;
        next.tabIndex = 0;
        next.focus();
      }
    });
    return node;
  }
}
