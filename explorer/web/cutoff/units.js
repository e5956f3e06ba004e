// Who is flagged: the rule in probability and, with one numeric predictor, in its own units.

import { el, fitBox, fitLines, setText } from "../shared/dom.js";
import { entry } from "../shared/entry.js";

// A spline with four knots turns at most twice, and so crosses a cutoff at most three times.
const BOXES = ["Boundary", "Second boundary", "Third boundary"];
const BOX_TYPES = { number: "text", day: "date", time: "datetime-local" };

export class Units {
  /** @param {Choose} [choose] */
  constructor(choose) {
    this.rule = el("span");
    this.who = el("span");
    this.name = el("span");
    this.boxes = BOXES.map((label) => entry(label, choose && ((value) => choose({ value }))));
    this.field = el("span.field", {}, this.name, ...this.boxes.map((box) => box.node));
    this.flagging = el("p.flagging", { "data-testid": "flagging" }, this.rule, " ", this.who);
    this.node = el("div.units", {}, this.flagging, this.field);
    this.canType = Boolean(choose);
  }

  /** @param {Py.CutoffPayload} payload */
  update(payload) {
    this.payload = payload;
    this.field.hidden = !payload.units || !this.canType;
    // A box that only some stops need keeps its room, so that nothing moves under the slider.
    const needed = Math.max(1, ...(payload.units?.places.map((ends) => ends.length) ?? []));
    this.node.classList.toggle("le-stacked", needed > 2);
    for (const [i, { node }] of this.boxes.entries()) {
      node.hidden = i >= needed;
      node.type = BOX_TYPES[payload.units?.kind ?? "number"];
      fitBox(node, [...payload.stops.texts, ...(payload.units?.places.flat() ?? [])]); // in line with the slider's
    }
    setText(this.name, payload.units?.name ?? "");
    const texts = payload.stops.texts.map((_, stop) => this.words(stop).join(" "));
    fitLines(this.flagging, texts);
  }

  words(stop) {
    const { event, symbol, unit, who, stops } = this.payload;
    return [`Flagged as ${event} when ${symbol} ${stops.texts[stop]}${unit}${who ? ":" : ""}`, who?.[stop] ?? ""];
  }

  render(stop) {
    const { units } = this.payload;
    this.words(stop).forEach((text, i) => setText([this.rule, this.who][i], text));
    if (!units) return;
    this.boxes.forEach((box, i) => {
      box.set(units.places[stop][i]);
      box.node.style.visibility = i > 0 && i >= units.places[stop].length ? "hidden" : "";
    });
  }
}
