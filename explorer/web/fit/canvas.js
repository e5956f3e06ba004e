// Drawing points: add, move, spray, erase and clear. A point is [across, up, isEvent] on Python's grid.

import { button, choice, clamp, el } from "../shared/dom.js";
import { handle } from "../shared/handle.js";

const TOOLS = ["Add", "Move", "Spray", "Erase"].map((name) => [name, name]);
const SHAPES = [
  [false, "Straight"],
  [true, "Curved"],
];
const SPRAY_RADIUS = 34;
const SPRAY_MS = 45;
const ERASER_RADIUS = 20;
// After this long without a change, the whole climb is asked for in place of the fit alone.
const IDLE_MS = 300;

export class Canvas {
  /** @param {Send<Py.FitMessage>} send */
  constructor(picture, send) {
    this.picture = picture;
    this.send = send;
    this.chart = picture.chart;
    this.points = [];
    this.setup = null;
    this.stroke = null;
    this.tool = choice("Tool", TOOLS, () => this.sync());
    this.names = [el("span.key.event"), el("span.key.other")];
    const sides = this.names.map((name, i) => [1 - i, name]);
    this.side = choice("Class to add", sides);
    this.clear = button("Clear", () => this.change([]));
    this.shape = choice("Boundary", SHAPES, (curved) => send({ curved, live: false }));
    this.shape.node.title = "Curved adds the fewest terms that follow your points: a product, squares or splines.";
    this.count = el("span.muted.small", { role: "status" });
    this.node = el("div.row", {}, this.tool.node, this.side.node, this.clear, this.count, this.shape.node);
    this.shape.node.classList.add("le-shape");
    this.chart.onDrag({ start: (spot) => this.start(spot), move: (spot) => this.move(spot), end: () => this.end() });
    this.pen = this.keyboardPen();
  }

  /** Seen only while it has the keyboard's focus: the arrow keys move it, and Enter uses the tool. */
  keyboardPen() {
    let place = null;
    const pen = handle(this.chart, "Pen", (to) => pen.place((place = to)));
    const middle = () => this.chart.limits.map(([low, high], axis) => (axis && this.flat ? 0.5 : (low + high) / 2));
    pen.node.classList.add("le-pen");
    pen.node.addEventListener("focus", () => pen.place((place = middle())));
    pen.node.addEventListener("click", () => {
      const spot = this.chart.at(this.chart.pixelX(place[0]), this.chart.pixelY(place[1]));
      if (this.start({ ...spot, inside: true }) !== false) this.end();
    });
    return pen;
  }

  /** @param {Py.FitPayload} payload */
  update({ canvas, classes, hand, live }, settled) {
    this.setup = canvas;
    this.active = Boolean(canvas) && !hand;
    this.node.hidden = this.pen.node.hidden = !this.active;
    this.chart.surface.classList.toggle("le-drawing", this.active);
    if (!canvas) return void (this.picture.sketch = null);
    const key = JSON.stringify(canvas.rulers);
    if ((settled && !this.stroke) || key !== this.key) this.points = canvas.points;
    if (settled) this.shape.set(canvas.curved);
    this.key = key;
    this.flat = canvas.rulers.length === 1;
    this.side.node.hidden = this.flat;
    this.names.forEach((name, i) => (name.textContent = classes[i]));
    this.sync();
    if (live && settled) this.finishSoon();
  }

  sync() {
    const { rulers, grid, spread, most } = this.setup;
    const value = (axis, position) => rulers[axis][0] + (position / grid) * (rulers[axis][1] - rulers[axis][0]);
    const height = ([, up, isEvent]) => (this.flat ? isEvent + ((isEvent ? 1 : -1) * spread * up) / grid : value(1, up));
    const { points } = this;
    this.picture.sketch = {
      across: points.map(([across]) => value(0, across)),
      up: points.map(height),
      events: points.map((point) => point[2]),
    };
    this.clear.disabled = !points.length;
    this.count.textContent = points.length >= most ? "The canvas is full." : "";
    this.chart.surface.dataset.tool = this.tool.value;
  }

  /** The grid point at a place. With one predictor, its height picks the class. */
  pointAt({ x, y }, isEvent, up = 0) {
    const { rulers, grid } = this.setup;
    const snap = (axis, value) => clamp(Math.round(((value - rulers[axis][0]) / (rulers[axis][1] - rulers[axis][0])) * grid), 0, grid);
    return this.flat ? [snap(0, x), up, Number(y >= 0.5)] : [snap(0, x), snap(1, y), isEvent];
  }

  start(spot) {
    if (!this.active || !spot.inside) return false;
    const tool = this.tool.value;
    const held = tool === "Move" ? this.picture.dotAt(spot, this.picture.sketch) : this.points.length;
    if (held === null) return false;
    this.stroke = { tool, spot, held, id: Math.random(), timer: null };
    if (tool === "Add") this.add([this.pointAt(spot, this.side.value)]);
    if (tool === "Erase") this.move(spot);
    if (tool === "Spray") {
      this.spray();
      this.stroke.timer = setInterval(() => this.spray(), SPRAY_MS);
    }
  }

  move(spot) {
    const { tool, held } = Object.assign(this.stroke, { spot });
    if (tool === "Erase") {
      const [xs, ys] = this.picture.pixels(this.picture.sketch);
      const kept = this.points.filter((_, i) => Math.hypot(xs[i] - spot.px, ys[i] - spot.py) > ERASER_RADIUS);
      if (kept.length < this.points.length) this.change(kept);
    } else if (tool !== "Spray" && held < this.points.length) {
      const [, up, isEvent] = this.points[held];
      this.change(this.points.with(held, this.pointAt(spot, isEvent, up)));
    }
  }

  end() {
    clearInterval(this.stroke.timer);
    this.stroke = null;
    this.sync();
    this.finishSoon();
  }

  spray() {
    const { px, py } = this.stroke.spot;
    const drop = () => {
      const [angle, distance] = [2 * Math.PI * Math.random(), SPRAY_RADIUS * Math.sqrt(Math.random())];
      const spot = this.chart.at(px + distance * Math.cos(angle), this.flat ? py : py + distance * Math.sin(angle));
      return spot.inside && this.pointAt(spot, this.side.value, Math.round(Math.random() * this.setup.grid));
    };
    this.add([drop(), drop()].filter(Boolean));
  }

  add(points) {
    if (points.length && this.points.length < this.setup.most) this.change([...this.points, ...points].slice(0, this.setup.most));
  }

  change(points) {
    clearTimeout(this.idle);
    this.points = points;
    this.unfinished = true;
    this.sync();
    this.chart.repaint();
    this.send({ points, live: true, stroke: this.stroke?.id ?? Math.random() });
  }

  finishSoon() {
    clearTimeout(this.idle);
    if (!this.unfinished || this.stroke) return;
    this.idle = setTimeout(() => {
      if (this.stroke || !this.setup) return;
      this.unfinished = false;
      this.send({ live: false });
    }, IDLE_MS);
  }

  destroy() {
    clearTimeout(this.idle);
    clearInterval(this.stroke?.timer);
  }
}
