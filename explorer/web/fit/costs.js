// The strip under the points: a bar for what each one costs, and a pale one where it stood before.

const CAPTIONS = [
  "What each point costs: less chance, taller bar. They add up to minus the log-likelihood",
  "What each point costs: less chance, taller bar",
  "What each point costs",
];

/** Places moved as little as it takes to lie `gap` apart, so that no bar hides another. */
function apart(places, gap) {
  const runs = [];
  for (const i of [...places.keys()].sort((a, b) => places[a] - places[b])) {
    let run = { members: [i], left: places[i] };
    while (runs.length && runs.at(-1).left + runs.at(-1).members.length * gap > run.left) {
      const members = [...runs.pop().members, ...run.members];
      run = { members, left: members.reduce((sum, j, n) => sum + places[j] - n * gap, 0) / members.length };
    }
    runs.push(run);
  }
  const moved = [...places];
  for (const { members, left } of runs) members.forEach((j, n) => (moved[j] = left + n * gap));
  return moved;
}

/** Takes the payload, a moment (see moment.js), the points' pixels, and the point that is lit. */
export function paintCosts(context, chart, payload, { frame, heights, moving }, places, lit) {
  const { strip, dots, frames } = /** @type {Py.FitPayload} */ (payload);
  const { theme, scale, box } = chart;
  const [floor, top] = strip.map((y) => chart.pixelY(y));
  const line = 14 * scale;
  const tallest = floor - top - 2.2 * line;
  const width = Math.max(1, Math.round(Math.min(13 * scale, (0.3 * (box.right - box.left)) / places.length)));
  const xs = frame.costs.texts ? apart(places, width + 1) : places;
  /** @returns {[number, number, number, number]} */
  const bar = (i, height, wide = width) => [Math.round(xs[i] - wide / 2), floor, wide, -Math.max(1, (tallest * height) / 100)];
  const color = (i, opacity) => theme.color(`@${dots.events[i] ? "event" : "other"}/${opacity}`);

  context.fillStyle = theme.color("@ink/0.045");
  context.fillRect(box.left, top, box.right - box.left, floor - top);
  const { texts, against } = frame.costs;
  const before = moving ? texts && frame.costs.heights : frames[against]?.costs.heights;
  before?.forEach((height, i) => {
    context.fillStyle = color(i, 0.22);
    context.fillRect(...bar(i, height, width + 2 * Math.round(width / 4)));
  });
  for (const side of [0, 1]) {
    context.fillStyle = theme.color(`@${side ? "event" : "other"}/0.9`);
    heights.forEach((height, i) => dots.events[i] === side && context.fillRect(...bar(i, height)));
  }
  if (lit !== null) {
    context.fillStyle = color(lit, 0.25);
    context.fillRect(xs[lit] - width, top, 2 * width, floor - top);
  }

  Object.assign(context, { font: `${12.5 * scale}px ${theme.font}`, textAlign: "left", fillStyle: theme.color("@muted") });
  const pale = against === undefined ? "" : `. Pale: ${frame.reported ? "first guess" : "before"}`;
  const caption = CAPTIONS.map((text) => text + pale).find((text) => context.measureText(text).width < box.right - box.left - line);
  context.fillText(caption ?? CAPTIONS[1], box.left + line / 2, top + line);
  if (!texts || moving) return;
  // Where two numbers would touch, the one that the story names is written, or else the greater.
  Object.assign(context, { textAlign: "center", fillStyle: theme.color("@ink") });
  const rank = (i) => (i === frame.costs.focus?.[0] ? 101 : heights[i]);
  const written = [];
  for (const i of [...xs.keys()].sort((a, b) => rank(b) - rank(a))) {
    const half = context.measureText(texts[i]).width / 2 + 1;
    if (!texts[i] || written.some(([x, other]) => Math.abs(x - xs[i]) < half + other)) continue;
    written.push([xs[i], half]);
    context.fillText(texts[i], xs[i], floor + bar(i, heights[i])[3] - 3 * scale);
  }
}
