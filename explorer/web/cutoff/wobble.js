// The rule's cutoff over resamples: each one falls onto the main picture, and they pile up.

import { button, clamp, el, reducedMotion, setText } from "../shared/dom.js";

// The first few fall one by one, and the rest ever faster. Those that Python sends late are spread until it is next asked.
const PILING_MS = 2400;
const FALL_MS = 380;
const LATE_MS = 400;
// In pixels: the strips at the top and bottom that name the four outcomes.
const NAMES = 26;

export class Wobble {
  /** @param {Send<Py.WobbleMessage>} [send] */
  constructor(repaint, send) {
    this.repaint = repaint;
    this.send = send;
    const title = "Draw the cases again at random, and see how far the rule’s cutoff moves";
    this.button = button("Resample", () => this.toggle(), { title });
    this.button.classList.add("le-resample");
    this.finding = el("p.small.finding", { role: "status" });
    this.caveat = el("p.small.muted");
    this.progress = el("progress", { "aria-label": "Resamples" });
    this.label = el("p.small.muted");
    this.doing = el("div.doing", {}, this.label, this.progress);
    this.words = el("div.wobble", { "data-testid": "wobble" }, this.finding, this.caveat, this.doing);
    /** When each resample lands. */
    this.landings = [];
  }

  get pending() {
    return Boolean(this.pile && !this.pile.end);
  }

  toggle() {
    this.on = !this.on;
    this.landings = [];
    this.send?.({ wobble: this.on });
    this.schedule();
    this.step();
  }

  /** @param {Py.CutoffPayload} payload */
  update({ wobble }, settled) {
    const [opening, before] = [this.on === undefined, this.pile?.columns ?? []];
    this.pile = wobble;
    this.button.hidden = !this.send && !wobble;
    if (settled) this.on = Boolean(wobble);
    if (!wobble || before.some((column, i) => column !== wobble.columns[i])) this.landings = [];
    // A page that opens on a finished pile does not play it again.
    if (opening && wobble?.end) this.landings = wobble.columns.map(() => 0);
    this.schedule();
    this.render();
  }

  schedule() {
    if (!this.on || !this.pile) return;
    const { columns, repeats } = this.pile;
    const [now, known] = [performance.now(), this.landings.length];
    if (!known) this.began = now;
    for (let i = known; i < columns.length; i++) {
      const late = now + (LATE_MS * (i - known)) / (columns.length - known);
      this.landings.push(reducedMotion() ? 0 : FALL_MS + Math.max(late, this.began + PILING_MS * Math.cbrt(i / repeats)));
    }
  }

  step() {
    this.render();
    this.repaint();
  }

  render() {
    const { on, pile, landings } = this;
    this.now = performance.now();
    this.landed = landings.findLastIndex((time) => time <= this.now) + 1;
    this.end = pile && this.landed === pile.repeats ? pile.end : null;
    this.button.setAttribute("aria-pressed", String(Boolean(on)));
    this.words.hidden = !on;
    this.words.classList.toggle("le-piling", !this.end);
    this.doing.hidden = Boolean(this.end);
    setText(this.label, pile?.doing ?? "");
    setText(this.finding, pile?.end?.finding ?? "");
    setText(this.caveat, pile?.end ? `${pile.end.key} ${pile.end.caveat}` : "");
    Object.assign(this.progress, { max: pile?.repeats ?? 1, value: this.landed });
    cancelAnimationFrame(this.frame);
    if (this.landed < landings.length) this.frame = requestAnimationFrame(() => this.step());
  }

  /** `cursor` is the cutoff's pixel, which labels keep clear of. */
  paint(context, chart, cursor) {
    if (!this.on || !this.pile) return;
    const { pile, end, landed, landings, now } = this;
    const { theme, scale, box } = chart;
    const [roof, floor] = [box.top + NAMES * scale, chart.pixelY(0)];
    context.fillStyle = theme.color("@paper/0.55");
    context.fillRect(0, 0, chart.width, chart.height);

    const walls = pile.edges.map((edge) => chart.pixelX(edge));
    const each = (floor - roof) / pile.tallest;
    const heights = walls.slice(1).map(() => 0);
    for (const column of pile.columns.slice(0, landed)) heights[column] += each;
    const [low, high] = end?.chosen.places ?? [-Infinity, Infinity];
    heights.forEach((height, i) => {
      context.fillStyle = theme.color(pile.edges[i + 1] >= low && pile.edges[i] <= high ? "@accent/0.8" : "@accent/0.4");
      if (height) context.fillRect(walls[i], floor, 0.85 * (walls[i + 1] - walls[i]), -Math.max(height, 2 * scale));
    });

    context.fillStyle = theme.color("@accent");
    context.beginPath();
    for (let i = landed; landings[i] - now < FALL_MS; i++) {
      const [column, fallen] = [pile.columns[i], (1 - (landings[i] - now) / FALL_MS) ** 2];
      const [x, y] = [0.575 * walls[column] + 0.425 * walls[column + 1], roof + fallen * (floor - heights[column] - roof)];
      context.moveTo(x, y);
      context.arc(x, y, 2.6 * scale, 0, 2 * Math.PI);
    }
    context.fill();
    if (!end) return;
    const apart = clamp((floor - roof) / 2.6, 16 * scale, 22 * scale);
    paintBracket(context, chart, end.chosen, floor + apart, "@accent", cursor);
    if (end.good) paintBracket(context, chart, end.good, floor + 2 * apart, "@good", cursor);
  }

  destroy() {
    cancelAnimationFrame(this.frame);
  }
}

/** A range, with the longest of its labels that fits beside it, or else the shortest over it. */
function paintBracket(context, chart, { places, labels }, y, color, cursor) {
  const { theme, scale, box } = chart;
  const [left, right] = places.map((place) => chart.pixelX(place));
  Object.assign(context, { fillStyle: theme.color(color), font: `600 ${13 * scale}px ${theme.font}`, textAlign: "left" });
  context.fillRect(left, y - 1.25 * scale, right - left, 2.5 * scale);
  for (const x of [left, right]) context.fillRect(x - scale, y - 5 * scale, 2 * scale, 10 * scale);

  const gap = 8 * scale;
  const before = left - gap - (cursor < left ? Math.max(box.left, cursor) : box.left);
  const after = (cursor > right ? Math.min(box.right, cursor) : box.right) - right - gap;
  const label = labels.find((one) => context.measureText(one).width < Math.max(before, after)) ?? labels.at(-1);
  const { width } = context.measureText(label);
  const x = clamp(after >= before ? right + gap : left - gap - width, box.left + gap / 4, box.right - width - gap / 4);
  context.fillStyle = theme.color("@paper/0.9");
  context.fillRect(x - gap / 4, y - gap, width + gap / 2, 2 * gap);
  context.fillStyle = theme.color(color);
  context.fillText(label, x, y + 4.5 * scale);
}
