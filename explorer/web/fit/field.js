// Drawing a grid of scores over two predictors: as a wash of colour, and as the line where it crosses a level.

import { scores, sigmoid } from "../shared/curve.js";

const [WIDE, TALL] = [144, 88];
const sheet = Object.assign(document.createElement("canvas"), { width: WIDE, height: TALL });

/** The score at each node, row by row. @param {Py.Grid} grid */
export function gridScores({ basis, blends }, weights) {
  const anchored = scores(basis, weights);
  if (!blends) return anchored;
  const [across, up] = blends;
  const rows = up.map((_, j) => scores(across, anchored.subarray(j * across.length, (j + 1) * across.length)));
  const all = new Float64Array(across[0].length * up[0].length);
  for (let node = 0; node < up[0].length; node++) {
    const shares = up.map((blend) => blend[node]);
    all.set(scores(rows, shares), node * across[0].length);
  }
  return all;
}

/** For each of `count` even places from `from` to `to`: the node before it, and how far on to the next. */
function between(nodes, from, to, count) {
  return Array.from({ length: count }, (_, i) => {
    const place = from + ((i + 0.5) / count) * (to - from);
    const before = Math.min(
      nodes.length - 2,
      Math.max(
        0,
        nodes.findLastIndex((node) => node <= place),
      ),
    );
    return [before, (place - nodes[before]) / (nodes[before + 1] - nodes[before] || 1)];
  });
}

export function paintField(context, chart, nodes, grid) {
  const [xs, ys] = nodes;
  const [[x0, x1], [y0, y1]] = chart.limits;
  const columns = between(xs, x0, x1, WIDE);
  const [event, other] = [chart.theme.rgb("event"), chart.theme.rgb("other")];
  const image = new ImageData(WIDE, TALL);
  const pixels = image.data;
  let at = 0;
  for (const [j, v] of between(ys, y1, y0, TALL)) {
    const row = xs.map((_, i) => grid[j * xs.length + i] * (1 - v) + grid[(j + 1) * xs.length + i] * v);
    for (const [i, u] of columns) {
      const p = sigmoid(row[i] * (1 - u) + row[i + 1] * u);
      const rgb = p >= 0.5 ? event : other;
      pixels[at++] = rgb[0];
      pixels[at++] = rgb[1];
      pixels[at++] = rgb[2];
      pixels[at++] = 105 * Math.abs(p - 0.5);
    }
  }
  sheet.getContext("2d").putImageData(image, 0, 0);
  const { left, top, right, bottom } = chart.box;
  context.drawImage(sheet, left, top, right - left, bottom - top);
}

/** The level line as {x, y} with nulls between its pieces (marching squares, joined where cells touch). */
export function levelLine(nodes, grid, level) {
  const [xs, ys] = nodes;
  const height = (i, j) => grid[j * xs.length + i] - level;
  function crossing(i, j, k, l) {
    const [from, to] = [height(i, j), height(k, l)];
    if (from >= 0 === to >= 0) return null;
    const share = from / (from - to);
    return { edge: [i, j, k, l].join(), x: xs[i] + share * (xs[k] - xs[i]), y: ys[j] + share * (ys[l] - ys[j]) };
  }
  const neighbours = new Map();
  const link = (a, b) => neighbours.set(a.edge, { ...a, next: [...(neighbours.get(a.edge)?.next ?? []), b.edge] });
  for (let j = 0; j < ys.length - 1; j++) {
    for (let i = 0; i < xs.length - 1; i++) {
      const above = height(i, j) >= 0;
      if (above === height(i + 1, j) >= 0 && above === height(i, j + 1) >= 0 && above === height(i + 1, j + 1) >= 0) continue;
      const sides = [
        crossing(i, j, i + 1, j),
        crossing(i + 1, j, i + 1, j + 1),
        crossing(i, j + 1, i + 1, j + 1),
        crossing(i, j, i, j + 1),
      ];
      const cut = sides.filter(Boolean);
      for (let n = 0; n < cut.length; n++) link(cut[n], cut[n ^ 1]);
    }
  }
  const line = { x: [], y: [] };
  const visited = new Set();
  const endsFirst = [...neighbours.values()].sort((a, b) => a.next.length - b.next.length);
  for (const first of endsFirst) {
    if (visited.has(first.edge)) continue;
    const piece = [];
    for (let here = first; here; here = neighbours.get(here.next.find((edge) => !visited.has(edge)))) {
      visited.add(here.edge);
      piece.push(here);
    }
    if (first.next.length > 1) piece.push(first);
    line.x.push(...piece.map((point) => point.x), null);
    line.y.push(...piece.map((point) => point.y), null);
  }
  return line;
}
