// Every term by name, with its coefficient at the penalty on show. The longest lasting come first.

import { el, setText } from "../shared/dom.js";

export class Terms {
  /** `onlight()` runs when the pointer comes to a term or leaves it. `lit` is then its position, or null. */
  constructor(onlight) {
    this.onlight = onlight;
    this.lit = null;
    this.title = el("p.small.muted");
    this.list = el("ul.shrunk-terms", { "aria-label": "Terms at this penalty" });
    this.node = el("div", {}, this.title, this.list);
  }

  /** @param {Py.ShrinkagePayload} payload */
  update({ terms, termsTitle }) {
    setText(this.title, termsTitle);
    if (this.names === (this.names = JSON.stringify(terms))) return;
    const light = (position) => () => {
      this.lit = position;
      this.onlight();
    };
    this.lit = null;
    this.rows = terms.map((name, position) =>
      el("li", { onpointerenter: light(position), onpointerleave: light(null) }, el("span", {}, name), el("b")),
    );
    this.list.replaceChildren(...this.rows);
  }

  /** @param {Py.PenaltyStop} stop */
  render({ texts }) {
    this.rows.forEach((row, position) => {
      const text = texts[position];
      setText(row.lastChild, text);
      row.className = text === "out" ? "le-out" : text.startsWith("−") ? "le-lowers" : "le-raises";
    });
  }
}
