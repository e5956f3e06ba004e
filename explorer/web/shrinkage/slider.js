// A slider over the penalties that Python chose, and a box for typing any other.

import { el, fitBox } from "../shared/dom.js";

const MOST = 1e9;

export class PenaltySlider {
  /** `onmove()` runs at once, `oncommit()` when a drag ends, and `ontype(penalty)` for one that is typed. A report has only the first. */
  constructor(onmove, oncommit, ontype) {
    this.onmove = onmove;
    this.oncommit = oncommit;
    this.index = 0;
    this.held = false;
    this.range = el("input", { type: "range", min: 0, step: 1, "aria-label": "Penalty" });
    this.range.addEventListener("input", () => this.moveTo(Number(this.range.value)));
    this.range.addEventListener("change", () => this.commit());
    // A drag that ends where it began fires no change.
    this.range.addEventListener("pointerup", () => setTimeout(() => this.held && this.commit()));
    this.box = el("input.number", { type: "text", inputmode: "decimal", "aria-label": "Exact penalty", readonly: !ontype });
    this.box.addEventListener("change", () => {
      const penalty = Number(this.box.value.trim().replace(",", ".") || NaN);
      this.box.setCustomValidity(penalty >= 0 && penalty <= MOST ? "" : "Type a number from 0 to a billion, such as 0.02.");
      if (this.box.reportValidity()) ontype(penalty);
    });
    this.node = el("div.cutoff", {}, el("span.label", {}, "Penalty"), this.range, this.box);
  }

  get value() {
    return this.values[this.index];
  }

  /** @param {Py.PenaltyStop[]} stops */
  update(stops, index) {
    this.values = stops.map((one) => one.value);
    this.texts = stops.map((one) => one.text);
    fitBox(this.box, this.texts);
    this.range.max = stops.length - 1;
    this.select(index);
  }

  select(index) {
    this.range.value = this.index = index;
    this.range.setAttribute("aria-valuetext", (this.box.value = this.texts[index]));
  }

  moveTo(index) {
    this.held = true;
    this.select(index);
    this.onmove();
  }

  commit() {
    this.held = false;
    this.oncommit?.();
  }
}
