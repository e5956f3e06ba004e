// A slider’s value on a picture, such as the cutoff: dragging it, and its line and knob.

// In pixels: how near a finger must land to take hold of it, and how far sideways it must go from elsewhere.
const REACH = 32;
const SIDEWAYS = 8;

/** `distance(stop, spot)` is how many pixels a stop is drawn from the pointer, or NaN where it is not drawn. */
export function dragSlider(chart, slider, distance) {
  function move(spot) {
    const gaps = slider.values.map((_, stop) => distance(stop, spot));
    const least = Math.min(...gaps.filter((gap) => gap >= 0));
    // Several stops can share a place. The middle one is furthest from the cases on either side.
    const nearest = gaps.flatMap((gap, stop) => (gap === least ? [stop] : []));
    slider.moveTo(nearest[nearest.length >> 1]);
  }
  chart.surface.classList.add("le-draggable");
  const isNear = (spot) => distance(slider.index, spot) < REACH * chart.scale;
  // A finger on the line never scrolls the page. One elsewhere may be about to, so it moves nothing until it taps or goes sideways.
  let landed = null;
  const hold = (event) => chart.laidOut && isNear(chart.pointer(event.touches[0])) && event.preventDefault();
  chart.surface.addEventListener("touchstart", hold, { passive: false });
  chart.surface.addEventListener("pointerup", () => landed && move(landed));
  chart.onDrag({
    start(spot) {
      if (!spot.inside && !(spot.touch && isNear(spot))) return false;
      landed = spot.touch && !isNear(spot) ? spot : null;
      if (!spot.touch) move(spot);
    },
    move(spot) {
      if (landed && Math.abs(spot.px - landed.px) < Math.max(SIDEWAYS, Math.abs(spot.py - landed.py))) return;
      landed = null;
      move(spot);
    },
    end() {
      landed = null;
      if (slider.held) slider.commit();
    },
  });
}

export function paintUpright(context, { theme, height, scale }, px, width) {
  context.fillStyle = theme.color("@accent");
  context.fillRect(px - (width * scale) / 2, 0, width * scale, height);
}

export function paintKnob(context, { theme, scale }, px, py, radius, fill, edge) {
  Object.assign(context, { fillStyle: theme.color(fill), strokeStyle: theme.color(edge), lineWidth: (radius * scale) / 2.8 });
  context.beginPath();
  context.arc(px, py, radius * scale, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
}
