// Draws when each test ran, with one lane for each worker and each GPU.
// It is a canvas, to bear any number of tests.

const GUTTER = 30;
const AXIS_HEIGHT = 18;
const DEVICE_LANE = 16;

class TimelineView {
  name = "timeline";
  label = "Timeline";

  constructor(page) {
    const { results } = page;
    this.page = page;
    this.canvas = element("canvas", [], {
      tabindex: 0,
      role: "application",
      "aria-label": "When each test ran, on which worker. Arrow keys move, and Enter opens a result.",
    });
    this.caption = element("p.pointed.muted", [], { role: "status" });
    this.root = element("section.card.padded", [element("h2", "Timeline by worker"), this.canvas, this.caption]);
    this.results = results.filter((result) => result.worker > 0).sort((a, b) => a.start - b.start);
    this.workers = this.results.reduce((most, result) => Math.max(most, result.worker), 0);
    this.devices = [...new Set(this.results.flatMap((result) => result.gpus ?? []).flatMap((use) => use.devices))];
    this.devices.sort();
    this.seconds = this.results.reduce((last, result) => Math.max(last, result.start + result.elapsed), 0.001);
    this.lane = Math.max(3, Math.min(32, Math.floor(480 / this.workers)));
    this.axisTop = this.workers * this.lane + this.devices.length * DEVICE_LANE;
    this.canvas.style.height = `${this.axisTop + AXIS_HEIGHT}px`;
    this.listen();
  }

  listen() {
    const { canvas } = this;
    const open = (result) => result && this.page.go({ view: "tests", test: fullName(result) });
    canvas.addEventListener("mousemove", (event) => this.point(this.resultAt(event), this.deviceAt(event)));
    canvas.addEventListener("click", (event) => open(this.resultAt(event)));
    canvas.addEventListener("keydown", (event) => {
      const by = MOVES[event.key]?.reduce((down, right) => down + right);
      if (by && !event.altKey) {
        event.preventDefault();
        this.point(this.results[clamp(this.results.indexOf(this.selected) + by, this.results)]);
      } else if (event.key === "Enter") {
        event.preventDefault();
        open(this.selected);
      }
    });
    new ResizeObserver(() => this.draw()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
  }

  exists() {
    return this.results.length > 0;
  }

  show() {
    this.page.showWhole(this.root);
    this.point(this.page.resultNamed(this.page.choice.test));
  }

  /** Outlines a result, and names it. */
  point(result, device) {
    const about = result && `${result.code}: ${fullName(result)}, ${duration(result.elapsed)}`;
    this.caption.textContent = [device, about].filter(Boolean).join(" · ") || "Point at a bar, or use the arrow keys.";
    this.canvas.style.cursor = result ? "pointer" : "";
    this.selected = result;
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

  /** The bars of a result's leases, in the lanes of their devices. */
  leaseBoxes(result, devices = this.devices) {
    return (result.gpus ?? []).flatMap((use) => {
      const left = this.x(result.start + use.start);
      const width = Math.max(1, this.x(result.start + use.start + use.seconds) - left - 1);
      return use.devices
        .filter((device) => devices.includes(device))
        .map((device) => [left, this.topOf(device) + 1, width, DEVICE_LANE - 2]);
    });
  }

  topOf(device) {
    return this.workers * this.lane + this.devices.indexOf(device) * DEVICE_LANE;
  }

  deviceAt({ offsetY }) {
    return this.devices[Math.floor((offsetY - this.workers * this.lane) / DEVICE_LANE)];
  }

  resultAt({ offsetX, offsetY }) {
    const device = this.deviceAt({ offsetY });
    if (device) {
      const isUnder = ([left, , width]) => left - 1 <= offsetX && offsetX <= left + width + 1;
      return this.results.find((result) => this.leaseBoxes(result, [device]).some(isUnder));
    }
    const worker = Math.floor(offsetY / this.lane) + 1;
    const under = this.results.filter((result) => {
      const [left, , width] = this.box(result);
      return result.worker === worker && left - 1 <= offsetX && offsetX <= left + width + 1;
    });
    return under.find(blocks) ?? under[0];
  }

  draw() {
    const { canvas } = this;
    if (!canvas.clientWidth) {
      return;
    }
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
      pen.globalAlpha = 0.8;
      for (const result of this.results.filter((each) => toneOf(each) === tone)) {
        pen.fillRect(...this.box(result));
        this.drawLeases(pen, result);
      }
    }
    if (this.selected?.worker > 0) {
      Object.assign(pen, { globalAlpha: 1, lineWidth: 2, strokeStyle: colour("text") });
      pen.strokeRect(...this.box(this.selected));
    }
  }

  /** While a test waits for a device, its bar is hollow. */
  drawLeases(pen, result) {
    for (const box of this.leaseBoxes(result)) {
      pen.fillRect(...box);
    }
    for (const use of result.gpus ?? []) {
      const [, top, , height] = this.box(result);
      const left = this.x(result.start + use.start - use.waited);
      pen.clearRect(left, top, this.x(result.start + use.start) - left, Math.max(0, height - 1));
    }
  }

  drawLabels(pen) {
    pen.textBaseline = "middle";
    for (const device of this.devices) {
      pen.fillText(device.match(/^GPU \d+/)?.[0] ?? "GPU", 0, this.topOf(device) + DEVICE_LANE / 2, GUTTER - 2);
    }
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
      pen.fillRect(this.x(time), this.axisTop + 2, 1, 13);
      pen.fillText(duration(time), this.x(time) + 4, this.axisTop + 11);
    }
  }
}
