// The one-click rules with the numbers that they take, and the prevalence.

import { button, el, fitLines, setText } from "../shared/dom.js";
import { entry } from "./entry.js";

// Per rule: its button, then each setting with its label and the word before its box.
/** @type {{[rule in Py.Choice["rule"]]?: [string, ...[keyof Py.CutoffMessage, string, string?][]]}[]} */
const ROWS = [
  { youden: ["Best Youden’s J"], f1: ["Best F1"], accuracy: ["Best accuracy"], top: ["Flag the top", ["share", "Share to flag (%)"]] },
  {
    sensitivity: ["Sensitivity at least", ["sensitivity", "Target sensitivity (%)"]],
    specificity: ["Specificity at least", ["specificity", "Target specificity (%)"]],
  },
  {
    cost: ["Lowest cost", ["miss_cost", "Cost of a miss", "if a miss costs"], ["alarm_cost", "Cost of a false alarm", "and a false alarm"]],
  },
];

const chosenTo = ({ phrase }) => `Chosen to ${phrase}.`;

export class Rules {
  /**
   * `follow(rule)` runs on a click. `choose` is absent in a report.
   * @param {Choose} [choose]
   */
  constructor(follow, choose) {
    this.buttons = {};
    this.boxes = {};
    const group = (rule, name, ...settings) => {
      const parts = settings.flatMap(([key, label, before]) => {
        // Typing a rule's number is asking for that rule.
        const { node } = (this.boxes[key] = entry(label, choose && ((value) => choose({ rule }, { [key]: value })), { percent: !before }));
        return before ? [el("span", {}, before), node] : [node, el("span", {}, "%")];
      });
      return el(`span.field.rule-${rule}`, {}, (this.buttons[rule] = button(name, () => follow(rule))), ...parts);
    };
    this.status = el("p.small.chosen", { role: "status" });
    const rows = ROWS.map((row) => el("div.row", {}, ...Object.entries(row).map(([rule, parts]) => group(rule, ...parts))));
    this.node = el("div.rules", { role: "group", "aria-label": "Rules" }, this.status, ...rows);

    const enter = choose && ((prevalence) => choose(null, { prevalence }));
    const { node } = (this.boxes.prevalence = entry("Prevalence (%)", enter, { percent: true, optional: true }));
    const title = "Precision, accuracy, cost and net benefit depend on how common the event is. Leave it empty for this sample’s share.";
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
    fitLines(this.status, Object.values(payload.rules).map(chosenTo));
    this.boxes.prevalence.node.placeholder = payload.sampleShare;
    if (settled) for (const [key, box] of Object.entries(this.boxes)) box.set(payload.settings[key]);
  }

  /** @param {Py.CutoffPayload["rule"]} rule */
  render(rule, problem) {
    const chosen = rule ? chosenTo(this.payload.rules[rule]) : "Drag the cutoff, or let a rule choose it.";
    setText(this.status, problem ?? chosen);
    this.status.classList.toggle("le-problem", Boolean(problem));
    for (const [name, node] of Object.entries(this.buttons)) node.setAttribute("aria-pressed", name === rule);
  }
}
