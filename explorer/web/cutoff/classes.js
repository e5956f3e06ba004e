// The main picture: the cutoff line, and the four outcomes on either side of it.

import { Chart } from "../shared/chart.js";
import { dragCutoff } from "./drag.js";
import { CELLS } from "./matrix.js";

const ROOM_PER_LETTER = 7;

const box = (left, right, height) => ({ x: [left, left, right, right], y: [0, height, height, 0] });

export class Classes {
  constructor(slider) {
    this.chart = new Chart({ testid: "plot" });
    this.chart.onLayout = () => this.stop === undefined || this.render(this.stop);
    dragCutoff(this.chart, slider, (stop, { x }) => Math.abs(this.payload.stops.places[stop] - x));
  }

  update(payload) {
    Object.assign(this, { payload, stop: undefined });
    this.chart.show(payload.picture);
  }

  render(stop) {
    const { chart, payload } = Object.assign(this, { stop });
    if (!chart.laidOut) return;
    const at = payload.stops.places[stop];
    const [[left, right], [bottom, top]] = chart.limits;
    const areas = { tp: box(at, right, top), fn: box(left, at, top), fp: box(at, right, bottom), tn: box(left, at, bottom) };
    const names = { x: [], y: [], text: [] };
    for (const [cell, { x, y }] of Object.entries(areas)) {
      const count = String(payload.cells[cell][stop]);
      const room = (chart.pixelX(x[2]) - chart.pixelX(x[0])) / ROOM_PER_LETTER;
      names.x.push((x[0] + x[2]) / 2);
      names.y.push(0.88 * y[1]);
      names.text.push([`${CELLS[cell].name} ${count}`, count].find((text) => text.length < room) ?? "");
    }
    chart.move({
      tp: areas.tp,
      tn: areas.tn,
      wrong: { x: [...areas.fn.x, ...areas.fp.x], y: [...areas.fn.y, ...areas.fp.y] },
      cutoff: { x: [at, at], y: [bottom, top] },
      grip: { x: [at], y: [0] },
      names,
    });
  }
}
