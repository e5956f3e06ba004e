// The numbers under the picture: the four counts, the boundary, and the product factor by factor.

import { CELLS } from "../shared/cells.js";
import { el, fitLines, setText } from "../shared/dom.js";

export class Readout {
  /** `onlight(dot)` runs when a factor is hovered or left (null). */
  constructor(onlight) {
    this.onlight = onlight;
    this.boundary = el("span.boundary");
    this.cells = ["tp", "fp", "fn", "tn"].map((key) => ({
      key,
      count: el("strong", { "data-testid": key }),
      words: el("span.small.muted"),
    }));
    const tile = ({ key, count, words }, i) =>
      el(
        `div.tile${i === 1 || i === 2 ? ".wrong" : ""}`,
        {},
        el("span", {}, el("abbr", { title: CELLS[key].term }, key.toUpperCase()), count),
        words,
      );
    this.equation = el("p.equation");
    this.counts = el("div.tiles", {}, ...this.cells.map(tile));
    this.product = el("p.product");
  }

  /** @param {Py.FitPayload} payload */
  update({ classes, event, frames, note }) {
    this.event = event;
    // Long names would be cut off before the words that tell the cells apart.
    const long = classes.some((name) => name.length > 5);
    this.cells.forEach(({ key, words, count }) => {
      words.title = `${classes[CELLS[key].is]}, predicted ${classes[CELLS[key].predicted]}`;
      setText(words, long ? CELLS[key].name : words.title);
      if (!frames.length) setText(count, "–");
    });
    // The rule has the room that it needs at any cutoff, so that the slider above it stays put.
    const rules = frames.at(-1)?.boundaryTexts ?? [];
    fitLines(
      this.boundary,
      rules.map((rule) => `Predicted ${event}: ${rule}`),
    );
    this.frame = null;
    this.product.classList.toggle("le-muted", !frames[0]?.product);
    if (!frames[0]?.product) this.product.replaceChildren(note ?? "");
    if (!frames.length) for (const node of [this.boundary, this.equation]) setText(node, "");
  }

  /** @param {Py.FramePayload} frame */
  render(frame, stop) {
    setText(this.equation, frame.equation);
    if (frame.tp) for (const { key, count } of this.cells) setText(count, frame[key][stop]);
    setText(
      this.boundary,
      `${frame.reported ? "Predicted" : "Now predicted"} ${this.event}: ${frame.boundaryTexts?.[stop] ?? "at or above the cutoff"}`,
    );
    if (frame === this.frame || !frame.product) return;
    this.frame = frame;
    const { equals, total } = frame.product;
    const factors = frame.product.factors.map(([dot, text, isEvent]) => {
      const handlers = { onpointerenter: () => this.onlight(dot), onpointerleave: () => this.onlight(null) };
      return el(`span.factor.${isEvent ? "event" : "other"}`, { "data-dot": dot, ...handlers }, text);
    });
    const joined = factors.flatMap((factor, i) => (i ? [" × ", factor] : [factor]));
    this.product.replaceChildren(el("span.label", {}, "Likelihood"), ` ${equals} `, ...joined, ` ${equals} `, el("strong", {}, total));
  }

  light(dot) {
    for (const factor of this.product.querySelectorAll("[data-dot]")) factor.classList.toggle("le-lit", Number(factor.dataset.dot) === dot);
  }
}
