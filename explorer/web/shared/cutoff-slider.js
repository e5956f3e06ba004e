// The cutoff: a slider over the stops that Python chose, and a box for typing any other value.

import { el, fitBox } from "./dom.js";
import { readNumber } from "./entry.js";

export class CutoffSlider {
  /**
   * `onmove(index)` runs at once; the value goes to Python when the drag ends or one is typed.
   * @param {Function} onmove @param {Send<Pick<Py.Choice, "cutoff"> | Pick<Py.FitMessage, "cutoff">>} send
   */
  constructor(onmove, send) {
    this.onmove = onmove;
    this.send = send;
    this.values = [];
    this.index = 0;
    this.held = false;
    this.range = el("input", { type: "range", min: 0, step: 1, "aria-label": "Cutoff" });
    this.range.addEventListener("input", () => this.moveTo(Number(this.range.value)));
    this.range.addEventListener("change", () => this.commit());
    this.box = el("input.number", { type: "text", inputmode: "decimal", "aria-label": "Exact value", readonly: !send });
    this.box.addEventListener("change", () => this.typed());
    this.node = el("div.cutoff", {}, el("span.label", {}, "Cutoff"), this.range, this.box);
  }

  get value() {
    return this.values[this.index];
  }

  /**
   * Take new stops. A choice that Python has not heard of yet outlives them.
   * @param {Py.PlacedStops | Py.ScoredStops} stops
   */
  update(stops, cutoff, settled = true) {
    const wanted = this.values.length && (this.held || !settled) ? this.value : cutoff;
    this.values = stops.values;
    this.texts = stops.texts;
    // Where low values are flagged, the slider still runs from low to high, as the picture does.
    this.sign = "sign" in stops ? stops.sign : 1;
    this.raw = "raw" in stops && stops.raw;
    this.range.dir = this.sign < 0 ? "rtl" : "ltr";
    fitBox(this.box, this.texts);
    this.range.max = this.values.length - 1;
    this.select(this.nearest(wanted));
  }

  nearest(value) {
    const gaps = this.values.map((stop) => Math.abs(stop - value));
    return gaps.indexOf(Math.min(...gaps));
  }

  select(index) {
    const moved = this.shown !== this.texts[index];
    this.range.value = this.index = index;
    this.range.setAttribute("aria-valuetext", (this.shown = this.texts[index]));
    if (moved || document.activeElement !== this.box) this.box.value = this.shown;
    if (moved) this.node.dispatchEvent(new CustomEvent("cutoff", { bubbles: true, detail: this.value }));
  }

  /** Move during a drag, on the slider or on a picture; call `commit` at its end. */
  moveTo(index) {
    this.held = true;
    this.select(index);
    this.onmove(index);
  }

  commit() {
    this.held = false;
    this.send?.({ cutoff: this.value });
  }

  typed() {
    const { value, objection } = (this.raw ? readNumber : readProbability)(this.box.value);
    this.box.setCustomValidity(objection);
    if (this.box.reportValidity()) this.send({ cutoff: this.sign * value });
  }
}

function readProbability(typed) {
  const text = typed.trim().replace(",", ".");
  const value = text.endsWith("%") ? Number(`${text.slice(0, -1).trim()}e-2`) : Number(text || NaN);
  return { value, objection: value >= 0 && value <= 1 ? "" : "Type a probability from 0 to 1, such as 0.35." };
}
