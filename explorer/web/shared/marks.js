// The classes' markers on a canvas: a circle for the event and a diamond for the other.

import { VectorContext } from "./vector.js";

// biome-ignore format: one shape
const CORNERS = [[0, -1], [1, 0], [0, 1], [-1, 0]];
const stamps = new Map();

function trace(context, [shape, fill, edge], radius, px = 0, py = 0) {
  context.beginPath();
  if (shape === "diamond") {
    for (const [x, y] of CORNERS) context.lineTo(px + 1.22 * radius * x, py + 1.22 * radius * y);
    context.closePath();
  } else context.arc(px, py, radius, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle: fill, strokeStyle: edge, lineWidth: shape === "ring" && radius > 6 ? 1.5 : 0.8 });
  context.fill();
  context.stroke();
}

function stamp(look, radius, scale) {
  const key = [look, radius, scale].join();
  if (!stamps.has(key)) {
    const half = Math.ceil(1.25 * radius + 2);
    const image = document.createElement("canvas");
    image.width = image.height = Math.round(2 * half * scale);
    const context = image.getContext("2d");
    context.setTransform(scale, 0, 0, scale, image.width / 2, image.height / 2);
    trace(context, look, radius);
    stamps.set(key, image);
  }
  return stamps.get(key);
}

/**
 * mark(shape, px, py, radius), where shape is "event", "other", "plain" or "ring".
 * Stamping a ready image on whole pixels is several times quicker than filling thousands of paths.
 */
export function marker(context, theme, opacity = 1) {
  const scale = devicePixelRatio;
  const looks = {
    event: ["circle", theme.color(`@event/${opacity}`), theme.color("@paper/0.7")],
    other: ["diamond", theme.color(`@other/${opacity}`), theme.color("@paper/0.7")],
    plain: ["circle", theme.color(`@muted/${0.7 * opacity}`), theme.color("@paper/0")],
    ring: ["ring", theme.color("@ink/0"), theme.color(`@ink/${opacity ** 3}`)],
  };
  if (context instanceof VectorContext) {
    return (shape, px, py, radius) => {
      context.save();
      trace(context, looks[shape], radius, px, py);
      context.restore();
    };
  }
  const ready = { event: [], other: [], plain: [], ring: [] };
  return (shape, px, py, radius) => {
    const size = Math.round(2 * radius);
    const image = (ready[shape][size] ??= stamp(looks[shape], size / 2, scale));
    const [left, top] = [Math.round(px * scale - image.width / 2), Math.round(py * scale - image.height / 2)];
    context.drawImage(image, left / scale, top / scale, image.width / scale, image.height / scale);
  };
}

/**
 * The look that suits this many points: {opacity, plain} and radius(i), which grows with a point's `sizes`.
 * @param {Py.Markers} markers @param scale the chart's
 */
export function crowding({ events, sizes }, scale = 1) {
  const [small, opacity] = events.length <= 40 ? [7, 1] : events.length <= 400 ? [4.5, 0.85] : [3, 0.7];
  const plain = small * scale;
  return { opacity, plain, radius: (i) => (sizes ? Math.max(2.5, 2 * plain * sizes[i]) : plain) };
}

/** @param {Py.Markers} dots at pixels `xs`, `ys` */
export function paintMarkers(context, theme, dots, [xs, ys]) {
  const { opacity, radius } = crowding(dots, theme.scale);
  const mark = marker(context, theme, opacity);
  // Interleaved, so that neither class always covers the other.
  for (let n = 0; n < xs.length; n++) {
    const i = (n * 2003) % xs.length;
    mark(dots.plain ? "plain" : dots.events[i] ? "event" : "other", xs[i], ys[i], radius(i));
  }
}
