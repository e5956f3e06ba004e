// Whether probabilities that were not fitted to these cases match what happened to them.

import { Chart } from "../shared/chart.js";
import { el, setText } from "../shared/dom.js";

export class Calibration {
  /** `open` turns to this view. It is absent in a report, where the view is always laid out. */
  constructor(open) {
    this.chart = new Chart({ testid: "calibration", hover: true });
    this.verdict = el("p.small.finding");
    this.caption = el("p.small.muted");
    this.node = el("div.panel", {}, open ? null : el("p.label", {}, "Calibration"), this.chart.node, this.verdict, this.caption);
    this.fault = el("span");
    this.alert = el(
      "p.small.caution",
      {},
      this.fault,
      " ",
      el("button.more-about", { type: "button", onclick: open }, "See their calibration"),
    );
  }

  /** @param {Py.CutoffPayload} payload */
  update({ calibration }) {
    if (!calibration) return;
    const { figure, verdict, caption, alert } = calibration;
    this.chart.node.hidden = !figure;
    if (figure) this.chart.show(figure);
    setText(this.verdict, verdict);
    setText(this.caption, caption);
    setText(this.fault, alert);
    this.verdict.classList.toggle("le-caution", Boolean(alert));
  }
}
