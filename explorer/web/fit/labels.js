// Names on the picture: a tag on each candidate's curve, and one beside the point that the sentence is about.

import { el, setText } from "../shared/dom.js";

export class Labels {
  constructor(chart) {
    this.chart = chart;
    this.curves = el("div");
    this.focus = el("span.tag.focus", { hidden: true });
    // The list beside the picture, and the sentence, say the same to a screen reader.
    chart.node.append(el("div.tags", { "aria-hidden": "true" }, this.curves, this.focus));
    this.labels = [];
  }

  /** Each is {line, name, text, look, hidden}. One that is `hidden` keeps its place, so that none moves when it appears. */
  set(labels) {
    this.labels = labels;
    this.focus.hidden = true;
    this.place();
  }

  /** Each tag goes where its own curve is furthest from the others, clear of the points and of earlier tags. */
  place() {
    const { chart, labels } = this;
    if (!chart.laidOut) return this.curves.replaceChildren();
    const { box, scale } = chart;
    const flat = chart.figure.layout.yaxis.tickvals?.at(-1) === 1;
    const [top, bottom] = flat ? [chart.pixelY(0.86), chart.pixelY(0.1)] : [box.top + 12 * scale, box.bottom - 12 * scale];
    const lines = labels.map(({ line }) => line.x.flatMap((x, i) => (x === null ? [] : [[chart.pixelX(x), chart.pixelY(line.y[i])]])));
    const narrow = box.right - box.left < 420 * scale;
    const taken = [];
    const tags = labels.flatMap(({ name, text, look, hidden }, i) => {
      const words = narrow ? "" : text;
      const [half, tall] = [(7 + 3.6 * (name.length + words.length)) * scale, 21 * scale];
      const others = lines.filter((_, j) => j !== i).flat();
      const room = ([x, y]) => Math.min(60, ...others.map(([u, v]) => Math.hypot(x - u, y - v)));
      const fits = ([x, y]) => x - half > box.left && x + half < box.right && y > top && y < bottom;
      const free = ([x, y]) => taken.every(([u, v, other]) => Math.abs(x - u) > half + other || Math.abs(y - v) > tall);
      const spots = lines[i].filter((spot) => fits(spot) && free(spot));
      if (!spots.length) return [];
      const rooms = spots.map(room);
      const [x, y] = spots[rooms.indexOf(Math.max(...rooms))];
      taken.push([x, y, half]);
      const tag = el(`span.tag${look ? `.${look}` : ""}`, { hidden }, el("b", {}, name), words && ` ${words}`);
      Object.assign(tag.style, { left: `${x}px`, top: `${y}px` });
      return [tag];
    });
    this.curves.replaceChildren(...tags);
  }

  /** {x, y, text, event} in pixels, or nothing. The tag stands on the side away from the stem. */
  point(spot) {
    const { box, scale } = this.chart;
    this.focus.hidden = !spot;
    if (!spot) return;
    setText(this.focus, spot.text);
    const half = (7 + 3.4 * spot.text.length) * scale;
    const left = Math.min(box.right - half, Math.max(box.left + half, spot.x));
    this.focus.classList.toggle("le-other", !spot.event);
    Object.assign(this.focus.style, { left: `${left}px`, top: `${spot.y + (spot.event ? 22 : -22) * scale}px` });
  }
}
