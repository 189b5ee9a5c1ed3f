// Draws one figure of the kernels as bars: the worst changes first, and then the best.

const WORST_BARS = 10;
const BEST_BARS = 3;

function kernelChart(page) {
  const { kernels, before } = page.upgrade;
  const charts = page.data.figures
    .map((figure, index) => ({ ...figure, bars: barsOf(kernels, index, figure.harm || 1) }))
    .filter(({ bars }) => bars.length > 0);
  const chart =
    charts.find(({ label }) => label === page.choice.figure) ??
    charts.find(({ harm, bars }) => harm && bars[0].badness > 0) ??
    charts[0];
  if (!chart) {
    return undefined;
  }
  const choices = charts.map(({ label }) =>
    button("chip.idle", label, () => page.choose({ figure: label }), {
      "aria-pressed": label === chart.label,
      "data-key": `figure ${label}`,
    }),
  );
  const { bars } = chart;
  const best = bars.slice(WORST_BARS).filter((bar) => before && bar.badness < 0);
  const shown = [...bars.slice(0, WORST_BARS), ...best.slice(-BEST_BARS)];
  const scale = Math.max(1, ...shown.flatMap(({ was, is }) => [was, is]));
  const which = `whose ${chart.label} ${before ? "changed" : "is above 0"}`;
  const some = shown.length < bars.length ? `The ${shown.length} extremes of ` : "";
  return element("section.card.padded.chart", [
    element("div.spread", [
      element("h2", before ? "How the kernels changed" : "The heaviest kernels"),
      element("div.chips", choices),
    ]),
    shown.map((bar) => barView(page, bar, chart.harm, scale)),
    element(
      "p.muted",
      `${some}${counted(bars.length, "kernel")} ${which}.${before ? " The coloured part is the change." : ""}`,
    ),
  ]);
}

/** A kernel that is only listed has a bar for its value, and any other for its change. */
function barsOf(kernels, index, sign) {
  return kernels
    .map((kernel) => {
      const is = kernel.after?.values[index] ?? NaN;
      const was = kernel.kind ? (kernel.before?.values[index] ?? NaN) : 0;
      const texts = [kernel.before, kernel.after].filter(Boolean).map((side) => side.texts[index]);
      return { kernel, was, is, texts, badness: sign * (is - was) };
    })
    .filter((bar) => Math.abs(bar.badness) > 0)
    .sort((a, b) => b.badness - a.badness);
}

function barView(page, { kernel, was, is, texts }, harm, scale) {
  const part = (classes, size) => {
    const node = element(`span.${classes}`);
    node.style.width = `${(100 * size) / scale}%`;
    return node;
  };
  const tone = kernel.kind ? toneOfGrowth(is - was, harm) : "idle";
  const content = [
    element("span.name", [element("code", kernel.label), element("small", kernel.architecture)]),
    element("span.track", [part("kept", Math.min(was, is)), part(is > was ? "gained" : "lost", Math.abs(is - was))]),
    element("b", texts.join(" → ")),
  ];
  return button(`bar.${tone}`, content, () => page.go({ view: "kernels", kernel: kernel.id }), { title: kernel.name });
}
