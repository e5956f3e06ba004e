// Python chooses ticks without knowing how wide the chart will be.

const GAP = 4;

/** Hide each number along the x axis that would touch another. The shortest, which are the roundest, stay. */
export function thinTicks(plot) {
  const upright = [...plot.querySelectorAll(".xtick text")].filter((label) => !/rotate\((?!0[,)])/.test(label.getAttribute("transform")));
  const numbers = upright.filter((label) => /^[^\p{L}]+$/u.test(label.textContent));
  numbers.sort((one, other) => one.textContent.length - other.textContent.length);
  const kept = [];
  for (const [label, box] of numbers.map((one) => [one, one.getBoundingClientRect()])) {
    if (kept.some(({ left, right }) => box.left < right + GAP && left < box.right + GAP)) label.style.display = "none";
    else kept.push(box);
  }
}
