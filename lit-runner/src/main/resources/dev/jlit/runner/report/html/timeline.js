// Draws when each test ran, with one lane for each worker. It is a canvas, to bear any number of tests.

const GUTTER = 30;
const AXIS_HEIGHT = 18;

class Timeline {
  constructor(root, tests, onSelect) {
    this.canvas = root.querySelector("canvas");
    this.tests = tests.filter((test) => test.worker > 0);
    this.workers = this.tests.reduce((most, test) => Math.max(most, test.worker), 0);
    this.seconds = this.tests.reduce((last, test) => Math.max(last, test.start + test.elapsed), 0.001);
    this.lane = Math.max(4, Math.min(20, Math.floor(400 / this.workers)));
    this.canvas.style.height = `${this.workers * this.lane + AXIS_HEIGHT}px`;
    root.hidden = this.tests.length === 0;

    const caption = root.querySelector("#pointed");
    this.canvas.addEventListener("mousemove", (event) => {
      const test = this.testAt(event);
      caption.textContent = test ? `${test.code}: ${fullName(test)}, ${duration(test.elapsed)}` : "";
      this.canvas.style.cursor = test ? "pointer" : "";
    });
    this.canvas.addEventListener("click", (event) => {
      const test = this.testAt(event);
      if (test) {
        onSelect(test);
      }
    });
    addEventListener("resize", () => this.draw());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
  }

  /** Dims the tests that `isShown` refuses, and outlines the selected one. */
  show(isShown, selected) {
    this.isShown = isShown;
    this.selected = selected;
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  x(seconds) {
    return GUTTER + (seconds / this.seconds) * (this.width - GUTTER - 2);
  }

  box(test) {
    const left = this.x(test.start);
    const width = Math.max(1, this.x(test.start + test.elapsed) - left - 1);
    return [left, (test.worker - 1) * this.lane + 1, width, this.lane - 2];
  }

  testAt({ offsetX, offsetY }) {
    const worker = Math.floor(offsetY / this.lane) + 1;
    const under = this.tests.filter((test) => {
      const [left, , width] = this.box(test);
      return test.worker === worker && left - 1 <= offsetX && offsetX <= left + width + 1;
    });
    return under.find((test) => toneOf(test) === "fail") ?? under[0];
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
      for (const test of this.tests.filter((each) => toneOf(each) === tone)) {
        pen.globalAlpha = this.isShown(test) ? 0.8 : 0.15;
        pen.fillRect(...this.box(test));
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
    const step = Math.max(0.001, [1, 2, 5, 10].map((n) => n * power).find((size) => size >= least));
    for (let time = 0; this.x(time) < this.width - 50; time += step) {
      pen.fillRect(this.x(time), this.workers * this.lane + 2, 1, 13);
      pen.fillText(duration(time), this.x(time) + 4, this.workers * this.lane + 11);
    }
  }
}

