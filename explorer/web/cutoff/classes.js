// The main picture. Plotly draws both classes faintly, once. What follows the cutoff goes on the canvas,
// since moving it as traces takes longer than a frame: the four outcomes, and the cases that are predicted rightly.

import { CELLS } from "../shared/cells.js";
import { Chart } from "../shared/chart.js";
import { marker } from "../shared/marks.js";
import { dragSlider, paintKnob, paintUpright } from "../shared/cursor.js";

const HATCH = 12;

export class Classes {
  /** `paintOver(context, chart, at)` adds a layer beneath the outcomes' names and the cutoff's line, which is `at` that pixel. */
  constructor(slider, paintOver) {
    this.paintOver = paintOver;
    this.chart = new Chart({ testid: "plot" });
    this.chart.paint = (context) => this.stop === undefined || this.paint(context);
    dragSlider(this.chart, slider, (stop, { px }) => Math.abs(this.chart.pixelX(this.payload.stops.places[stop]) - px));
  }

  /** @param {Py.CutoffPayload} payload */
  update(payload) {
    this.payload = payload;
    this.stop = undefined;
    this.chart.show(payload.picture);
  }

  render(stop) {
    this.stop = stop;
    this.chart.repaint();
  }

  paint(context) {
    const { chart, payload, stop } = this;
    const { left, top, right, bottom } = chart.box;
    const { scale } = chart;
    const [at, middle] = [chart.pixelX(payload.stops.places[stop]), chart.pixelY(0)];
    const span = (predicted) => (Boolean(predicted) === payload.stops.sign > 0 ? [left, at] : [at, right]);
    for (const { is, predicted } of Object.values(CELLS)) {
      const [from, to] = span(predicted);
      context.save();
      context.beginPath();
      context.rect(from, middle, to - from, (is ? bottom : top) - middle);
      context.clip();
      if (is === predicted) this.paintRight(context, is ? "other" : "event");
      else this.paintWrong(context);
      context.restore();
    }
    this.paintOver(context, chart, at);
    for (const [cell, { name, is, predicted }] of Object.entries(CELLS)) {
      const [from, to] = span(predicted);
      Object.assign(context, { font: `${13 * scale}px ${chart.theme.font}`, textAlign: "center", fillStyle: chart.theme.color("@ink") });
      const count = payload.cells[cell][stop];
      const text = [`${name} ${count}`, count].find((one) => context.measureText(one).width + 10 < to - from);
      context.fillText(text ?? "", (from + to) / 2, is ? bottom - 13 * scale : top + 20 * scale);
    }
    paintUpright(context, chart, at, 2.5);
    paintKnob(context, chart, at, middle, 7.5, "@paper", "@accent");
  }

  paintRight(context, side) {
    const { chart } = this;
    const { x, y, mode, marker: look } = chart.figure.data.find((trace) => trace.uid === side);
    const pixels = x.map((one, i) => [chart.pixelX(one), chart.pixelY(y[i])]);
    context.fillStyle = chart.theme.color(`@${side}/0.08`);
    context.fillRect(0, 0, chart.width, chart.height);
    if (mode === "markers") {
      const mark = marker(context, chart.theme);
      for (const [px, py] of pixels) mark(side, px, py, (look.size / 2) * chart.scale + 0.5);
      return;
    }
    context.fillStyle = chart.theme.color(`@${side}`);
    for (let i = 0; i < pixels.length; i += 4) {
      const [[x0, y0], [x1, y1]] = [pixels[i], pixels[i + 2]];
      context.fillRect(x0, y0, x1 - x0, y1 - y0);
    }
  }

  paintWrong(context) {
    const { width, height, theme } = this.chart;
    context.beginPath();
    for (let x = 0; x < width + height; x += HATCH * theme.scale) {
      context.moveTo(x, 0);
      context.lineTo(x - height, height);
    }
    Object.assign(context, { strokeStyle: theme.color("@ink/0.11"), lineWidth: 1 });
    context.stroke();
  }
}
