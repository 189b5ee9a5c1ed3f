// Draws the buttons that narrow a list, and the causes that several tests share.

/** A choice that leaves nothing out. */
const WIDEST = { show: "", cause: "", q: "" };

/** `count` is a number with its unit, such as "3 tests". */
function filterButton(page, { name, label, tone }, count, current) {
  const [number, ...unit] = count.split(" ");
  const content = [`${label} `, element("b", number), element("small", unit.length > 0 && ` ${unit.join(" ")}`)];
  return button(`chip.${tone}`, content, () => page.choose({ ...NO_ITEM, show: name, cause: "" }), {
    "aria-pressed": name === current.name,
    "data-key": `filter ${name}`,
  });
}

/** The results of each cause, by its ID. */
function groupByCause(results) {
  const groups = new Map();
  for (const result of results) {
    for (const { id, summary, known } of result.causes) {
      if (!groups.has(id)) {
        groups.set(id, { id, summary, results: [], blocking: false });
      }
      groups.get(id).results.push(result);
      groups.get(id).blocking ||= blocks(result) && !known;
    }
  }
  return groups;
}

const MAX_CAUSES_LISTED = 200;

class CausesView {
  name = "causes";
  label = "Shared causes";

  constructor(page, tests) {
    Object.assign(this, { page, tests, any: CausesView.shared(page.results).length > 0 });
  }

  /** Those that stop the run come first, and then those of the most tests. */
  static shared(results) {
    return [...groupByCause(results).values()]
      .map((group) => ({ ...group, tests: rowsOf(group.results).length }))
      .filter((group) => group.tests > 1)
      .sort((a, b) => b.blocking - a.blocking || b.tests - a.tests);
  }

  exists() {
    return this.any;
  }

  groups() {
    const narrowed = this.tests.narrowed();
    narrowed.shared ??= CausesView.shared(narrowed.found);
    return narrowed.shared;
  }

  count() {
    return this.groups().length;
  }

  show() {
    const groups = this.groups();
    const row = ({ id, summary, tests, blocking }) =>
      button("item.shared", [badge(counted(tests, "test"), blocking ? "fail" : "warn"), element("code", summary)], () =>
        this.page.go({ view: "tests", cause: id, q: this.page.choice.q }),
      );
    const rest = groups.length - MAX_CAUSES_LISTED;
    this.page.showWhole(
      element("section.card", [
        groups.slice(0, MAX_CAUSES_LISTED).map(row),
        rest > 0 && element("p.empty", `${counted(rest, "smaller cause")} more. Search to find one.`),
        groups.length === 0 && element("p.empty", "The tests that fit this search share no cause."),
      ]),
    );
  }
}
