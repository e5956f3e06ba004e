// The one place to choose a rule, with the numbers that it takes, and the prevalence.

import { dropdown, el, fitLines, setText } from "../shared/dom.js";
import { entry } from "../shared/entry.js";

// Per rule: its name, then each setting with its label and the word before its box.
/** @type {{[rule in Py.Choice["rule"]]: [string, ...[keyof Py.CutoffMessage, string, string?][]]}} */
const RULES = {
  youden: ["Best Youden’s J"],
  sensitivity: ["Sensitivity at least", ["sensitivity", "Target sensitivity (%)"]],
  specificity: ["Specificity at least", ["specificity", "Target specificity (%)"]],
  cost: ["Lowest cost", ["miss_cost", "Cost of a miss", "Miss"], ["alarm_cost", "Cost of a false alarm", "False alarm"]],
  top: ["Flag the top", ["share", "Share to flag (%)"]],
  f1: ["Best F1"],
  accuracy: ["Best accuracy"],
};
const OPTIONS = [["", "None"], ...Object.entries(RULES).map(([rule, [name]]) => [rule, name])];

const chosenTo = ({ phrase }) => `Chosen to ${phrase}.`;

export class Rules {
  /**
   * `follow(rule)` runs on a choice, with null for none. `beside` ends the row. `choose` is absent in a report.
   * @param {Choose} [choose]
   */
  constructor(follow, beside, choose) {
    this.boxes = {};
    this.menu = dropdown("Rule", (rule) => follow(rule || null));
    this.settings = Object.entries(RULES).map(([name, [, ...settings]]) => {
      const rule = /** @type {Py.Choice["rule"]} */ (name);
      const parts = settings.flatMap(([key, label, before]) => {
        const { node } = (this.boxes[key] = entry(label, choose && ((value) => choose({ rule }, { [key]: value })), { percent: !before }));
        return before ? [el("span", {}, before), node] : [node, el("span", {}, "%")];
      });
      return { rule, node: el(`span.field.rule-${rule}`, {}, ...parts) };
    });
    this.status = el("p.small.chosen", { role: "status" });
    const row = el("div.row", {}, this.menu.node, ...this.settings.map(({ node }) => node), beside);
    this.node = el("div.rules", {}, row, this.status);

    const enter = choose && ((prevalence) => choose(null, { prevalence }));
    const { node } = (this.boxes.prevalence = entry("Prevalence (%)", enter, { percent: true, optional: true }));
    const title =
      "Predictive values, accuracy, cost and net benefit depend on how common the event is. Leave it empty for this sample’s share.";
    this.prevalence = el(
      "label.field.prevalence",
      { title },
      el("span", {}, "Prevalence where it will be used"),
      node,
      el("span", {}, "%"),
    );
    this.prevalence.hidden = !choose;
  }

  /** @param {Py.CutoffPayload} payload */
  update(payload, settled) {
    this.payload = payload;
    fitLines(this.status, [payload.byHand, ...Object.values(payload.rules).map(chosenTo)]);
    this.boxes.prevalence.node.placeholder = payload.sampleShare;
    if (settled) for (const [key, box] of Object.entries(this.boxes)) box.set(payload.settings[key]);
  }

  /** @param {Py.CutoffPayload["rule"]} rule */
  render(rule, problem) {
    const chosen = rule ? chosenTo(this.payload.rules[rule]) : this.payload.byHand;
    setText(this.status, problem ?? chosen);
    this.status.classList.toggle("le-problem", Boolean(problem));
    this.menu.fill(OPTIONS, rule ?? "");
    // The last rule's numbers stay while the cutoff is dragged, so that nothing moves under the pointer.
    this.last = rule ?? this.last;
    for (const one of this.settings) one.node.hidden = one.rule !== this.last || !one.node.firstChild;
  }
}
