// A point on a chart that is moved by mouse, touch or arrow keys.

import { clamp, el } from "./dom.js";

const HOW = "drag, or use the arrow keys";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** `onmove([x, y])` gets data coordinates inside the axes, and should call `place` with those it accepts. */
export function handle(chart, label, onmove) {
  const node = el("button.handle", { type: "button", "aria-label": `${label}: ${HOW}` }, el("span", {}, label));
  let pixel = [0, 0];
  function moveTo(px, py) {
    const { left, top, right, bottom } = chart.box;
    const { x, y } = chart.at(clamp(px, left, right), clamp(py, top, bottom));
    onmove([x, y]);
  }
  chart.onDrag({ move: ({ px, py }) => moveTo(px, py) }, node);
  node.addEventListener("keydown", (event) => {
    const [dx, dy] = ARROWS[event.key] ?? [];
    if (dx === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    const stride = event.shiftKey ? 30 : 6;
    moveTo(pixel[0] + dx * stride, pixel[1] + dy * stride);
  });
  chart.node.append(node);
  function place([x, y]) {
    if (!chart.laidOut) return;
    const { left, top, right, bottom } = chart.box;
    pixel = [clamp(chart.pixelX(x), left, right), clamp(chart.pixelY(y), top, bottom)];
    node.style.translate = `${pixel[0]}px ${pixel[1]}px`;
  }
  /** Write a value under the handle in place of its label. */
  function show(text) {
    node.firstChild.textContent = text;
    node.setAttribute("aria-label", `${label}: ${HOW}. Now ${text}`);
  }

  return { node, place, show };
}
