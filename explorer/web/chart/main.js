// One still figure.

import { Chart } from "../shared/chart.js";

// On paper, in pixels.
const LOWEST = 300;

export function mount(element, payload) {
  const chart = new Chart({ hover: true, queued: true });
  element.append(chart.node);
  /** @param {Py.ChartPayload} payload */
  function update({ figure, height }) {
    chart.node.style.setProperty("--le-height", `${height}px`);
    chart.paperHeight = Math.max(height, LOWEST);
    chart.show(figure);
  }
  chart.node.classList.add("le-still");
  update(payload);
  return { update, destroy: () => chart.destroy() };
}
