// The main picture at one moment. Plotly moves the curves. Points, stems and the cutoff go on the canvas:
// moved as traces, they take longer than a frame.

import { Chart } from "../shared/chart.js";
import { scores, sigmoid } from "../shared/curve.js";
import { clamp } from "../shared/dom.js";
import { Layer } from "../shared/layer.js";
import { crowding, marker, paintMarkers } from "../shared/marks.js";
import { paintCosts } from "./costs.js";
import { Labels } from "./labels.js";
import { gridScores, levelLine, paintField } from "./field.js";

const NOTHING = { x: [], y: [] };
const LONGEST_FIELD_STEM = 34;

const joined = (lines) => ({ x: lines.flatMap((line) => [...line.x, null]), y: lines.flatMap((line) => [...line.y, null]) });

export class Picture {
  constructor() {
    this.chart = new Chart({ testid: "plot" });
    this.chart.paint = (context) => this.paint(context);
    this.chart.paintOver = (context) => this.labels.paint(context);
    this.behindRings = new Layer();
    this.markers = new Layer();
    this.labels = new Labels(this.chart, () => this.now && this.focusTag());
    /** The point that is lit, by position. */
    this.lit = null;
    /** Points being drawn, {across, up, events}: they show at once, ahead of the fit. */
    this.sketch = null;
  }

  /** @param {Py.FitPayload} payload */
  update(payload) {
    this.payload = payload;
    this.now = null;
    this.backdrop = null;
    this.lit = null;
    this.chart.show(payload.picture);
    this.labels.set([]);
    if (payload.frames.length) return;
    this.chart.move({ curve: NOTHING, pins: NOTHING, rejected: NOTHING, winner: NOTHING, band: NOTHING });
    this.chart.repaint();
  }

  /** Draw a `moment` of the climb (see moment.js) at the cutoff's `stop`. */
  render(moment, stop) {
    const { kind, dots, grid, stops, band, pins = [] } = this.payload;
    const { weights, frame, tried, decided, resting } = (this.moment = moment);
    const key = weights.join();
    if (this.now?.key !== key) this.now = { key, onGrid: gridScores(grid, weights), onDots: scores(dots.basis, weights) };
    const { onGrid } = this.now;
    this.level = stops.scores[stop];
    this.cutoff = this.cutoffLine(onGrid, stop);
    const moves = {};
    if (kind !== "score") moves.curve = kind === "curve" ? this.shape(onGrid) : NOTHING;
    const changed = this.backdrop !== (this.backdrop = moment.key);
    if (changed && kind === "score") this.labels.set([]);
    else if (changed) {
      const shape = (one) => this.shape(gridScores(grid, one.weights), 3);
      const won = (one) => decided && one.kept;
      Object.assign(moves, {
        pins: joined(pins.map(shape)),
        rejected: joined(tried.filter((one) => !won(one)).map(shape)),
        winner: joined(resting ? [] : tried.filter(won).map(shape)),
        band: (resting && frame.reported && band) || NOTHING,
      });
      const all = moment.trial?.rows.slice(1) ?? [];
      this.labels.set([
        ...all.map((one) => ({ line: shape(one), name: one.name, text: one.text, look: won(one) && "won", hidden: !tried.includes(one) })),
        ...pins.map((one, i) => ({ line: shape(one), name: `Pin ${i + 1}`, text: "", look: "pin" })),
      ]);
    }
    this.chart.move(moves);
    this.chart.repaint();
  }

  /** A model as a line: its curve, or with two predictors its 50% boundary. */
  shape(onGrid, every = 1) {
    const { kind, grid, gaps } = this.payload;
    if (kind === "field") return levelLine(grid.nodes, onGrid, 0);
    const line = { x: [], y: [] };
    for (let i = 0; i < onGrid.length; i += gaps ? 1 : every) {
      line.x.push(grid.nodes[0][i]);
      line.y.push(sigmoid(onGrid[i]));
      if (gaps && i % 2) {
        line.x.push(null);
        line.y.push(null);
      }
    }
    return line;
  }

  cutoffLine(onGrid, stop) {
    const { kind, grid, stops, gaps, strip } = this.payload;
    const [cutoff, level] = [stops.values[stop], stops.scores[stop]];
    if (kind === "field") return levelLine(grid.nodes, onGrid, level);
    const [across, up] = this.chart.limits;
    const crossings = () => levelLine([grid.nodes[0], [0, 1]], [...onGrid, ...onGrid], level).x.filter((_, i) => i % 3 === 0);
    const places = kind === "score" ? [level] : gaps ? [] : crossings();
    const uprights = places.filter((x) => x > across[0] && x < across[1]).map((x) => ({ x: [x, x], y: [strip?.[1] ?? up[0], up[1]] }));
    return joined([{ x: [...across], y: [cutoff, cutoff] }, ...uprights]);
  }

  /** @returns {[number[], number[]]} each point's pixel. By score, a point past the axis waits at its edge. */
  pixels(dots) {
    const { chart } = this;
    const [low, high] = chart.limits[0];
    const across = this.payload.kind === "score" ? this.now.onDots.map((score) => clamp(score, low, high)) : dots.across;
    return [Array.from(across, (x) => chart.pixelX(x)), dots.up.map((y) => chart.pixelY(y))];
  }

