// The view that answers whether to go from one toolchain to the other. Each entry leads to its details.

const SUMMARY_ENTRIES = 6;

class SummaryView {
  name = "summary";
  label = "Summary";

  constructor(page) {
    this.page = page;
  }

  exists() {
    return Boolean(this.page.upgrade);
  }

  show() {
    const { upgrade, data } = this.page;
    const [failing, fixed, both, skipped] = Object.keys(OUTCOMES).map((kind) => this.tests(kind));
    const gaps = { ...skipped, count: skipped.count + upgrade.gaps.length, notes: upgrade.gaps };
    const budgets = { label: "Broken budgets", tone: "fail", count: upgrade.breaches.length, notes: upgrade.breaches };
    const [kernels, changes] = [this.kernels(), this.changes()];
    const tiles = [
      ...(data.run ? [failing, fixed] : [changes]),
      budgets.count > 0 && budgets,
      upgrade.before && kernels,
      gaps,
    ];
    const cards = new Map(
      [failing, budgets, kernels, gaps, fixed, changes, both]
        .filter((part) => part?.count > 0)
        .map((part) => [part, this.card(part)]),
    );
    this.page.showWhole(
      element("div.stack", [
        element(
          "div.tiles",
          tiles.filter(Boolean).map((part) => this.tile(part, cards.get(part))),
        ),
        cards.has(failing) && cards.get(failing),
        kernelChart(this.page),
        element(
          "div.cards",
          [...cards].map(([part, card]) => part !== failing && card),
        ),
        upgrade.noise && element("p.muted", upgrade.noise),
      ]),
    );
  }

  tests(kind) {
    const { name, label, tone } = OUTCOMES[kind];
    const tests = this.page.upgrade.tests.filter((test) => test.kind === kind);
    const results = tests.map((test) => this.page.resultNamed(test.result));
    const all = { view: "tests", show: name };
    const entries = tests.map(({ result, verdicts, reason, cause }, index) => ({
      content: () => [
        element("span.spread", [element("span", results[index].row.label), badge(withArrows(verdicts), tone)]),
        reason && element("small", reason),
      ],
      choice: { ...all, test: result, open: cause ?? "" },
    }));
    return { label, tone, count: rowsOf(results).length, entries, all };
  }

  kernels() {
    const { kernels, kernelSummary } = this.page.upgrade;
    const entries = kernels
      .filter(({ kind }) => kind === "WORSE" || kind === "GONE")
      .map((kernel) => ({ content: () => describeKernel(kernel), choice: { view: "kernels", kernel: kernel.id } }));
    const part = { label: "Kernels worse or gone", tone: "fail", entries, all: { view: "kernels" } };
    return kernelSummary
      ? { ...part, count: entries.length, about: kernelSummary }
      : { ...part, about: "No kernel was compared" };
  }

  changes() {
    const { commands } = this.page.upgrade;
    const entries = commands?.changes
      .filter((change) => change.inGrouped)
      .map((change) => ({
        content: () => describeChange(change),
        choice: { view: "changes", change: changeName(change) },
      }));
    const about = commands && `in ${commands.differing} of ${counted(commands.compared, "command")}`;
    return (
      commands && { label: "Changes", tone: "warn", count: entries.length, about, entries, all: { view: "changes" } }
    );
  }

  /** A count, which leads to its list, or to its card if that says more than the list. */
  tile({ label, tone, count, about, notes, all }, card) {
    const content = [
      element("b", count?.toLocaleString("en") ?? "–"),
      element("span", label),
      about && element("small", about),
    ];
    const open = () => (notes?.length > 0 ? card.focus() : this.page.go(all));
    return card ? button(`tile.card.${tone}`, content, open) : element("div.tile.card.idle", content);
  }

  card({ label, tone, count, about, notes = [], entries = [], all }) {
    const note = (text) => element("li", text);
    const more = notes.slice(SUMMARY_ENTRIES);
    const entry = ({ content, choice }) => button("item", content(), () => this.page.go(choice));
    return element(
      `section.card.${tone}`,
      [
        element("h2", [`${label} `, badge(count.toLocaleString("en"), tone), about && element("small", ` ${about}`)]),
        notes.length > 0 && element("ul", notes.slice(0, SUMMARY_ENTRIES).map(note)),
        more.length > 0 && disclosure(`${more.length.toLocaleString("en")} more`, () => element("ul", more.map(note))),
        entries.slice(0, SUMMARY_ENTRIES).map(entry),
        entries.length > SUMMARY_ENTRIES && button("link", "Show all", () => this.page.go(all)),
      ],
      { tabindex: -1 },
    );
  }
}
