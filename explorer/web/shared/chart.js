// A Plotly chart that follows the theme and its box, with light traces that move and a canvas for heavy layers.

import { el } from "./dom.js";
import { fitLabels } from "./labels.js";
import { saveMenu } from "./saving.js";
import { enlarged, readTheme, withColors } from "./theme.js";

const charts = new Set();
let queue = Promise.resolve();
// On paper, in pixels: the room around a chart, and about how much of its width a square one leaves unused.
const [EDGE, SQUARES_SPARE] = [4, 70];
const BLANK = { x: [null], y: [null] };

/** Call when the page's theme may have changed. */
export function refreshThemes() {
  for (const chart of charts) chart.refresh();
}

export class Chart {
  /**
   * `hover` turns on Plotly's own tooltips; leave it off where the pointer drags.
   * `queued` charts are drawn one at a time, so that the page's words and main picture do not wait for them.
   */
  constructor({ testid = null, hover = false, queued = false } = {}) {
    this.canvas = el("canvas");
    this.plot = el("div.plotly");
    this.surface = el("div.chart-surface", { role: "img", "data-testid": testid }, this.canvas, this.plot);
    this.node = el("div.chart", {}, this.surface, saveMenu(this));
    this.hover = hover;
    this.queued = queued;
    this.moved = {};
    /** How much larger than on a laptop the figure is drawn. `paint` multiplies its own sizes by it. */
    this.scale = 1;
    /** Draws the layer beneath the traces, clipped to the axes: paint(context, chart). */
    this.paint = null;
    /** For a saved picture: any labels that on screen lie over the chart, sentences on what it shows just now, and its height. */
    this.paintOver = (_) => {};
    this.caption = () => [];
    this.paperHeight = null;
    /** Runs after the chart has been laid out afresh, as on a resize. */
    this.onLayout = () => {};
    this.observer = new ResizeObserver(() => {
      this.measured = true;
      this.schedule();
    });
    this.observer.observe(this.node);
    charts.add(this);
  }

  /** Show a figure from Python. The same figure again costs nothing; a new one keeps the moved traces. */
  show(figure) {
    const text = JSON.stringify(figure);
    if (text === this.text) return;
    this.figure = figure;
    this.text = text;
    this.laidOut = null;
    this.surface.setAttribute("aria-label", figure.description);
    this.schedule();
  }

  schedule() {
    if (!this.queued) return this.refresh();
    if (this.node.hasAttribute("aria-busy")) return;
    this.node.setAttribute("aria-busy", true);
    const draw = () => {
      this.node.removeAttribute("aria-busy");
      this.refresh();
    };
    queue = queue
      .then(() => new Promise((done) => setTimeout(done, 10)))
      .then(draw)
      .catch(reportError);
  }

  refresh() {
    // Until the observer first reports, the page around the chart is still being filled in.
    if (!this.measured || !this.figure) return;
    const { clientWidth: width, clientHeight: height } = this.node;
    if (!width || !height) return;
    const theme = readTheme(this.node);
    if (this.laidOut === (this.laidOut = [width, height, theme.key, devicePixelRatio].join())) return;
    const { data, layout } = this.fitted(width, height, theme, this.marginFor(width / theme.scale, theme));
    const config = { staticPlot: !this.hover, displayModeBar: false, showSendToCloud: false, typesetMath: false };
    Plotly.newPlot(this.plot, data, layout, config).then(fitLabels);
    this.canvas.width = this.paint ? width * devicePixelRatio : 0;
    this.canvas.height = this.paint ? height * devicePixelRatio : 0;
    // Paper can change the box with no chance to draw again, and the canvas must then stay in step with the traces.
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    this.repaint();
    this.onLayout();
  }

  /** Take this size and theme, and return the figure for Plotly to draw in them. */
  fitted(width, height, theme, margin) {
    const { scale } = theme;
    const { l, r, t, b } = enlarged(margin, scale, "", "margin");
    this.width = width;
    this.height = height;
    this.theme = theme;
    this.scale = scale;
    this.margin = margin;
    this.box = { left: l, top: t, right: width - r, bottom: height - b };
    const data = this.figure.data.map((trace) => ({ ...withColors(trace, theme), ...this.moved[trace.uid] }));
    return enlarged({ data, layout: withColors(this.layout(), theme) }, scale);
  }

  /** Like `fitted` with what lies under and over the traces painted on these contexts, but the chart on the screen stays as it is. */
  onPaper(width, height, theme, under, over) {
    const screen = Object.fromEntries(["width", "height", "theme", "scale", "margin", "box"].map((key) => [key, this[key]]));
    const { ratio } = this.figure;
    this.scale = theme.scale;
    const { l, r, t, b } = this.marginFor(width - (ratio === 1 ? SQUARES_SPARE : 0), theme);
    const [across, up] = [width - l - r - 2 * EDGE, height - t - b - 2 * EDGE];
    const [side, end] = (ratio ? [across - up * ratio, up - across / ratio] : [0, 0]).map((spare) => EDGE + Math.max(0, spare) / 2);
    const figure = this.fitted(width, height, theme, { l: l + side, r: r + side, t: t + end, b: b + end });
    // A legend that starts in the margin is placed by a share of the axes, which are wider here.
    figure.layout.legend.x = Math.max(figure.layout.legend.x, -l / across);
    if (ratio) figure.layout.margin.autoexpand = false;
    if (this.paint) this.paintOn(this.surface.classList.contains("le-draggable") ? over : under);
    this.paintOver(over);
    Object.assign(this, screen);
    return figure;
  }

