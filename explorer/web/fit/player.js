// Play, pause, step and scrub. `position` is a frame's index, or a fraction while moving between two.

import { button, clamp, dropdown, el, icon, reducedMotion } from "../shared/dom.js";

const ICONS = {
  First: "M2 2h2v12H2zM14 2v12L5 8z",
  Back: "M11.5 1.5 13 3 8 8l5 5-1.5 1.5L5 8z",
  Play: "M3 1.5v13L14 8z",
  Pause: "M3 2h4v12H3zM9 2h4v12H9z",
  Forward: "M4.5 1.5 3 3l5 5-5 5 1.5 1.5L11 8z",
  Last: "M12 2h2v12h-2zM2 2v12l9-6z",
};
const SPEEDS = [0.5, 1, 2, 4].map((value) => [value, `${value}×`]);
const WHOLE_MS = 15000;
const LONGEST_STEP_MS = 1400;
const NUDGE_MS = 260;
// The share of each step spent at rest, so that its sentence can be read.
const REST = 0.35;

export class Player {
  constructor(onchange) {
    this.onchange = onchange;
    this.last = this.position = this.target = 0;
    this.speed = 1;
    this.playing = false;
    const jump = (name, action) => button(icon(ICONS[name]), action, { "aria-label": name, title: name });
    this.backward = [jump("First", () => this.seek(0)), jump("Back", () => this.nudge(-1))];
    this.forward = [jump("Forward", () => this.nudge(1)), jump("Last", () => this.seek(this.last))];
    this.toggle = el("button.button.primary.play", { type: "button", onclick: () => this.playOrPause() });
    this.range = el("input", { type: "range", min: 0, step: 1, "aria-label": "Step" });
    this.range.addEventListener("input", () => this.seek(Number(this.range.value)));
    const speed = dropdown("Speed", (value) => (this.speed = Number(value)));
    speed.fill(SPEEDS, 1);
    const buttons = el("div.choice", {}, ...this.backward, this.toggle, ...this.forward);
    this.node = el("div.player", {}, buttons, el("div.step", {}, el("span.label", {}, "Step"), this.range), speed.node);
    this.node.addEventListener("keydown", (event) => this.key(event));
  }

  /** The frame whose numbers are shown: the last one reached. */
  get index() {
    return Math.floor(this.position);
  }

  /** How far the drawing has moved on from that frame, eased. */
  get blend() {
    if (reducedMotion()) return 0;
    const share = clamp((this.position - this.index - REST) / (1 - REST), 0, 1);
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

  playOrPause() {
    if (this.playing) return this.seek(this.index);
    if (this.index === this.last) this.position = 0;
    this.playing = this.last > 0;
    this.glide(this.last, () => Math.min(LONGEST_STEP_MS, WHOLE_MS / this.last) / this.speed);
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
