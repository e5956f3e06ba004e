// What is thresholded, how it is read, and on which cases.

import { dropdown, el } from "../shared/dom.js";

export class Bar {
  /** @param {Send<Py.BarMessage>} send */
  constructor(send) {
    this.score = dropdown("Score", (score) => send({ score }));
    this.reading = dropdown("Direction", (reading) => send({ reading }));
    this.cases = dropdown("Cases", (cases) => send({ cases }));
    this.reading.node.classList.add("le-unlabelled");
    this.node = el("div.bar", {}, this.score.node, this.reading.node, this.cases.node);
  }

  /** @param {Py.Bar | undefined} bar is absent in a report. */
  update(bar, settled) {
    this.node.hidden = !bar;
    if (!(bar && settled)) return;
    this.score.fill(bar.scores, bar.score);
    this.reading.fill(bar.readings, bar.reading);
    this.reading.node.hidden = !bar.readings.length;
    this.cases.fill(bar.case_sets, bar.cases);
  }
}
