// Fitting by hand. The handles move at once; Python turns their places into a curve and its numbers.

import { button, clamp, el } from "../shared/dom.js";
import { handle } from "../shared/handle.js";

const LABELS = { curve: ["Midpoint", "Steepness"], field: ["Line", "Line", "Steepness"] };

export class Hand {
  /** @param {Send<Py.FitMessage>} send @param {Send<Py.FitMessage>} restart */
  constructor(chart, send, restart) {
    this.chart = chart;
    this.send = send;
    /** @type {Py.FitMessage["hand"]} */
    this.state = null;
    this.handles = [];
    this.toggle = button("Try it yourself", () => this.change(this.state ? null : this.opening()));
    const pin = button("Pin this attempt", () => send({ hand: this.state, pin: this.state }));
    const carryOn = button("Let the solver carry on", () => restart({ hand: this.state, carryOn: true }));
    carryOn.classList.add("le-primary");
    this.node = el("div.row.player", {}, carryOn, pin);
  }

  /** @param {Py.FitPayload} payload */
  update({ kind, hand = null, canTry, falls }, settled) {
    this.kind = kind;
    this.falls = falls;
    this.toggle.hidden = !canTry;
    if (settled || !canTry) this.state = hand;
    this.sync();
  }

  /** A deliberately rough first attempt, placed by shares of the axes, that at least leans the right way. */
  opening() {
    const [[x0, x1], [y0, y1]] = this.chart.limits;
    /** @returns {[number, number]} */
    const at = (across, up) => [x0 + across * (x1 - x0), this.kind === "curve" ? up : y0 + up * (y1 - y0)];
    if (this.kind === "curve") return [at(0.3, 0.5), at(0.62, this.falls ? 0.15 : 0.85)];
    return [at(0.35, 0.2), at(0.4, 0.8), at(this.falls ? 0.2 : 0.55, 0.5)];
  }

  moved(which, [x, y]) {
    const handles = structuredClone(this.state);
    const flat = this.kind === "curve";
    /** @type {[number, number]} */
    const to = flat ? [x, which ? clamp(y, 0.01, 0.99) : 0.5] : [x, y];
    const last = handles.length - 1;
    // The steepness handle travels with the midpoint or the line, so that only what is dragged changes.
    if (which < last) for (const axis of [0, 1]) handles[last][axis] += (to[axis] - handles[which][axis]) / last;
    this.change(handles.with(which, to));
  }

  /** @param {Py.FitMessage["hand"]} state */
  change(state) {
    this.state = state;
    this.sync();
    this.send({ hand: state });
  }

  sync() {
    const labels = this.state ? LABELS[this.kind] : [];
    if (labels.length !== this.handles.length) {
      for (const { node } of this.handles) node.remove();
      this.handles = labels.map((label, which) => handle(this.chart, label, (place) => this.moved(which, place)));
    }
    this.toggle.setAttribute("aria-pressed", Boolean(this.state));
    this.place();
  }

  place() {
    this.handles.forEach((one, which) => one.place(this.state[which]));
  }
}
