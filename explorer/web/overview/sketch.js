// The event's share along a column, as large as a word. Hundreds of Plotly charts would take seconds.

const [WIDTH, HEIGHT, PAD] = [72, 26, 2];

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

/** @param {Py.Sketch} sketch */
export function sketch({ bars, heights, thin, level, words }) {
  const y = (height) => HEIGHT - PAD - height * (HEIGHT - 2 * PAD);
  const slot = (WIDTH - 2 * PAD) / (bars ? heights.length : heights.length - 1);
  const width = Math.min(14, 0.7 * slot);
  const bar = (height, i) => `M${PAD + (i + 0.5) * slot - width / 2} ${y(0) + 0.5}V${y(height)}h${width}V${y(0) + 0.5}Z`;
  const some = (hollow) => heights.map((height, i) => (thin[i] === hollow ? bar(height, i) : "")).join("");
  const line = `M${heights.map((height, i) => `${PAD + i * slot} ${y(height)}`).join("L")}`;
  const marks = bars
    ? [shape("path", { class: "le-sketch-bars", d: some(false) }), shape("path", { class: "le-sketch-thin", d: some(true) })]
    : [shape("path", { class: "le-sketch-area", d: `${line}V${y(0)}H${PAD}Z` }), shape("path", { class: "le-sketch-line", d: line })];
  const overall = shape("path", { class: "le-sketch-level", d: `M0 ${y(level)}H${WIDTH}` });
  return shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" }, shape("title", {}, words), ...marks, overall);
}
