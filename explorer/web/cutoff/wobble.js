// The rule's cutoff over resamples.

import { el } from "../shared/dom.js";

export class Wobble {
  /** @param {Send<Py.WobbleMessage>} [_send] */
  constructor(_repaint, _send) {
    this.button = el("span");
    this.words = el("span");
    this.pending = false;
  }

  /** @param {Py.CutoffPayload} _payload */
  update(_payload, _settled) {}

  render(_rule) {}

  paint(_context, _chart) {}

  destroy() {}
}
