// The Cutoff page's choices alone, for when the chosen score or cases give no page.

import { Bar } from "../cutoff/bar.js";

/** @param {Py.Bar} payload @param {Send<Py.BarMessage>} send */
export function mount(element, payload, send) {
  const bar = new Bar(send);
  const update = (next, settled = true) => bar.update(next, settled);
  element.append(bar.node);
  update(payload);
  return { update, destroy() {} };
}
