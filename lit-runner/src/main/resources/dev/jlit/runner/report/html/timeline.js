// Draws when each test ran, with one lane for each worker. It is a canvas, to bear any number of tests.

const GUTTER = 30;
const AXIS_HEIGHT = 18;

class Timeline {
  constructor(root, results, onSelect) {
    this.canvas = root.querySelector("canvas");
    this.results = results.filter((result) => result.worker > 0);
    this.workers = this.results.reduce((most, result) => Math.max(most, result.worker), 0);
    this.seconds = this.results.reduce((last, result) => Math.max(last, result.start + result.elapsed), 0.001);
    this.lane = Math.max(3, Math.min(16, Math.floor(120 / this.workers)));
    this.canvas.style.height = `${this.workers * this.lane + AXIS_HEIGHT}px`;
    root.hidden = this.results.length === 0;

    const caption = root.querySelector("#pointed");
    this.canvas.addEventListener("mousemove", (event) => {
      const result = this.resultAt(event);
      caption.textContent = result ? `${result.code}: ${fullName(result)}, ${duration(result.elapsed)}` : "";
      this.canvas.style.cursor = result ? "pointer" : "";
    });
    this.canvas.addEventListener("click", (event) => {
      const result = this.resultAt(event);
      if (result) {
        onSelect(result);
      }
    });
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
  }

  /** Dims the results that `isShown` refuses, and outlines the selected one. */
  show(isShown, selected) {
    this.isShown = isShown;
    this.selected = selected;
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  x(seconds) {
    return GUTTER + (seconds / this.seconds) * (this.width - GUTTER - 2);
  }

  box(result) {
    const left = this.x(result.start);
    const width = Math.max(1, this.x(result.start + result.elapsed) - left - 1);
    return [left, (result.worker - 1) * this.lane + 1, width, this.lane - 2];
  }

  resultAt({ offsetX, offsetY }) {
    const worker = Math.floor(offsetY / this.lane) + 1;
    const under = this.results.filter((result) => {
      const [left, , width] = this.box(result);
      return result.worker === worker && left - 1 <= offsetX && offsetX <= left + width + 1;
    });
    return under.find(blocks) ?? under[0];
  }

  draw() {
    const { canvas } = this;
    const style = getComputedStyle(canvas);
    const colour = (name) => style.getPropertyValue(`--${name}`);
    this.width = canvas.clientWidth;
    canvas.width = this.width * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = `11px ${style.fontFamily}`;
    pen.fillStyle = colour("muted");
    this.drawLabels(pen);
    // Failures go last, so that a thin one is not painted over.
    for (const tone of ["idle", "pass", "warn", "fail"]) {
      pen.fillStyle = colour(tone === "idle" ? "muted" : tone);
      for (const result of this.results.filter((each) => toneOf(each) === tone)) {
        pen.globalAlpha = this.isShown(result) ? 0.8 : 0.15;
        pen.fillRect(...this.box(result));
      }
    }
    if (this.selected?.worker > 0) {
      Object.assign(pen, { globalAlpha: 1, lineWidth: 2, strokeStyle: colour("text") });
      pen.strokeRect(...this.box(this.selected));
    }
  }

  drawLabels(pen) {
    pen.textBaseline = "middle";
    for (let worker = 1; worker <= this.workers; worker += Math.ceil(12 / this.lane)) {
      pen.fillText(worker, 4, Math.max(6, (worker - 0.5) * this.lane));
    }
    const least = (this.seconds * 110) / this.width;
    const power = 10 ** Math.floor(Math.log10(least));
    const step = Math.max(
      0.001,
      [1, 2, 5, 10].map((n) => n * power).find((size) => size >= least),
    );
    for (let time = 0; this.x(time) < this.width - 50; time += step) {
      pen.fillRect(this.x(time), this.workers * this.lane + 2, 1, 13);
      pen.fillText(duration(time), this.x(time) + 4, this.workers * this.lane + 11);
    }
  }
}
