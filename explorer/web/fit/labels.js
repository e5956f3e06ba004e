// Names on the picture: a tag on each candidate's curve, and one beside the point that the sentence is about.

import { clamp, el } from "../shared/dom.js";

export class Labels {
  /** `focus()` gives the point's tag as {x, y, text, event, hidden} in pixels, if there is one. */
  constructor(chart, focus) {
    this.chart = chart;
    this.focus = focus;
    this.labels = [];
    // The list beside the picture, and the sentence, say the same to a screen reader.
    this.node = chart.node.appendChild(el("div.tags", { "aria-hidden": "true" }));
  }

  /** Each is {line, name, text, look, hidden}. One that is `hidden` keeps its place, so that none moves when it appears. */
  set(labels) {
    this.labels = labels;
    this.place();
  }

  place() {
    function node({ at: [x, y], look, hidden, name, words }) {
      const tag = el(`span.tag${look ? `.${look}` : ""}`, { hidden }, name && el("b", {}, name), name && words && " ", words);
      Object.assign(tag.style, { left: `${x}px`, top: `${y}px` });
      return tag;
    }
    this.node.replaceChildren(...(this.chart.laidOut ? this.tags().map(node) : []));
  }

  /** On a saved picture, they are part of its layer. */
  paint(context) {
    const { theme } = this.chart;
    Object.assign(context, { font: `12px ${theme.font}`, textAlign: "center" });
    for (const { at, half, name, words } of this.tags().filter(({ hidden }) => !hidden)) {
      context.fillStyle = theme.color("@paper/0.9");
      context.fillRect(at[0] - half, at[1] - 9, 2 * half, 18);
      context.fillStyle = theme.color("@ink");
      context.fillText(`${name} ${words}`.trim(), at[0], at[1] + 4);
    }
  }

  /** Each goes where its own curve is furthest from the others, clear of the points and of earlier tags. */
  tags() {
    const { chart, labels } = this;
    const { box, scale } = chart;
    const flat = chart.figure.layout.yaxis.tickvals?.at(-1) === 1;
    const [top, bottom] = flat ? [chart.pixelY(0.86), chart.pixelY(0.1)] : [box.top + 12 * scale, box.bottom - 12 * scale];
    const lines = labels.map(({ line }) => line.x.flatMap((x, i) => (x === null ? [] : [[chart.pixelX(x), chart.pixelY(line.y[i])]])));
    const narrow = box.right - box.left < 420 * scale;
    const taken = [];
    function tagAt(at, half, look, hidden, name, words) {
      taken.push([...at, half]);
      return { at, half, look, hidden, name, words };
    }
    const pointTag = ({ x, y, text, event, hidden }) => {
      const half = (7 + 3.4 * text.length) * scale;
      return tagAt([clamp(x, box.left + half, box.right - half), y], half, event ? "event" : "other", hidden, "", text);
    };
    const first = [this.focus()].filter(Boolean).map(pointTag);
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
      return [tagAt(spots[rooms.indexOf(Math.max(...rooms))], half, look, hidden, name, words)];
    });
    return [...first, ...tags];
  }
}