  /** The figure's margins at scale 1, with room for each further line that its legend is likely to wrap onto. */
  marginFor(width, theme) {
    const { margin, showlegend, font } = this.figure.layout;
    const named = showlegend ? this.figure.data.filter((trace) => trace.name && trace.showlegend !== false) : [];
    const ruler = Object.assign(this.canvas.getContext("2d"), { font: `${font?.size ?? 13}px ${theme.font}` });
    const entries = named.map(({ name }) => 46 + ruler.measureText(name).width);
    // Plotly sets a legend that is too long for one line in equal columns.
    const room = width - margin.l - margin.r;
    const columns = entries.reduce((sum, one) => sum + one, 0) <= room ? Infinity : Math.floor(room / Math.max(...entries));
    return { ...margin, t: margin.t + 20 * Math.max(0, Math.ceil(entries.length / Math.max(1, columns)) - 1) };
  }

  layout() {
    const own = this.figure.layout;
    const size = own.font?.size ?? 13;
    const layout = {
      paper_bgcolor: "@paper/0",
      plot_bgcolor: "@paper/0",
      showlegend: false,
      legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", itemclick: false, itemdoubleclick: false },
      hoverlabel: { bgcolor: "@paper", bordercolor: "@grid", font: { color: "@ink", size: 13 } },
      dragmode: false,
      ...own,
      width: this.width,
      height: this.height,
      font: { family: this.theme.font, color: "@ink", size },
    };
    for (const name of Object.keys(own).filter((key) => /^[xy]axis/.test(key))) {
      const look = { gridcolor: "@ink/0.08", zeroline: false, fixedrange: true, tickfont: { color: "@muted" } };
      layout[name] = { ...look, ...own[name], title: { standoff: 8, font: { size }, ...own[name].title } };
    }
    // Pixel mapping relies on the margins being the ones that were asked for.
    layout.margin = { ...this.margin, autoexpand: Boolean(own.xaxis.automargin || own.yaxis.automargin) };
    return layout;
  }

  /**
   * Give traces new points, by uid: move({curve: {x, y}}). Far cheaper than `show`.
   * Every trace in the figure must be a scatter trace: Plotly drops the other kinds when it animates.
   */
  move(traces) {
    // Plotly would skip a trace with no points, and leave its old line on screen.
    const changes = Object.fromEntries(Object.entries(traces).map(([uid, to]) => [uid, to.x?.length === 0 ? BLANK : to]));
    const fresh = Object.entries(changes).filter(([uid, to]) => JSON.stringify(this.moved[uid]) !== JSON.stringify(to));
    Object.assign(this.moved, changes);
    if (!this.laidOut) return;
    const known = fresh.map(([uid, to]) => [this.figure.data.findIndex((trace) => trace.uid === uid), to]);
    const found = known.filter(([position]) => position >= 0);
    if (!found.length) return;
    const frame = { traces: found.map(([position]) => position), data: found.map(([, to]) => enlarged({ ...to }, this.scale)) };
    const atOnce = { transition: { duration: 0 }, frame: { duration: 0, redraw: false } };
    Plotly.animate(this.plot, frame, atOnce).catch(() => {}); // a redraw that interrupts it has the same points
  }

  repaint() {
    if (!this.paint || !this.laidOut) return;
    const context = this.canvas.getContext("2d");
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, this.width, this.height);
    this.paintOn(context);
  }

  paintOn(context) {
    const { left, top, right, bottom } = this.box;
    context.save();
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    this.paint(context, this);
    context.restore();
  }

  get limits() {
    return [this.figure.layout.xaxis.range, this.figure.layout.yaxis.range];
  }

  pixelX(x) {
    const [low, high] = this.figure.layout.xaxis.range;
    return this.box.left + ((x - low) / (high - low)) * (this.box.right - this.box.left);
  }

  pixelY(y) {
    const [low, high] = this.figure.layout.yaxis.range;
    return this.box.bottom - ((y - low) / (high - low)) * (this.box.bottom - this.box.top);
  }

  /** A pixel as {px, py}, data {x, y}, and whether it is `inside` the axes. */
  at(px, py) {
    const { left, top, right, bottom } = this.box;
    const [[x0, x1], [y0, y1]] = this.limits;
    const x = x0 + ((px - left) / (right - left)) * (x1 - x0);
    const y = y0 + ((bottom - py) / (bottom - top)) * (y1 - y0);
    return { px, py, x, y, inside: px >= left && px <= right && py >= top && py <= bottom };
  }

  pointer(event) {
    const corner = this.node.getBoundingClientRect();
    return { ...this.at(event.clientX - corner.left, event.clientY - corner.top), touch: event.pointerType === "touch" };
  }

  /** Mouse or touch drags on `target`: start(spot) returns false to decline, then move(spot) and end(spot). */
  onDrag({ start = (_) => true, move, end = (_) => {} }, target = this.surface) {
    let dragging = null;
    target.addEventListener("pointerdown", (event) => {
      if (event.button || dragging !== null || !this.laidOut || start(this.pointer(event)) === false) return;
      dragging = event.pointerId;
      target.setPointerCapture(dragging);
    });
    target.addEventListener("pointermove", (event) => event.pointerId === dragging && move(this.pointer(event)));
    target.addEventListener("lostpointercapture", (event) => {
      if (event.pointerId !== dragging) return;
      dragging = null;
      end(this.pointer(event));
    });
  }

  destroy() {
    this.observer.disconnect();
    charts.delete(this);
    this.laidOut = this.figure = null;
    Plotly.purge(this.plot);
  }
}
