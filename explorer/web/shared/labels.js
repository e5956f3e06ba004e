// Python labels a chart without knowing how large it will be. These mend what does not fit once it is drawn.

import { clamp } from "./dom.js";

const GAP = 4;

export function fitLabels(plot) {
  thinTicks(plot);
  for (const title of plot.querySelectorAll(".xtitle")) keepInside(title, plot, "left", "width");
  for (const title of plot.querySelectorAll(".ytitle")) keepInside(title, plot, "top", "height");
}

/** Plotly centres a title on its axis, even if it then runs off the chart. Slide it back, smaller if need be. */
function keepInside(title, plot, start, length) {
  const room = plot.getBoundingClientRect();
  const share = (room[length] - GAP) / title.getBoundingClientRect()[length];
  if (share < 1) title.style.fontSize = `${share * parseFloat(title.style.fontSize)}px`;
  const box = title.getBoundingClientRect();
  const shift = clamp(box[start], room[start], room[start] + room[length] - box[length]) - box[start];
  if (shift) title.style.translate = start === "left" ? `${shift}px` : `0 ${shift}px`;
}

/** Hide each number along the x axis that would touch another. The shortest, which are the roundest, stay. */
function thinTicks(plot) {
  const upright = [...plot.querySelectorAll(".xtick text")].filter((label) => !/rotate\((?!0[,)])/.test(label.getAttribute("transform")));
  const numbers = upright.filter((label) => /^[^\p{L}]+$/u.test(label.textContent));
  numbers.sort((one, other) => one.textContent.length - other.textContent.length);
  const kept = [];
  for (const [label, box] of numbers.map((one) => [one, one.getBoundingClientRect()])) {
    if (kept.some(({ left, right }) => box.left < right + GAP && left < box.right + GAP)) label.style.display = "none";
    else kept.push(box);
  }
}
