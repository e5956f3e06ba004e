// The Fit page: the picture, the player and the cutoff.

import { CutoffSlider } from "../shared/cutoff-slider.js";
import { button, el, reducedMotion, setText } from "../shared/dom.js";
import { Canvas } from "./canvas.js";
import { Hand } from "./hand.js";
import { momentOf } from "./moment.js";
import { Picture } from "./picture.js";
import { Player } from "./player.js";
import { Readout } from "./readout.js";
import { Side } from "./side.js";
import { Solvers } from "./solvers.js";

// Coming back from another page finds the player where it was left.
let leftAt = {};
// A climb that nobody asked for is kept short.
const UNASKED_HASTE = 3;

/** True once for each uploaded file. The browser's tab remembers, so a reload does not make it true again. */
function isFirstSight(upload) {
  const key = `logit-explorer-seen-${upload}`;
  try {
    if (sessionStorage.getItem(key)) return false;
    sessionStorage.setItem(key, "yes");
    return true;
  } catch {
    return false; // storage is switched off
  }
}

/** @param {Py.FitPayload} payload @param {Send<Py.FitMessage>} [send] */
export function mount(element, payload, send) {
  let [playWhenReady, playsUnasked, wasReset] = [false, false, false];
  /** @param {Py.FitMessage} message */
  function restart(message) {
    playWhenReady = true;
    send(message);
  }

  const picture = new Picture();
  const player = new Player(render);
  const slider = new CutoffSlider(render, send);
  const side = new Side(Boolean(send));
  const solvers = new Solvers(send, restart, player.more);
  const readout = new Readout(light);
  const canvas = new Canvas(picture, send);
  const hand = new Hand(picture.chart, send, restart);
  const reset = button("Reset the start", () => {
    wasReset = true;
    send({ reset: true });
  });
  const [title, sentence, advice] = [el("strong"), el("span"), el("p.advice")];
  const story = el("p.story", { role: "status" }, title, " ", sentence);
  const { chart } = picture;
  chart.node.append(advice);
  chart.caption = () => {
    if (!picture.now) return [];
    const { reported, logLikelihood } = picture.moment.frame;
    const shown = reported ? [] : [`The curve shown is another, with a log-likelihood of ${logLikelihood.replace("-", "−")}.`];
    return [...shown, `Cutoff: probability ≥ ${payload.stops.texts[slider.index]}.`];
  };
  chart.onLayout = () => {
    hand.place();
    picture.labels.place();
  };

  const controls = el("div.row.controls", {}, player.node, hand.node, el("div.choice", {}, reset, hand.toggle, solvers.toggle));
  const cut = el("div.cut", {}, !payload.follows && slider.node, readout.boundary, !payload.follows && readout.counts);
  const main = el("div.main", {}, canvas.node, readout.equation, chart.node, controls);
  const page = el("div.fit", {}, story, el("div.charts", {}, main, el("div.side", {}, side.node, cut), solvers.node), readout.product);
  element.append(page);

  function render() {
    const { frames, id, subject } = payload;
    if (!frames.length) return;
    const moment = momentOf(frames, player);
    const { frame, index } = moment;
    setText(title, frame.title);
    setText(sentence, frame.sentence);
    story.setAttribute("aria-busy", player.playing);
    player.range.setAttribute("aria-valuetext", frame.title);
    readout.render(frame, slider.index);
    // Numbers belong to a step, so they fade while the curve is between two.
    element.classList.toggle("le-between", moment.moving);
    side.render(moment);
    solvers.render(index);
    picture.render(moment, slider.index);
    leftAt = { id, index, subject, ended: index > 0 && index === player.last, unasked: playsUnasked && player.playing };
  }

  function light(dot) {
    if (dot === picture.lit) return;
    picture.lit = dot;
    readout.light(dot);
    chart.repaint();
  }

  const onCutoff = (spot) =>
    !(payload.follows || canvas.active || hand.state || payload.kind === "field") &&
    spot.inside &&
    Math.abs(spot.py - chart.pixelY(slider.value)) < 16 * chart.scale;
  chart.surface.addEventListener("pointermove", (event) => {
    if (!picture.now || !chart.laidOut) return;
    const spot = chart.pointer(event);
    chart.surface.classList.toggle("le-on-cutoff", onCutoff(spot));
    if (payload.frames[0].product) light(picture.dotAt(spot));
  });
  chart.surface.addEventListener("pointerleave", () => light(null));
  // A finger on the cutoff's line drags it. Anywhere else on the picture, it scrolls the page.
  chart.surface.addEventListener(
    "touchstart",
    (event) => chart.laidOut && onCutoff(chart.pointer(event.touches[0])) && event.preventDefault(),
    { passive: false },
  );
  chart.onDrag({ start: onCutoff, move: ({ y }) => slider.moveTo(slider.nearest(y)), end: () => slider.commit() });

  /** @param {Py.FitPayload} next */
  function update(next, settled = true, isNew = next.id !== payload.id) {
    payload = next;
    const { frames } = payload;
    page.classList.toggle("le-drawn", Boolean(payload.canvas));
    canvas.update(payload, settled);
    picture.update(payload);
    hand.update(payload, settled);
    readout.update(payload);
    side.update(payload);
    solvers.update(payload);
    setText(advice, payload.advice ?? "");
    player.node.hidden = Boolean(payload.hand);
    hand.node.hidden = !payload.hand;
    reset.hidden = !payload.moved || Boolean(payload.hand);
    slider.range.disabled = slider.box.disabled = !frames.length;
    if (frames.length) slider.update(payload.stops, payload.cutoff, settled);
    else {
      setText(title, "Draw your own data.");
      setText(sentence, "The curve follows as soon as there are points of both kinds.");
    }
    if (isNew) {
      const unasked = payload.upload && isFirstSight(payload.upload) && !reducedMotion();
      const play = (unasked || (playWhenReady && settled)) && frames.length > 1;
      // Someone who has watched one climb to its end wants to see what a change does to the fit.
      const atEnd = payload.canvas || payload.follows || payload.upload || (leftAt.ended && leftAt.subject === payload.subject);
      const resumed = leftAt.id === payload.id && !leftAt.unasked;
      player.load(frames.length, play || wasReset ? 0 : resumed ? leftAt.index : atEnd ? Infinity : 0);
      playsUnasked = Boolean(unasked);
      if (play) player.playOrPause(unasked ? UNASKED_HASTE : 1);
    }
    if (settled) playWhenReady = wasReset = false;
    render();
  }

  update(payload, true, true);
  return {
    update,
    destroy() {
      player.stop(0);
      for (const part of [canvas, side, solvers, chart]) part.destroy();
    },
  };
}
