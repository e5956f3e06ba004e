// A Plotly chart that follows the theme and its box, with light traces that move and a canvas for heavy layers.

import { button, el, icon } from "./dom.js";
import { fitLabels } from "./labels.js";
import { enlarged, readTheme, withColors } from "./theme.js";

const charts = new Set();
let queue = Promise.resolve();
const BLANK = { x: [null], y: [null] };
const SAVE = "M7 2h2v6h2.5L8 12 4.5 8H7zM2 13h12v1.5H2z";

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
    const save = button(icon(SAVE), () => this.save(), { "aria-label": "Save as PNG", title: "Save as PNG" });
    save.classList.add("le-save");
    this.node = el("div.chart", {}, this.surface, save);
    this.hover = hover;
    this.queued = queued;
    this.moved = {};
    /** How much larger than on a laptop the figure is drawn. `paint` multiplies its own sizes by it. */
    this.scale = 1;
    /** Draws the layer beneath the traces, clipped to the axes: paint(context, chart). */
    this.paint = null;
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
    this.theme = theme;
    this.scale = theme.scale;
    this.margin = this.marginFor(width / this.scale, theme);
    const { l, r, t, b } = enlarged(this.margin, this.scale, "", "margin");
    this.width = width;
    this.height = height;
    this.box = { left: l, top: t, right: width - r, bottom: height - b };
    const data = this.figure.data.map((trace) => ({ ...withColors(trace, theme), ...this.moved[trace.uid] }));
    const config = { staticPlot: !this.hover, displayModeBar: false, showSendToCloud: false, typesetMath: false };
    const drawn = enlarged({ data, layout: withColors(this.layout(), theme) }, this.scale);
    Plotly.newPlot(this.plot, drawn.data, drawn.layout, config).then(fitLabels);
    this.canvas.width = this.paint ? width * devicePixelRatio : 0;
    this.canvas.height = this.paint ? height * devicePixelRatio : 0;
    // Paper can change the box with no chance to draw again, and the canvas must then stay in step with the traces.
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    this.repaint();
    this.onLayout();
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
    const { left, top, right, bottom } = this.box;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, this.width, this.height);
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

  /** Download what the screen shows: the canvas with the traces over it. */
  async save() {
    const { width, height } = this;
    // A picture cannot load the page's web font, so its text is laid out afresh in a narrow one that it has.
    const font = { ...this.plot.layout.font, family: "Arial, Helvetica, sans-serif", size: this.plot.layout.font.size - 1 };
    const figure = { data: this.plot.data, layout: { ...this.plot.layout, font } };
    const traces = el("img", { src: await Plotly.toImage(figure, { format: "png", width, height, scale: 2 }) });
    await traces.decode();
    const sheet = el("canvas", { width: 2 * width, height: 2 * height });
    const context = sheet.getContext("2d");
    context.fillStyle = this.theme.color("@paper");
    context.fillRect(0, 0, sheet.width, sheet.height);
    for (const layer of this.paint ? [this.canvas, traces] : [traces]) context.drawImage(layer, 0, 0, sheet.width, sheet.height);
    const name = this.figure.description
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim()
      .slice(0, 80);
    el("a", { href: sheet.toDataURL(), download: `${name}.png` }).click();
  }

  destroy() {
    this.observer.disconnect();
    charts.delete(this);
    this.laidOut = this.figure = null;
    Plotly.purge(this.plot);
  }
}
