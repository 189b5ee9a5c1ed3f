// The view of GPU kernels: their figures, and their machine code on both sides.

const KERNEL_KINDS = {
  WORSE: { label: "Worse", tone: "fail" },
  GONE: { label: "Gone", tone: "fail" },
  BETTER: { label: "Better", tone: "pass" },
  CHANGED: { label: "Changed", tone: "warn" },
  NEW: { label: "New", tone: "idle" },
  SAME_CODE: { label: "Same code", tone: "idle" },
};

/** Why a kernel has no listing. */
const WITHOUT_LISTING = {
  NOT_COMPARED: "Its machine code was not compared. That takes two builds that have it, and for jlit kernels --code.",
  SAME: "Its machine code is the same on both sides.",
  CHANGED: "Its machine code changed. Only the first 100 such kernels keep their code, and a snapshot keeps none.",
};

function kindBadge({ kind }) {
  return kind && badge(KERNEL_KINDS[kind].label, KERNEL_KINDS[kind].tone);
}

function describeKernel(kernel) {
  return [
    element("span", [kindBadge(kernel), element("code", kernel.label)]),
    element("small", [kernel.architecture, withArrows(kernel.details), kernel.where?.test].filter(Boolean).join(" · ")),
  ];
}

/** Names each kernel for links. Several sources may have a kernel of one symbol. */
function nameKernels(kernels) {
  const counts = new Map();
  for (const kernel of kernels) {
    const name = `${kernel.symbol} on ${kernel.architecture}${kernel.where ? ` in ${kernel.where.test}` : ""}`;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    kernel.id = counts.get(name) > 1 ? `${name} #${counts.get(name)}` : name;
  }
}

class KernelsView extends ListView {
  name = "kernels";
  label = "Kernels";
  field = "kernel";
  list = new List("kernel", (kernel, gesture) => this.select(kernel, gesture), describeKernel);

  exists() {
    return this.page.upgrade?.kernels.length > 0;
  }

  nameOf(kernel) {
    return kernel.id;
  }

  named(name) {
    return this.page.upgrade.kernels.find((kernel) => kernel.id === name);
  }

  found({ kernels }) {
    const textOf = ({ id, name, label, details, listing }) =>
      [id, name, label, details, ...(listing ? [...listing.before, ...listing.after] : [])].join("\n");
    return kernels.filter((kernel) => this.page.search.accepts(kernel, textOf));
  }

  narrow() {
    const { page } = this;
    const all = page.upgrade.kernels;
    const found = this.found(page.upgrade);
    const kinds = Object.entries(KERNEL_KINDS)
      .map(([kind, look]) => ({ ...look, name: kind.toLowerCase(), accepts: (kernel) => kernel.kind === kind }))
      .filter((filter) => all.some(filter.accepts));
    const filters = [{ name: "", label: "All", tone: "idle", accepts: () => true }, ...kinds];
    const filter = filters.find(({ name }) => name === page.choice.show) ?? filters[0];
    const rows = found.filter(filter.accepts);
    const buttons = filters.map((each) =>
      filterButton(page, each, counted(found.filter(each.accepts).length, "kernel"), filter),
    );
    return { rows, count: found.length, total: all.length, first: rows[0], filters: kinds.length > 0 ? buttons : [] };
  }

  detail(kernel) {
    const facts = [kernel.architecture, kernel.name !== kernel.label && kernel.name, kernel.symbol];
    return [
      element("div.title", [
        element("div", [kindBadge(kernel), element("h2", kernel.label)]),
        facts.filter(Boolean).map((fact) => element("p.muted", fact)),
      ]),
      element("div.padded.stack", [
        this.figures(kernel),
        kernel.where && commandsView(this.page, kernel.where.test, [kernel.where]),
        element("h3", "Machine code"),
        this.code(kernel),
      ]),
    ];
  }

  /** The figures that either side knows. */
  figures({ before, after }) {
    const { upgrade, data } = this.page;
    const sides = [before, after].filter(Boolean);
    const names = [before && upgrade.before, after && upgrade.after].filter(Boolean);
    const rows = data.figures.map(({ label, harm }, index) => {
      const texts = sides.map((side) => side.texts[index]);
      const [was, is] = sides.map((side) => side.values[index] ?? NaN);
      const cells = texts.map((text, at) =>
        element("td", at > 0 && Math.abs(is - was) > 0 ? badge(text, toneOfGrowth(is - was, harm)) : text),
      );
      return texts.some((text) => text !== "?") && element("tr", [element("th", label, { scope: "row" }), cells]);
    });
    const head = ["Figure", ...names].map((name) => element("th", name, { scope: "col" }));
    return element("table.figures", [element("thead", element("tr", head)), element("tbody", rows)]);
  }

  code({ code, listing, regions }) {
    if (!listing) {
      return element("p.muted", WITHOUT_LISTING[code]);
    }
    const { before, after, skipped, beforeTotal, afterTotal } = listing;
    const stretches = [];
    let [old, now] = [0, 0];
    for (const { beforeStart, beforeEnd, afterStart, afterEnd } of regions) {
      stretches.push({ same: true, before: before.slice(old, beforeStart), after: after.slice(now, afterStart) });
      stretches.push({ before: before.slice(beforeStart, beforeEnd), after: after.slice(afterStart, afterEnd) });
      [old, now] = [beforeEnd, afterEnd];
    }
    stretches.push({ same: true, before: before.slice(old), after: after.slice(now) });
    const isCut = skipped + before.length < beforeTotal || skipped + after.length < afterTotal;
    const notes = [
      `${beforeTotal.toLocaleString("en")} → ${counted(afterTotal, "line")}.`,
      skipped > 0 && ` The first ${skipped} are equal, and left out.`,
      isCut && ` The code is cut after line ${skipped + Math.max(before.length, after.length)}.`,
    ];
    return [element("p.muted", notes), sidesView(this.page.upgrade, stretches)];
  }
}

/** `harm` is 1 if more of the figure is worse, -1 if less is, and 0 if neither is by itself. */
function toneOfGrowth(growth, harm) {
  return harm === 0 ? "warn" : growth * harm > 0 ? "fail" : "pass";
}
