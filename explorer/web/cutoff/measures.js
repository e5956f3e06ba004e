// A table of metrics at the cutoff, each beside its interval and its value in other cases: cross-validated, or in training.

import { copyButton, rowsOf } from "../shared/copy.js";
import { el, setText } from "../shared/dom.js";

// A measure that does not depend on the cutoff has one value.
const pick = (values, i) => values[values.length > 1 ? i : 0];

export class Measures {
  /** With `keys`, only those measures, and briefly. Without, all of them, each explained. `note()` goes with a copy. */
  constructor(note, keys) {
    this.keys = keys;
    this.body = el("tbody");
    const headings = ["", "95% interval", "", ...(keys ? [] : ["What it means"])];
    this.headings = headings.map((text) => el("th.small.muted", { scope: "col" }, text));
    const head = el(
      "tr",
      {},
      el(
        "td",
        {},
        copyButton(() => [rowsOf(this.node), note()]),
      ),
      ...this.headings,
    );
    this.node = el(
      `table.measures.${keys ? "brief" : "full"}`,
      { "aria-label": keys ? "Headline metrics" : "All metrics" },
      el("thead", {}, head),
      this.body,
    );
  }

  /** @param {Py.CutoffPayload} payload */
  update(payload) {
    const { measures, baseline, judged, validated } = (this.payload = payload);
    setText(this.headings[0], judged);
    setText(this.headings[2], validated?.heading ?? "Cross-validated");
    this.node.classList.toggle("le-alone", validated?.heading === "");
    const line = (key) => {
      const { name, where, meaning } = measures[key];
      const cells = [el("td.value"), el("td.small.muted"), el("td")];
      const guess = key === "accuracy" ? baseline : "";
      const heading = el(
        "th",
        { scope: "row", title: `${meaning} ${where}`.trim() },
        `${name} `,
        el("span.small.muted", {}, this.keys && payload.settings.prevalence === null ? "" : where),
      );
      const explained = this.keys ? null : el("td.small.muted", {}, guess ? `${meaning} Compare ${guess}.` : meaning);
      const under =
        this.keys && guess
          ? [el("tr.under", {}, el("td.small.muted", { colspan: validated?.heading === "" ? 3 : 4 }, `against ${guess}`))]
          : [];
      return { key, cells, nodes: [el("tr", { "data-measure": key }, heading, ...cells, explained), ...under] };
    };
    this.lines = (this.keys ?? Object.keys(measures)).map(line);
    this.body.replaceChildren(...this.lines.flatMap(({ nodes }) => nodes));
  }

  /** `heldOut` is the position among the cross-validated values: the stop's, or the rule's. */
  render(stop, heldOut) {
    const { measures, validated } = this.payload;
    for (const { key, cells } of this.lines) {
      setText(cells[0], pick(measures[key].values, stop));
      setText(cells[1], pick(measures[key].remarks, stop));
      setText(cells[2], validated ? pick(validated.values[key] ?? ["–"], heldOut) : "…");
    }
  }
}
