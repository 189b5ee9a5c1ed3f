// The view of what commands do differently under two toolchains.

const CHANGE_FILTERS = [
  { name: "", label: "Grouped", tone: "idle", accepts: (change) => change.inGrouped },
  { name: "variants", label: "Each variant", tone: "idle", accepts: (change) => change.inAll },
];

function changeName({ subject, text }) {
  return `${subject}: ${text}`;
}

function describeChange(change) {
  return [
    element("code", withArrows(change.text)),
    element("small", `${change.subject} · ${counted(change.count, "command")}`),
  ];
}

class ChangesView extends ListView {
  name = "changes";
  label = "Changes";
  field = "change";
  list = new List("change", (change, gesture) => this.select(change, gesture), describeChange);

  exists() {
    return Boolean(this.page.upgrade?.commands);
  }

  nameOf(change) {
    return changeName(change);
  }

  named(name) {
    return this.page.upgrade.commands.changes.find((change) => changeName(change) === name);
  }

  /** The changes of a pair that hold the search, with those whose own text does first. */
  found({ commands }) {
    const { search } = this.page;
    const textOf = (change) => {
      const lines = change.hunks.flatMap((hunk) => [...hunk.before, ...hunk.after]);
      const places = change.affected.flatMap((index) => [commands.list[index].test, commands.list[index].command]);
      return [changeName(change), withArrows(change.text), ...lines, ...change.detail, ...new Set(places)].join("\n");
    };
    const rank = (change) => search.beyond(changeName(change)).words.length;
    const found = (commands?.changes ?? []).filter((change) => search.accepts(change, textOf));
    return found.sort((a, b) => rank(a) - rank(b) || b.count - a.count);
  }

  /** A search looks at each variant, since a group names only its first. */
  narrow() {
    const { page } = this;
    const all = page.upgrade.commands.changes;
    const found = this.found(page.upgrade);
    const isSearch = page.search.words.length > 0;
    const filter = CHANGE_FILTERS[Number(isSearch || page.choice.show === "variants")];
    const listed = found.filter(filter.accepts);
    const rows = listed.length > 0 ? listed : found;
    const offered = isSearch || all.every((change) => change.inGrouped && change.inAll) ? [] : CHANGE_FILTERS;
    return {
      rows,
      count: rows.length,
      total: all.filter(filter.accepts).length,
      first: rows[0],
      filters: offered.map((each) => filterButton(page, each, String(all.filter(each.accepts).length), filter)),
    };
  }

  detail(change) {
    const { upgrade } = this.page;
    const byTest = new Map();
    for (const command of change.affected.map((index) => upgrade.commands.list[index])) {
      byTest.set(command.test, [...(byTest.get(command.test) ?? []), command]);
    }
    const listed = change.affected.length;
    const some = listed < change.count ? `The first ${listed} of ` : "";
    return [
      element("div.title", [
        element("h2", element("code", withArrows(change.text))),
        element("p.muted", `${change.subject} · ${counted(change.count, "command")}, such as ${change.example}`),
      ]),
      element("div.padded.stack", [
        change.hunks.length > 0 && sidesView(upgrade, change.hunks),
        change.detail.length > 0 && textBlock(change.detail.join("\n")),
        listed > 0 && element("h3", `${some}${counted(change.count, "command")}, in ${counted(byTest.size, "test")}`),
        [...byTest].map(([test, commands]) => commandsView(this.page, test, commands)),
      ]),
    ];
  }
}

/** A test's commands that have the change, and its verdict on each side. */
function commandsView(page, test, commands) {
  const { before, after } = page.upgrade;
  const isOfPair = (result) =>
    result && Object.entries(result.column.params).some((param) => [before, after].includes(param.join("=")));
  const results = page.rowNamed(test)?.cells.filter(isOfPair) ?? [];
  return element("div.affected", [
    element("div.spread", [element("b", test), cellButtons(page, results)]),
    commands.map(({ line, command }) => numberedRow("", line, command)),
  ]);
}
