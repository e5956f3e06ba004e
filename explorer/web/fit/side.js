// Beside the picture: the likelihood with its climb, and under it what this moment is about.

import { Chart } from "../shared/chart.js";
import { el, pageLink, setText } from "../shared/dom.js";

const HOW = "A curve gives each outcome a chance. Multiplied, they are its likelihood. Press Play to hunt for";

export class Side {
  /** `inApp` is false in a report, which has no other pages. */
  constructor(inApp) {
    this.climb = new Chart({ queued: true });
    this.likelihood = el("strong");
    this.value = el("span", { "data-testid": "log-likelihood" });
    this.plain = el("div.pane-title.measure", {}, el("span.label", {}, "Likelihood"), this.likelihood);
    const title = "The natural logarithm of the likelihood: minus the sum of what the points cost. Nearer 0 is more likely.";
    this.log = el("div.pane-title.log", { title }, el("span", {}, "Log-likelihood"), this.value);
    this.pins = el("ol.pins.small", { "aria-label": "Pinned attempts" });
    this.heading = el("span.label");
    this.measure = el("span.muted.small");
    this.body = el("div.about");
    this.links = (...pages) => inApp && el("p.onward", {}, ...pages.map(([name, label]) => pageLink(name, label)));
    const about = el("div.card", {}, el("div.pane-title", {}, this.heading, this.measure), this.body);
    this.node = el("div.pane.score", {}, el("div", {}, this.plain, this.log), this.climb.node, this.pins, about);
  }

  /** @param {Py.FitPayload} payload */
  update(payload) {
    const { climb, frames, pins = [], live } = (this.payload = payload);
    this.key = this.index = null;
    this.node.classList.toggle("le-stale", Boolean(live));
    this.node.classList.toggle("le-blank", !frames.length);
    if (!frames.length) setText(this.value, "");
    this.pins.hidden = !pins.length;
    this.pins.replaceChildren(...pins.map(({ text }) => el("li", {}, text)));
    if (live) return; // mid-stroke, the chart keeps its last state
    this.climb.node.hidden = !climb;
    if (climb) this.climb.show(climb);
  }

  /** @param moment see moment.js */
  render(moment) {
    if (this.key === (this.key = moment.key)) return;
    const { frame, index } = moment;
    setText(this.value, frame.logLikelihood);
    setText(this.likelihood, frame.likelihood ?? "");
    this.plain.hidden = !frame.likelihood;
    this.log.classList.toggle("le-measure", !frame.likelihood);
    const [heading, ...parts] = this.about(moment);
    setText(this.heading, heading);
    setText(this.measure, moment.trial?.measure ?? "");
    this.body.replaceChildren(...parts.filter(Boolean));
    if (!this.payload.climb || this.index === (this.index = index)) return;
    const values = this.payload.frames.slice(0, index + 1).map((one) => one.value);
    this.climb.move({ climb: { x: [...values.keys()], y: values }, here: { x: [index], y: [frame.value] } });
  }

  /** A heading, and what stands under it. */
  about({ frame, trial, tried, decided, resting, index }) {
    const { hand, meaning, ending, penalised } = this.payload;
    const [raised, goal] = penalised
      ? ["penalised likelihood", "a curve that is likely but not steep"]
      : ["likelihood", "the most likely curve"];
    if (trial) {
      const row = (one, i) => {
        const bar = el("i");
        bar.style.width = `${100 * one.length}%`;
        const look = i && !tried.includes(one) ? ".blank" : decided && one.kept ? ".won" : "";
        return el(`li${look}`, {}, el("b", {}, one.name, decided && one.kept && " ✓"), el("span", {}, bar), el("span", {}, one.text));
      };
      return [trial.title, el("ul.trial", { "aria-label": "Curves tried" }, ...trial.rows.map(row))];
    }
    if (hand) return ["Your turn", el("p", {}, `Drag the handles to raise the ${raised}. Pin an attempt to keep it beside the solver’s.`)];
    if (frame.reported) {
      const onward = this.links(["Cutoff", "Pick a cutoff"], ["Model", "Read the model"], ["Learn", "Lessons"]);
      return ["What was found", el("p.meaning", {}, meaning), el("p.muted.small", {}, ending), onward];
    }
    if (index || !resting) return ["Closing in", el("p", {}, "The steps that are left take it to the fit.")];
    return ["Can a curve do better?", el("p", {}, `${HOW} ${goal}.`), this.links(["Learn", "New to this? Take the lessons"])];
  }

  destroy() {
    this.climb.destroy();
  }
}
