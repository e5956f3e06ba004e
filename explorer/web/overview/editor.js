// A column's settings, beneath its row. A box sends what was typed on Enter, or when it is left.

import { choice, dropdown, el, setText } from "../shared/dom.js";

export class Editor {
  /** @param {(fields: Partial<Py.ColumnChange>) => void} send */
  constructor(send) {
    this.change = (fields) => {
      setText(this.problem, "");
      send(fields);
    };
    this.boxes = {
      name: this.box("name", "Display name"),
      unit: this.box("unit", "Unit", "Such as years"),
      step: this.box("step", "Odds ratio per"),
      codes: this.box("codes", "Codes for missing", "Such as 999; 888"),
    };
    this.boxes.step.input.inputMode = "decimal";
    this.kind = el("div.field");
    this.reference = dropdown("Reference level", (reference) => this.change({ reference }));
    this.dateStep = dropdown("Odds ratio per", (step) => this.change({ step }));
    this.keep = el("input", { type: "checkbox", onchange: () => this.change({ keep: this.keep.checked }) });
    this.keepWords = el("span");
    this.keeping = el("label.keeping", {}, this.keep, this.keepWords);
    this.why = el("p.why");
    this.about = el("p.muted");
    this.problem = el("p.overview-warning", { role: "alert" });
    const { name, unit, step, codes } = this.boxes;
    const fields = [name.node, this.kind, unit.node, step.node, this.dateStep.node, this.reference.node, codes.node, this.keeping];
    this.fields = el("div.settings", {}, ...fields);
    this.node = el("tr.editor", {}, el("td", { colspan: 10 }, el("div", {}, this.why, this.about, this.fields, this.problem)));
  }

  box(key, label, placeholder = "") {
    const box = { input: null, node: null, typing: false };
    const onchange = () => {
      box.typing = false;
      this.change({ [key]: box.input.value });
    };
    const handlers = { onchange, oninput: () => (box.typing = true), onblur: () => (box.typing = false) };
    box.input = el("input.number", { type: "text", maxlength: 500, placeholder, autocomplete: "off", ...handlers });
    box.node = el(`label.field.setting-${key}`, {}, el("span", {}, label), box.input);
    return box;
  }

  /** While a change is `waiting`, the controls hold newer values than `data` does. @param {Py.OverviewRow} data */
  show({ column, found, settings }, used, waiting) {
    setText(this.why, found?.mark ? `${found.mark.why} Select all skips it.` : "");
    setText(this.about, found?.about ?? "");
    this.fields.hidden = !settings;
    if (!settings) return;
    this.keep.disabled = !used;
    setText(this.keepWords, used ? "Keep rows that lack it" : "Keep rows that lack it, once it is in the model");
    if (waiting && this.filled) return;
    this.filled = true;
    for (const [key, { node, input, typing }] of Object.entries(this.boxes)) {
      node.hidden = settings[key] === null || (key === "step" && settings.steps.length > 0);
      if (!typing) input.value = settings[key] ?? "";
    }
    this.boxes.name.input.placeholder = column;
    this.boxes.step.input.placeholder = settings.usual_step;
    this.showKind(settings);
    this.dateStep.node.hidden = !settings.steps.length;
    this.dateStep.fill(settings.steps, settings.step);
    this.reference.node.hidden = !settings.levels.length;
    this.reference.fill(
      settings.levels.map((level) => [level, level]),
      settings.reference,
    );
    this.keeping.hidden = settings.keep === null;
    this.keep.checked = Boolean(settings.keep);
    this.keeping.title = settings.kind === "category" ? "As a level of their own" : "At the median, with a term that marks them";
  }

  /** @param {Py.Settings} settings */
  showKind({ kind, kinds }) {
    this.kind.hidden = !kinds.length;
    if (!kinds.length) return;
    if (this.offered !== (this.offered = String(kinds))) {
      this.kinds = choice("Kind", kinds, (chosen) => this.change({ kind: chosen }));
      this.kind.replaceChildren(el("span", {}, "Kind"), this.kinds.node);
    }
    this.kinds.set(kind);
  }
}
