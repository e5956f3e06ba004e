// The linked views, one at a time, each with a marker that follows the slider.

import { Chart } from "../shared/chart.js";
import { choice, el, setText } from "../shared/dom.js";
import { dragCutoff } from "./drag.js";

// Coming back from another page finds the same view.
let chosen = 0;

export class Views {
  constructor(slider) {
    const chart = (this.chart = new Chart({ testid: "view" }));
    this.caption = el("p.small.muted.caption");
    this.node = el("div.views", {}, chart.node, this.caption);
    dragCutoff(chart, slider, (stop, { px, py }) => {
      const { x, ys, upright } = this.payload.views[chosen];
      return Math.hypot(chart.pixelX(x[stop]) - px, upright ? 0 : chart.pixelY(ys[0][stop] ?? NaN) - py);
    });
  }

  update(payload) {
    this.payload = payload;
    if (!this.tabs) {
      this.tabs = choice("View", payload.views.map(({ label }, i) => [i, label]), (i) => {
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
    const { views, measures } = Object.assign(this, { stop }).payload;
    const { x, ys, upright, reads, caption } = views[chosen];
    this.chart.move({
      here: { x: ys.map(() => x[stop]), y: ys.map((y) => y[stop]) },
      cutoff: upright ? { x: [x[stop], x[stop]], y: [...this.chart.limits[1]] } : { x: [], y: [] },
    });
    const readings = reads.map((key) => measures[key]).map(({ name, values, where }) => `${name} ${values[stop]} ${where}`.trim());
    setText(this.caption, [...readings, caption].join(". "));
  }
}
