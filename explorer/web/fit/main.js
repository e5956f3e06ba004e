// The Fit page: the picture, the player and the cutoff.

import { CutoffSlider } from "../shared/cutoff-slider.js";
import { button, dropdown, el, setText } from "../shared/dom.js";
import { Canvas } from "./canvas.js";
import { Hand } from "./hand.js";
import { Picture } from "./picture.js";
import { Player } from "./player.js";
import { Readout } from "./readout.js";
import { Side } from "./side.js";

// Coming back from another page finds the player where it was left.
let leftAt = {};

/** @param {Py.FitPayload} payload @param {Send<Py.FitMessage>} [send] */
export function mount(element, payload, send) {
  let playWhenReady = false;
  /** @param {Py.FitMessage} message */
  function restart(message) {
    playWhenReady = true;
    send(message);
  }

  const picture = new Picture();
  const player = new Player(render);
  const slider = new CutoffSlider(render, send);
  const side = new Side(send, restart);
  const readout = new Readout(light);
  const canvas = new Canvas(picture, send);
  const hand = new Hand(picture.chart, send, restart);
  const solver = dropdown("Solver", (value) => restart({ solver: value }));
  const rate = dropdown("Learning rate", (value) => restart({ rate: Number(value) || null }));
  const compare = button("Compare solvers", () => send({ compare: true }));
  const [title, sentence, advice] = [el("strong"), el("span"), el("p.advice")];
  const story = el("p.story", { role: "status" }, title, " ", sentence);
  const { chart } = picture;
  chart.node.append(advice);

  element.append(
    el(
      "div.fit",
      {},
      el("div.head", {}, story, el("div.choice", {}, hand.toggle, compare)),
      el("div.charts", {}, el("div.main", {}, canvas.node, chart.node), side.node),
      el("div.row", {}, player.node, hand.node, solver.node, rate.node),
      payload.follows ? readout.boundary : el("div.row", {}, el("div.cut", {}, slider.node, readout.boundary), readout.counts),
      readout.product,
    ),
  );

  function render() {
    const { frames, id, subject } = payload;
    if (!frames.length) return;
    const { index, blend } = player;
    const frame = frames[index];
    const weights = frame.weights.map((weight, j) => (blend ? weight + blend * (frames[index + 1].weights[j] - weight) : weight));
    setText(title, frame.title);
    setText(sentence, frame.sentence);
    story.setAttribute("aria-busy", player.playing);
    player.range.setAttribute("aria-valuetext", frame.title);
    readout.render(frame, slider.index);
    side.render(index);
    picture.render(weights, index, slider.index, !blend);
    leftAt = { id, index, subject, ended: index > 0 && index === player.last };
  }

  function light(dot) {
    if (dot === picture.lit) return;
    picture.lit = dot;
    readout.light(dot);
    chart.repaint();
  }

  chart.surface.addEventListener("pointermove", (event) => {
    if (payload.frames[0]?.product && picture.now && chart.laidOut) light(picture.dotAt(chart.pointer(event)));
  });
  chart.surface.addEventListener("pointerleave", () => light(null));
  chart.onDrag({
    start: (spot) =>
      !payload.follows &&
      !canvas.active &&
      !hand.state &&
      spot.inside &&
      payload.kind !== "field" &&
      Math.abs(spot.py - chart.pixelY(slider.value)) < 14,
    move: ({ y }) => slider.moveTo(slider.nearest(y)),
    end: () => slider.commit(),
  });

  /** @param {Py.FitPayload} next */
  function update(next, settled = true, isNew = next.id !== payload.id) {
    payload = next;
    const { frames, solvers } = payload;
    canvas.update(payload, settled);
    picture.update(payload);
    hand.update(payload, settled);
    readout.update(payload);
    side.update(payload);
    setText(advice, payload.advice ?? "");
    player.node.hidden = Boolean(payload.hand);
    hand.node.hidden = !payload.hand;
    solver.node.hidden = compare.hidden = !solvers;
    rate.node.hidden = payload.solver !== "gradient";
    if (solvers) {
      solver.fill(solvers, payload.solver);
      rate.fill(payload.rates, payload.rate ?? "");
    }
    slider.range.disabled = slider.box.disabled = !frames.length;
    if (frames.length) slider.update(payload.stops, payload.cutoff, settled);
    else {
      setText(title, "Draw your own data.");
      setText(sentence, "The curve follows as soon as there are points of both kinds.");
    }
    if (isNew) {
      const play = playWhenReady && settled && frames.length > 1;
      // Someone who has watched one climb to its end wants to see what a change does to the fit.
      const atEnd = payload.canvas || payload.follows || (leftAt.ended && leftAt.subject === payload.subject);
      player.load(frames.length, play ? 0 : leftAt.id === payload.id ? leftAt.index : atEnd ? Infinity : 0);
      if (play) player.playOrPause();
    }
    if (settled) playWhenReady = false;
    render();
  }

  update(payload, true, true);
  return {
    update,
    destroy() {
      player.stop(0);
      for (const part of [canvas, side, chart]) part.destroy();
    },
  };
}