  /** The point under the pointer, or null. */
  dotAt({ px, py }, dots = this.payload.dots) {
    const [xs, ys] = this.pixels(dots);
    const gaps = xs.map((x, i) => Math.hypot(x - px, ys[i] - py));
    const least = Math.min(...gaps);
    return least < 16 * this.chart.scale ? gaps.indexOf(least) : null;
  }

  paint(context) {
    const { chart, now, payload } = this;
    const shown = this.sketch ?? (now && payload.dots);
    if (!shown) return;
    const [xs, ys] = now ? this.pixels(payload.dots) : [[], []];
    const markers = (onto) => paintMarkers(onto, chart.theme, shown, this.pixels(shown));
    // A move of the cutoff changes only the rings, and a move of the curve leaves the markers in place.
    this.behindRings.draw(context, chart, [now, shown, this.lit, now && this.moment.key], (onto) => {
      if (now && payload.kind === "field") paintField(onto, chart, payload.grid.nodes, now.onGrid);
      if (now) this.paintStems(onto, [xs, ys]);
      if (now && payload.strip) paintCosts(onto, chart, payload, this.moment, xs, this.lit);
      if (payload.kind === "score") markers(onto);
      else this.markers.draw(onto, chart, [shown], markers);
    });
    if (!now) return;
    const { opacity, plain, radius } = crowding(payload.dots, chart.scale);
    const mark = marker(context, chart.theme, opacity);
    xs.forEach((x, i) => {
      const wrong = now.onDots[i] >= this.level - 1e-9 !== Boolean(payload.dots.events[i]);
      if (wrong) mark("ring", x, ys[i], radius(i) * 1.25 + plain / 3);
    });
    this.paintCutoff(context);
    if (payload.shares) this.paintShares(context);
  }

  /** Where the tag of the point that a sentence names goes, in pixels: on the side of its stem. */
  focusTag() {
    const { focus, resting } = this.moment;
    if (!focus) return null;
    const [dot, text] = focus;
    const [xs, ys] = this.pixels(this.payload.dots);
    const event = this.payload.dots.events[dot];
    return { x: xs[dot], y: ys[dot] + (event ? 22 : -22) * this.chart.scale, text, event, hidden: !resting };
  }

  paintShares(context) {
    const { chart, payload } = this;
    const { across, up, basis } = payload.shares;
    const places = payload.kind === "score" ? scores(basis, this.moment.weights) : across;
    const side = 10 * chart.scale;
    context.setLineDash([]);
    Object.assign(context, { fillStyle: chart.theme.color("@good"), strokeStyle: chart.theme.color("@paper"), lineWidth: 1.5 });
    context.beginPath();
    up.forEach((share, i) => context.rect(chart.pixelX(places[i]) - side / 2, chart.pixelY(share) - side / 2, side, side));
    context.fill();
    context.stroke();
  }

  paintCutoff(context) {
    const { chart, cutoff } = this;
    const field = this.payload.kind === "field";
    context.beginPath();
    cutoff.x.forEach((x, i) => {
      if (x !== null) context[i && cutoff.x[i - 1] !== null ? "lineTo" : "moveTo"](chart.pixelX(x), chart.pixelY(cutoff.y[i]));
    });
    context.setLineDash(field ? [] : [9, 9]);
    Object.assign(context, { strokeStyle: chart.theme.color("@accent"), lineWidth: (field ? 2.5 : 1.5) * chart.scale, lineJoin: "round" });
    context.stroke();
  }

  /** A stem is as long as the point's factor in the likelihood falls short of 1. */
  paintStems(context, [xs, ys]) {
    const { chart, now, payload, lit } = this;
    const { events } = payload.dots;
    const few = xs.length <= 40;
    const opacity = few ? 0.65 : payload.kind === "field" ? 0.5 : clamp(5 / Math.sqrt(xs.length), 0.1, 0.5) / (payload.shares ? 2 : 1);
    function stem(i, width) {
      const p = sigmoid(now.onDots[i]);
      const end = payload.kind === "field" ? ys[i] + LONGEST_FIELD_STEM * chart.scale * (events[i] - p) * (few ? 2 : 1) : chart.pixelY(p);
      context.fillRect(Math.round(xs[i] - width / 2), Math.round(ys[i]), width, Math.round(end - ys[i]));
    }
    for (const [side, name] of ["other", "event"].entries()) {
      context.fillStyle = chart.theme.color(`@${name}/${opacity}`);
      for (let i = 0; i < xs.length; i++) if (events[i] === side) stem(i, few ? Math.round(2 * chart.scale) : 1);
    }
    if (lit === null) return;
    const name = events[lit] ? "event" : "other";
    context.fillStyle = chart.theme.color(`@${name}`);
    stem(lit, 4);
    context.fillStyle = chart.theme.color(`@${name}/0.3`);
    context.beginPath();
    context.arc(xs[lit], ys[lit], 19 * chart.scale, 0, 2 * Math.PI);
    context.fill();
  }
}
