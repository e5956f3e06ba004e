// What is on show at the player's position: a frame at rest with its own trial, or the next step's under way.

/** The share of a trial in which its candidates appear. For the rest of it, the winner is marked. */
const APPEARING = 0.65;

/** @param {Py.FramePayload[]} frames @param {{index: number, trial: number | null, blend: number}} player */
export function momentOf(frames, { index, trial: share, blend }) {
  const [frame, next = frame] = frames.slice(index);
  const resting = share === null;
  const { trial, costs } = resting ? frame : next;
  const candidates = trial?.rows.slice(1) ?? [];
  const decided = resting || share > APPEARING;
  const tried = decided ? candidates : candidates.slice(0, Math.ceil((share / APPEARING) * candidates.length));
  const between = (from, to) => (blend ? from.map((value, i) => value + blend * (to[i] - value)) : from);
  return {
    key: [index, resting, decided, tried.length].join(),
    index,
    frame,
    resting,
    trial,
    focus: costs?.focus,
    tried,
    decided,
    moving: blend > 0,
    weights: between(frame.weights, next.weights),
    heights: frame.costs && between(frame.costs.heights, next.costs.heights),
  };
}
