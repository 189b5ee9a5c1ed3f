// Reads the data, and draws one view of it from the reader's choice, which the address holds.

/** A choice of no item, so that a list selects its first. */
const NO_ITEM = { test: "", open: "", change: "", kernel: "", pane: "" };

class Page {
  constructor(data) {
    this.data = data;
    this.results = link(data.tables);
    this.resultsByName = new Map(this.results.toReversed().map((result) => [fullName(result), result]));
    this.rowsByName = new Map(this.results.toReversed().map(({ row }) => [row.name, row]));
    this.hits = new Hits(byId("detail"));
    const tests = new TestsView(this);
    this.lists = [tests, new ChangesView(this), new KernelsView(this)];
    const others = [new CausesView(this, tests), new TimelineView(this), new SetupView(this)];
    this.views = [new SummaryView(this), ...this.lists, ...others];
    this.address = new Address(() => this.follow());
    if (data.run) {
      drawNotices(data.run);
    }
    for (const upgrade of data.upgrades) {
      nameKernels(upgrade.kernels);
      byId("pair").append(element("option", pairLabel(upgrade), { value: pairName(upgrade) }));
    }
    byId("pairs").hidden = data.upgrades.length < 2;
    byId("split").style.setProperty("--cells", Math.max(1, ...data.tables.map((table) => table.columns.length)));
    this.listen();
    this.follow();
  }

  resultNamed(name) {
    return this.resultsByName.get(name);
  }

  rowNamed(name) {
    return this.rowsByName.get(name);
  }

