// The cutoff on a picture: dragging it, and its line and knob.

/** `distance(stop, spot)` is how far a stop is drawn from the pointer, or NaN where it is not drawn. */
export function dragCutoff(chart, slider, distance) {
  function move(spot) {
    const gaps = slider.values.map((_, stop) => distance(stop, spot));
    const least = Math.min(...gaps.filter((gap) => gap >= 0));
    // Several stops can share a place. The middle one is furthest from the cases on either side.
    const nearest = gaps.flatMap((gap, stop) => (gap === least ? [stop] : []));
    slider.moveTo(nearest[nearest.length >> 1]);
  }
  chart.surface.classList.add("le-draggable");
  chart.onDrag({ start: (spot) => spot.inside && move(spot), move, end: () => slider.commit() });
}

export function paintUpright(context, { theme, height }, px, width) {
  context.fillStyle = theme.color("@accent");
  context.fillRect(px - width / 2, 0, width, height);
}

export function paintKnob(context, { theme }, px, py, radius, fill, edge) {
  Object.assign(context, { fillStyle: theme.color(fill), strokeStyle: theme.color(edge), lineWidth: radius / 2.8 });
  context.beginPath();
  context.arc(px, py, radius, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
}
