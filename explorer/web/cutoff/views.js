// The linked views, one at a time, each with a marker that follows the slider.

import { Chart } from "../shared/chart.js";
import { choice, el, setText } from "../shared/dom.js";
import { dragSlider, paintKnob, paintUpright } from "../shared/cursor.js";

// Coming back from another page finds the same view.
let chosen = 0;

export class Views {
  constructor(slider) {
    const chart = (this.chart = new Chart({ testid: "view" }));
    chart.paint = (context) => this.paint(context);
    this.caption = el("p.small.muted.caption");
    this.node = el("div.views", {}, chart.node, this.caption);
    dragSlider(chart, slider, (stop, { px, py }) => {
      const { x, ys, upright } = this.payload.views[chosen];
      return Math.hypot(chart.pixelX(x[stop]) - px, upright ? 0 : chart.pixelY(ys[0][stop] ?? NaN) - py);
    });
  }

  /** @param {Py.CutoffPayload} payload */
  update(payload) {
    this.payload = payload;
    if (!this.tabs) {
      const labels = payload.views.map(({ label }, i) => [i, label]);
      this.tabs = choice("View", labels, (i) => {
        chosen = i;
        this.update(this.payload);
        this.render(this.stop);
      });
      this.tabs.set(chosen);
      this.node.prepend(this.tabs.node);
    }
    this.chart.show(payload.views[chosen].figure);
  }

  render(stop) {
    this.stop = stop;
    const { views, measures } = this.payload;
    const { reads, caption } = views[chosen];
    this.chart.repaint();
    const readings = reads.map((key) => measures[key]).map(({ name, values, where }) => `${name} ${values[stop]} ${where}`.trim());
    setText(this.caption, [...readings, caption].join(". "));
  }

  paint(context) {
    const { chart, stop } = this;
    const { x, ys, upright } = this.payload.views[chosen];
    const px = chart.pixelX(x[stop]);
    if (upright) paintUpright(context, chart, px, 1.5);
    for (const y of ys.filter((one) => one[stop] !== null)) {
      paintKnob(context, chart, px, chart.pixelY(y[stop]), ys.length > 1 ? 5 : 7, "@accent", "@paper");
    }
  }
}
