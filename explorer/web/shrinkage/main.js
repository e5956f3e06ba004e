// The penalty: drag it, and watch the coefficients shrink beside the held-out likelihood.

import { dragSlider, paintKnob, paintUpright } from "../shared/cursor.js";
import { Chart } from "../shared/chart.js";
import { button, el, fitLines, setText } from "../shared/dom.js";
import { PenaltySlider } from "./slider.js";
import { Terms } from "./terms.js";

// In pixels: letting go this near a rule's point takes the rule.
const ON_MARK = 9;
// With more terms than this, a dot on each would hide the paths.
const MOST_DOTS = 24;

/** @param {Py.ShrinkagePayload} payload @param {Send<Py.ShrinkageMessage>} [send] */
export function mount(element, payload, send) {
  let rule = null;
  const slider = new PenaltySlider(
    () => {
      rule = null;
      render();
    },
    send && (() => send({ penalty: rule ?? slider.value })),
    send && ((penalty) => send({ penalty })),
  );
  const [paths, held] = [new Chart({ testid: "paths" }), new Chart({ testid: "held-out" })];
  const terms = new Terms(() => paths.repaint());
  const [sentence, note, rules] = [el("p.label"), el("p.small.muted", { role: "status" }), el("div.choice")];
  const here = () => payload.stops[slider.index];

  /** @param {Py.RuleMark} mark */
  function take(mark) {
    slider.moveTo(mark.stop);
    rule = mark.rule;
    render();
  }

  function render() {
    const moved = !send && slider.index !== payload.stop;
    setText(sentence, here().sentence);
    setText(
      note,
      moved ? payload.elsewhere : (payload.rules.find((one) => one.rule === (send ? rule : payload.rule))?.note ?? payload.note),
    );
    payload.rules.forEach((mark, i) => rules.children[i].setAttribute("aria-pressed", String(mark.rule === rule)));
    terms.render(here());
    paths.repaint();
    held.repaint();
  }

  paths.paint = (context) => {
    const { place, heights } = here();
    const px = paths.pixelX(place);
    paintUpright(context, paths, px, 2);
    if (terms.lit !== null) {
      Object.assign(context, { strokeStyle: paths.theme.color("@ink"), lineWidth: 3.5 * paths.scale });
      context.beginPath();
      for (const stop of payload.stops) context.lineTo(paths.pixelX(stop.place), paths.pixelY(stop.heights[terms.lit]));
      context.stroke();
    }
    heights.slice(0, MOST_DOTS).forEach((height) => height && paintKnob(context, paths, px, paths.pixelY(height), 5, "@accent", "@paper"));
  };
  held.paint = (context) => {
    const { place, heldOut } = here();
    paintUpright(context, held, held.pixelX(place), 2);
    if (heldOut !== null) paintKnob(context, held, held.pixelX(place), held.pixelY(heldOut), 5, "@accent", "@paper");
  };
  held.surface.addEventListener("pointerup", (event) => {
    const { px, py } = held.pointer(event);
    const gap = ({ stop }) => Math.hypot(held.pixelX(payload.stops[stop].place) - px, held.pixelY(payload.stops[stop].heldOut) - py);
    const [nearest] = payload.rules.toSorted((one, other) => gap(one) - gap(other));
    if (gap(nearest) < ON_MARK * held.scale) queueMicrotask(() => take(nearest));
  });
  for (const chart of [paths, held]) dragSlider(chart, slider, (stop, spot) => Math.abs(chart.pixelX(payload.stops[stop].place) - spot.px));

  const controls = el("div.row", {}, slider.node, rules);
  element.append(
    el("div.shrinkage", {}, el("div.shrinking", {}, paths.node, held.node), controls, el("div", {}, sentence, note), terms.node),
  );

  /** @param {Py.ShrinkagePayload} next */
  function update(next, settled = true) {
    // A choice that Python has not heard of yet outlives what it sent.
    if (!settled || slider.held) return;
    payload = next;
    rule = payload.rule;
    slider.update(payload.stops, payload.stop);
    if (rules.children.length !== payload.rules.length) rules.replaceChildren(...payload.rules.map(ruleButton));
    fitLines(note, [payload.note, ...payload.rules.map((one) => one.note)]);
    const sentences = payload.stops.map((one) => one.sentence);
    fitLines(sentence, sentences);
    terms.update(payload);
    paths.show(payload.paths);
    held.node.hidden = !payload.heldOut;
    if (payload.heldOut) held.show(payload.heldOut);
    render();
  }

  /** @param {Py.RuleMark} mark */
  function ruleButton({ label, meaning }, position) {
    function press() {
      take(payload.rules[position]);
      slider.commit();
    }
    return button(label, press, { title: meaning });
  }

  update(payload);
  return { update, destroy: () => [paths, held].forEach((chart) => chart.destroy()) };
}
