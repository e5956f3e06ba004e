// A curve with a marker that follows the slider, and drags it.

import { Chart } from "../shared/chart.js";
import { el, setText } from "../shared/dom.js";
import { dragSlider, paintKnob, paintUpright } from "../shared/cursor.js";

export class Linked {
  constructor(slider) {
    const chart = (this.chart = new Chart({ testid: "view" }));
    chart.paint = (context) => this.view && this.paint(context);
    this.caption = el("p.small.muted.caption");
    dragSlider(chart, slider, (stop, { px, py }) => {
      const { x, ys, upright } = this.view;
      return Math.hypot(chart.pixelX(x[stop]) - px, upright ? 0 : chart.pixelY(ys[0][stop] ?? NaN) - py);
    });
  }

  /** @param {Py.View | undefined} view @param {Py.CutoffPayload["measures"]} measures */
  show(view, measures) {
    this.view = view;
    this.measures = measures;
    this.chart.node.hidden = this.caption.hidden = !view;
    if (view) this.chart.show(view.figure);
  }

  render(stop) {
    this.stop = stop;
    if (!this.view) return;
    const { reads, caption } = this.view;
    this.chart.repaint();
    const readings = reads.map((key) => this.measures[key]).map(({ name, values, where }) => `${name} ${values[stop]} ${where}`.trim());
    setText(this.caption, [...readings, caption].join(". "));
  }

  paint(context) {
    const { chart, stop } = this;
    const { x, ys, upright } = this.view;
    const px = chart.pixelX(x[stop]);
    if (upright) paintUpright(context, chart, px, 1.5);
    for (const y of ys.filter((one) => one[stop] !== null)) {
      paintKnob(context, chart, px, chart.pixelY(y[stop]), ys.length > 1 ? 5 : 7, "@accent", "@paper");
    }
  }
}
