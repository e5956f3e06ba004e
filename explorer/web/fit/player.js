// Play, pause, step and scrub. `position` is a frame's index, or a fraction while moving between two.

import { button, clamp, dropdown, el, icon, reducedMotion } from "../shared/dom.js";

const ICONS = {
  Back: "M11.5 1.5 13 3 8 8l5 5-1.5 1.5L5 8z",
  Play: "M3 1.5v13L14 8z",
  Pause: "M3 2h4v12H3zM9 2h4v12H9z",
  Forward: "M4.5 1.5 3 3l5 5-5 5 1.5 1.5L11 8z",
};
const SPEEDS = [0.5, 1, 2, 4].map((value) => [value, `${value}×`]);
const WHOLE_MS = 18000;
const LONGEST_STEP_MS = 3400;
const NUDGE_MS = 260;
// A step rests, so that its sentence can be read; the candidates appear; and the curve moves to the winner.
const [REST, TRIED] = [0.42, 0.8];

export class Player {
  constructor(onchange) {
    this.onchange = onchange;
    this.last = this.position = this.target = 0;
    this.speed = 1;
    this.playing = false;
    const jump = (name, action) => button(icon(ICONS[name]), action, { "aria-label": name, title: name });
    this.toggle = el("button.button.primary.play", { type: "button", onclick: () => this.playOrPause() });
    this.range = el("input", { type: "range", min: 0, step: 1, "aria-label": "Step" });
    this.range.addEventListener("input", () => this.seek(Number(this.range.value)));
    const speed = dropdown("Speed", (value) => (this.speed = Number(value)));
    speed.fill(SPEEDS, 1);
    this.node = el("div.player", {}, this.toggle, el("span.label", {}, "Step"), this.range);
    this.node.addEventListener("keydown", (event) => this.key(event));
    const nudges = el(
      "div.choice",
      {},
      jump("Back", () => this.nudge(-1)),
      jump("Forward", () => this.nudge(1)),
    );
    /** The controls that wait until they are asked for. */
    this.more = el("div.row", {}, speed.node, nudges);
  }

  /** The frame whose numbers are shown: the last one reached. */
  get index() {
    return Math.floor(this.position);
  }

  /** How much of the next step's trial is on show, from 0 to 1; null while the frame is at rest. */
  get trial() {
    const share = (this.position - this.index - REST) / (TRIED - REST);
    return share > 0 && !reducedMotion() ? Math.min(1, share) : null;
  }

  /** How far the drawing has moved on from that frame, eased. */
  get blend() {
    if (reducedMotion()) return 0;
    const share = clamp((this.position - this.index - TRIED) / (1 - TRIED), 0, 1);
    return share * share * (3 - 2 * share);
  }

  load(frames, position) {
    this.range.max = this.last = Math.max(0, frames - 1);
    this.toggle.disabled = this.range.disabled = frames < 2;
    this.stop(clamp(position, 0, this.last));
  }

  stop(position) {
    cancelAnimationFrame(this.request);
    this.position = this.target = position;
    this.playing = false;
    this.sync();
  }

  seek(index) {
    this.stop(index);
    this.onchange();
  }

  /** `haste` multiplies the speed. */
  playOrPause(haste = 1) {
    if (this.playing) return this.seek(this.index);
    // What is on show has been read already, but a start that is come back to has not.
    this.position = this.index === this.last ? 0 : Math.max(this.position, this.index + REST);
    this.playing = this.last > 0;
    this.glide(this.last, () => Math.min(LONGEST_STEP_MS, WHOLE_MS / this.last) / (this.speed * haste));
  }

  nudge(by) {
    const target = clamp((this.playing ? this.index : this.target) + by, 0, this.last);
    this.playing = false;
    if (reducedMotion()) this.seek(target);
    else this.glide(target, () => NUDGE_MS / Math.max(1, Math.abs(target - this.position)));
  }

  glide(target, msPerStep) {
    cancelAnimationFrame(this.request);
    this.target = target;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      const stride = Math.min(now - before, 100) / msPerStep();
      before = now;
      if (Math.abs(target - this.position) <= stride) return this.seek(target);
      this.position += Math.sign(target - this.position) * stride;
      this.request = requestAnimationFrame(tick);
      this.sync();
      this.onchange();
    };
    tick();
  }

  key(event) {
    const onRange = event.target === this.range;
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === " " && onRange) this.playOrPause();
    else if (by && event.target.tagName === "BUTTON") this.nudge(by);
    else return;
    event.preventDefault();
  }

  sync() {
    this.range.value = this.index;
    const name = this.playing ? "Pause" : "Play";
    if (this.toggle.textContent !== name) this.toggle.replaceChildren(icon(ICONS[name]), name);
  }
}
