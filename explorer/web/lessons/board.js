// A lesson's plots and their handles. A handle moves at once; Python answers with everything else.

import { Picture } from "../fit/picture.js";
import { Chart } from "../shared/chart.js";
import { scores } from "../shared/curve.js";
import { clamp, el, setText } from "../shared/dom.js";
import { handle } from "../shared/handle.js";
import { paintMarkers } from "../shared/marks.js";

/** @param {Py.Markers} dots */
function paintDots(context, chart, dots) {
  paintMarkers(context, chart.theme, dots, [dots.across.map((x) => chart.pixelX(x)), dots.up.map((y) => chart.pixelY(y))]);
}

// Plotly's symbols in a legend do not shrink with its text.
const LEGEND_SLACK = 45;
const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** Shapes that are placed in pixels grow with their labels. On a phone, the legend also takes the left margin. */
class LessonChart extends Chart {
  get wideLegend() {
    return this.scale < 1 && !this.figure.layout.legend;
  }

  marginFor(width, theme) {
    return super.marginFor(this.wideLegend ? width + this.figure.layout.margin.l - LEGEND_SLACK : width, theme);
  }

  layout() {
    const layout = super.layout();
    const grown = (shape) => (shape.xsizemode === "pixel" ? { ...shape, x0: shape.x0 * this.scale, x1: shape.x1 * this.scale } : shape);
    const { left, right } = this.box;
    const legend = this.wideLegend ? { ...layout.legend, x: -left / (right - left), xanchor: "left" } : layout.legend;
    return { ...layout, legend, shapes: layout.shapes?.map(grown) };
  }
}

/** A figure whose traces and points Python moves. */
class Plain {
  constructor(testid) {
    this.chart = new LessonChart({ testid });
    this.chart.paint = (context) => this.dots && paintDots(context, this.chart, this.dots);
  }

  /** @param {Py.Plot} plot */
  draw({ figure, moves = {}, dots, ratio }) {
    this.dots = dots;
    this.chart.show({ ...figure, ratio });
    this.chart.move(moves);
    this.chart.repaint();
  }
}

/** The Fit page's points and stems under the curves in `weights`, without a cutoff. */
class Stems extends Picture {
  /** @param {Py.Plot} plot */
  draw({ stems, weights }) {
    this.payload = stems;
    this.now = { key: null, onGrid: null, onDots: scores(stems.dots.basis, weights.curve) };
    const shape = (uid) => [uid, weights[uid] ? this.shape(scores(stems.grid.basis, weights[uid])) : { x: [], y: [] }];
    this.chart.show(stems.picture);
    this.chart.move(Object.fromEntries(["curve", "rival", "best"].map(shape)));
    this.chart.repaint();
  }

  paint(context) {
    this.paintStems(context, this.pixels(this.payload.dots));
    paintDots(context, this.chart, this.payload.dots);
  }
}

/** A handle that stays under the pointer while it is held, and otherwise goes where Python says. */
class Grip {
  /** @param {Py.Grip} spec */
  constructor(chart, spec, send) {
    const { name, label, event, above } = spec;
    const moveTo = ([x, y]) => {
      this.held = true;
      this.settled = false;
      this.put(this.along([x, y]));
      send({ [name]: this.at });
    };
    this.handle = handle(chart, label, moveTo);
    const { node } = this.handle;
    // Capturing puts this before the handle's own keys, which move it by a few pixels.
    if (spec.stepped) node.addEventListener("keydown", (key) => this.stepBy(key, moveTo), true);
    node.classList.toggle("le-lesson-outlier", Boolean(event));
    node.classList.toggle("le-lesson-above", Boolean(above));
    for (const kind of ["lostpointercapture", "blur"])
      node.addEventListener(kind, () => {
        this.held = false;
        this.follow();
      });
  }

  /** @param {KeyboardEvent} event */
  stepBy(event, moveTo) {
    const way = STEPS[event.key];
    if (!way) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const { track } = this.spec;
    const gaps = track.map(([x]) => Math.abs(x - this.at[0]));
    moveTo(track[clamp(gaps.indexOf(Math.min(...gaps)) + way, 0, track.length - 1)]);
  }

  along([x, y]) {
    const { track } = this.spec;
    if (!track) return [x, y];
    const from = clamp(
      track.findLastIndex(([across]) => across <= x),
      0,
      track.length - 2,
    );
    const [[x0, y0], [x1, y1]] = track.slice(from);
    const share = clamp((x - x0) / (x1 - x0) || 0, 0, 1);
    return [x0 + share * (x1 - x0), y0 + share * (y1 - y0)];
  }

  /** @param {Py.Grip} spec */
  update(spec, settled) {
    this.spec = spec;
    this.settled = settled;
    if (spec.text) this.handle.show(spec.text);
    this.follow();
  }

  follow() {
    // One that is not being moved follows even the answers that are already out of date.
    if (this.at && (this.held || (!this.settled && this.handle.node === document.activeElement))) this.put(this.at);
    else this.put(this.spec.place);
  }

  put(place) {
    this.handle.place((this.at = place));
  }
}

export class Board {
  constructor(send) {
    this.send = send;
    this.node = el("div.lesson-board");
    this.panes = [];
  }

  /** @param {Py.Plot[]} plots */
  update(plots, settled) {
    const shape = JSON.stringify(plots.map(({ grips = [], ratio }) => [grips.map(({ name }) => name), ratio]));
    if (shape !== this.shape) {
      this.destroy();
      this.shape = shape;
      this.panes = plots.map((plot, i) => this.pane(plot, i));
      this.node.dataset.plots = plots.length;
      this.node.replaceChildren(...this.panes.map(({ node }) => node));
    }
    plots.forEach((plot, i) => {
      const { picture, grips, caption } = this.panes[i];
      plot.caption?.forEach((text, j) => setText(caption.children[j], text));
      picture.chart.caption = () => plot.caption ?? [];
      picture.draw(plot);
      grips.forEach((grip, j) => grip.update(plot.grips[j], settled));
    });
  }

  /** @param {Py.Plot} plot */
  pane(plot, position) {
    const picture = plot.stems ? new Stems() : new Plain(position ? `plot-${position + 1}` : "plot");
    const { chart } = picture;
    const grips = (plot.grips ?? []).map((spec) => new Grip(chart, spec, this.send));
    chart.onLayout = () => {
      chart.node.style.setProperty("--le-legend", `${(chart.margin.t - chart.figure.layout.margin.t) * chart.scale}px`);
      grips.forEach((grip) => grip.spec && grip.follow());
    };
    const caption = plot.caption && el("p.lesson-caption", { "data-testid": "caption" }, el("span"), el("strong"), el("span.muted"));
    const node = el("div.lesson-pane", {}, caption, chart.node);
    if (plot.ratio) {
      // Distances are true only if both axes keep one scale, so the area inside the margins keeps its shape.
      const { l, r, t, b } = plot.figure.layout.margin;
      const [sides, ends] = [l + r, t + b].map((pixels) => `${pixels}px * var(--le-scale)`);
      const inner = `min(100cqw - ${sides}, (100cqh - ${ends} - var(--le-legend, 0px)) * ${plot.ratio})`;
      Object.assign(chart.node.style, {
        flex: "none",
        margin: "auto",
        width: `calc(${inner} + ${sides})`,
        height: `calc(${inner} / ${plot.ratio} + ${ends} + var(--le-legend, 0px))`,
      });
    }
    return { node, picture, grips, caption };
  }

  destroy() {
    for (const { picture } of this.panes) picture.chart.destroy();
  }
}
