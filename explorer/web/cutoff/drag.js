// Dragging the cutoff on a picture.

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