  listen() {
    const search = byId("search");
    const back = () => {
      this.choose({ pane: "list" });
      focusMain();
    };
    search.addEventListener("input", () => this.find(search.value));
    byId("pair").addEventListener("change", ({ target }) => this.choose({ ...NO_ITEM, pair: target.value }));
    byId("back").addEventListener("click", back);
    byId("next-hit").addEventListener("click", () => this.stepHit(1));
    byId("previous-hit").addEventListener("click", () => this.stepHit(-1));
    const inSearch = { Enter: focusMain, ArrowDown: focusMain };
    const elsewhere = {
      "/": () => {
        search.focus();
        search.select();
      },
      n: () => this.stepHit(1),
      N: () => this.stepHit(-1),
      Escape: back,
    };
    addEventListener("keydown", (event) => {
      const action = (event.target === search ? inSearch : elsewhere)[event.key];
      if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
        event.preventDefault();
        action();
      }
    });
  }

  /** A search stays in the view if that has a hit, and else goes to the first list that has one. */
  find(q) {
    const { view } = this;
    Object.assign(this.choice, NO_ITEM, { q });
    this.settle();
    const lists = this.lists.filter((list) => list.exists());
    const next = [view, ...lists].find((each) => each.count?.() > 0) ?? (view.count ? view : lists[0]);
    this.choose(q && next && next !== view ? { view: next.name, show: "", cause: "" } : {}, "typing");
  }

  /** Buttons to the other lists and pairs in which the search finds something. */
  hitsElsewhere() {
    const offer = (label, choice) => button("link", label, () => this.go({ ...choice, q: this.choice.q }));
    const [tests, ...others] = this.lists;
    const ofPairs = this.data.upgrades.flatMap((upgrade) =>
      others
        .filter((view) => view.found(upgrade).length > 0)
        .map(({ name, label }) =>
          offer(`Found in ${label} of ${pairLabel(upgrade)}`, { view: name, pair: pairName(upgrade) }),
        ),
    );
    return [tests.exists() && tests.count() > 0 && offer("Found in Tests", { view: "tests" }), ...ofPairs];
  }

  /** Where only the list is on the screen, the first step opens the details. */
  stepHit(by) {
    if (byId("hits").hidden) {
      return;
    }
    if (getComputedStyle(byId("opened")).visibility === "hidden") {
      this.view.select(this.view.selected);
    } else {
      this.hits.step(by);
    }
  }

  /** Shows what the address says. */
  follow() {
    this.choice = this.address.read();
    this.draw();
  }

  choose(change, gesture) {
    Object.assign(this.choice, change);
    this.draw();
    this.address.write(this.choice, gesture);
  }

  /** Follows a link within the page, which no earlier filter or search may hide. */
  go(change) {
    this.choose({ ...WIDEST, ...NO_ITEM, ...change });
    focusMain();
  }

  /** Puts in the address what the page already shows. */
  remember(change) {
    this.address.write(Object.assign(this.choice, change), "folding");
  }

  /** Works out the pair, the search and the view that the choice names. */
  settle() {
    const { choice, data } = this;
    const named = data.upgrades.find((upgrade) => pairName(upgrade) === choice.pair);
    this.upgrade = named ?? data.upgrades[0];
    this.lacksPair = choice.pair && !named;
    this.search = new Search(choice.q);
    const views = this.views.filter((view) => view.exists());
    const [tests, changes, kernels] = this.lists;
    const forTests = data.run?.gated || choice.test || choice.show || choice.cause || choice.q || choice.sort;
    const implied = (choice.change && changes) || (choice.kernel && kernels) || (forTests && tests);
    this.view = views.find(({ name }) => name === choice.view) ?? (views.includes(implied) ? implied : views[0]);
    choice.view = this.view.name;
    return views;
  }

  draw() {
    const focused = document.activeElement;
    const views = this.settle();
    drawHeadline(this.data, this.upgrade);
    if (this.lacksPair) {
      byId("about").prepend(badge(`This report has no pair ${this.choice.pair}`, "warn"));
    }
    byId("pair").value = this.upgrade ? pairName(this.upgrade) : "";
    byId("search").value = this.choice.q;
    byId("views").replaceChildren(...views.map((view) => this.tab(view)));
    this.view.show();
    // What had the keyboard may have been drawn anew.
    if (focused && !focused.isConnected) {
      const successor = [...document.querySelectorAll("[data-key]")].find(
        (node) => node.dataset.key === focused.dataset.key,
      );
      successor ? successor.focus({ preventScroll: true }) : focusMain();
    }
  }

  tab(view) {
    const count = view.count && element("small", ` ${view.count().toLocaleString("en")}`);
    const pick = () => this.choose({ view: view.name, show: "", cause: "", pane: "list" });
    return button("tab", [view.label, count], pick, {
      "aria-pressed": view === this.view,
      "data-key": `view ${view.name}`,
    });
  }

  showWhole(content) {
    this.arrange(false, [], false);
    this.showDetail(undefined, () => []);
    if (byId("whole").firstChild !== content) {
      byId("whole").replaceChildren(content);
    }
  }

  showSplit(filters, isOpened) {
    this.arrange(true, filters, isOpened);
    byId("whole").replaceChildren();
  }

  arrange(isSplit, filters, isOpened) {
    byId("split").hidden = !isSplit;
    byId("whole").hidden = isSplit;
    byId("filters").hidden = filters.length === 0;
    if (byId("filters").firstChild !== filters[0]) {
      byId("filters").replaceChildren(...filters);
    }
    document.body.classList.toggle("opened", isOpened);
    document.body.dataset.view = this.view.name;
  }

  /** Draws an item's details, unless they are there already, and scrolls to what the reader asked for. */
  showDetail(item, makeContent) {
    const { q, open, cause } = this.choice;
    const key = [item, q, open || cause];
    if (key.some((part, index) => part !== this.shownKey?.[index])) {
      const root = byId("detail");
      this.shownKey = key;
      root.replaceChildren(element("div", makeContent()));
      root.scrollTop = 0;
      revealFailures(root);
      const wanted = root.querySelector(".wanted");
      if (wanted?.previousSibling) {
        root.scrollTop = wanted.getBoundingClientRect().top - root.getBoundingClientRect().top;
      }
      this.hits.mark(this.search);
      this.hits.reveal();
    }
  }
}

new Page(JSON.parse(byId("data").textContent));
