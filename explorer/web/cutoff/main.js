// The Cutoff page: one slider, and everything that follows it.

import { CutoffSlider } from "../shared/cutoff-slider.js";
import { el, fitLines, setText } from "../shared/dom.js";
import { Bar } from "./bar.js";
import { Classes } from "./classes.js";
import { Matrix } from "./matrix.js";
import { Measures } from "./measures.js";
import { Rules } from "./rules.js";
import { Units } from "./units.js";
import { Views } from "./views.js";
import { Wobble } from "./wobble.js";

const HEADLINE = ["sensitivity", "specificity", "precision", "npv", "accuracy", "auc"];
const ASK_AGAIN_MS = 350;

/** @param {Py.CutoffPayload} payload @param {Send<Py.CutoffMessage>} [send] */
export function mount(element, payload, send) {
  // The rule that the cutoff comes from, and why the last entry was refused.
  let rule = null;
  let problem = null;
  let timer;
  // Waiting messages are merged by key, so every way of choosing shares one key and the last choice wins.
  /** @type {Choose} */
  function sendChoice(choice, numbers) {
    problem = null;
    send(choice ? { ...numbers, choice } : numbers);
  }
  const choose = send && sendChoice;

  /** What a chart or a table says of the cutoff once it has left the page. */
  const stated = () => `Cutoff: ${payload.spelt} ${payload.stops.texts[slider.index]}${payload.unit}.`;
  const noted = () => `${stated()} ${validation.textContent}`;

  const slider = new CutoffSlider(() => {
    rule = null;
    render();
  }, choose);
  const bar = new Bar(send);
  const wobble = new Wobble(() => picture.chart.repaint(), send);
  const picture = new Classes(slider, (context, chart, at) => wobble.paint(context, chart, at));
  const views = new Views(slider, stated, send);
  const matrix = new Matrix(stated, send);
  const units = new Units(choose);
  const rules = new Rules(follow, wobble.button, choose);
  const [headline, all] = [new Measures(noted, HEADLINE), new Measures(noted)];
  const [sentence, verdict, validation] = [el("p.sentence", { role: "status" }), el("p.small.verdict"), el("p.small.muted")];
  const more = el("details.more", { ontoggle: render }, el("summary", {}, "All metrics, explained"), all.node);

  picture.chart.caption = views.calibration.chart.caption = () => [stated(), ...rates()];
  // With rivals, a view may be of fewer cases.
  views.linked.chart.caption = () => [stated(), ...(payload.rivals ? [] : rates())];

  element.append(
    el(
      "div.threshold",
      {},
      el("div.choosing", {}, bar.node, sentence, picture.chart.node, verdict, wobble.words, slider.node, units.node, rules.node),
      el("div.judging", {}, matrix.node, el("div", {}, headline.node, validation), views.node),
    ),
    el("div.below", {}, more, rules.prevalence),
    views.laidOut,
  );

  function rates() {
    const [sensitivity, specificity] = ["sensitivity", "specificity"].map((key) => payload.measures[key].values[slider.index]);
    return [`Sensitivity ${sensitivity}, specificity ${specificity}.`];
  }

  /** @param {Py.Choice["rule"]} name */
  function follow(name) {
    rule = name;
    if (rule) slider.select(payload.rules[rule].stop);
    choose?.(rule ? { rule } : { cutoff: slider.value });
    render();
  }

  function render() {
    const { index } = slider;
    const { validated, stops } = payload;
    const heldOut = rule ? stops.values.length + Object.keys(payload.rules).indexOf(rule) : index;
    setText(sentence, payload.sentences[index]);
    setText(validation, validated?.notes[rule ? 1 : 0] ?? "Cross-validating…");
    for (const part of [picture, views, matrix, units, headline]) part.render(index, heldOut);
    if (more.open) all.render(index, heldOut);
    rules.render(rule, problem);
  }

  function update(next, settled = true) {
    payload = next;
    problem = payload.problem ?? problem;
    if (settled && !slider.held) rule = payload.rule;
    slider.update(payload.stops, payload.cutoff, settled);
    fitLines(sentence, payload.sentences);
    fitLines(validation, payload.validated?.notes ?? []);
    setText(verdict, payload.verdict);
    verdict.classList.toggle("le-problem", !payload.helps);
    for (const part of [wobble, picture, views, matrix, units, headline, all, rules]) part.update(payload, settled);
    bar.update(payload.bar, settled);
    render();
    // Python cannot speak first, so it is asked until the cross-validation and the resamples are in.
    clearTimeout(timer);
    if (!payload.validated || wobble.pending) timer = setTimeout(() => send?.({}), ASK_AGAIN_MS);
  }

  update(payload);
  return {
    update,
    destroy() {
      clearTimeout(timer);
      wobble.destroy();
      views.destroy();
      picture.chart.destroy();
    },
  };
}
