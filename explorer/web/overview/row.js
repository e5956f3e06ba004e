// One column of the user's table: a line for each level or one for a number, which opens to show its settings.

import { el, icon, setText } from "../shared/dom.js";
import { Editor } from "./editor.js";
import { sketch } from "./sketch.js";

const FOLDED_LINES = 5;
const CHEVRON = "M5.5 3 10.5 8 5.5 13 4.4 11.9 8.3 8 4.4 4.1Z";

export class Row {
  /** @param {(change: Py.ColumnChange) => void} change */
  constructor(column, change) {
    this.change = (fields) => change({ column, ...fields });
    this.box = el("input", { type: "checkbox", onchange: () => this.change({ used: this.box.checked }) });
    this.name = el("span");
    this.opener = el("button.opener", { type: "button", "aria-expanded": "false", onclick: () => this.toggle() }, icon(CHEVRON), this.name);
    this.mark = el("span.mark");
    // These two cells are never rebuilt, so that they keep the focus while results arrive.
    this.lead = [el("td.used", {}, el("label", {}, this.box)), el("th.name", { scope: "rowgroup" }, this.opener, this.mark)];
    this.first = el("tr", {}, ...this.lead);
    this.node = el("tbody", { "data-column": column }, this.first);
    this.more = [];
    this.open = false;
    /** @type {Editor | null} */
    this.editor = null;
  }

  /** @param {Py.OverviewRow} data @param {boolean} waiting whether a change of this column is still unanswered */
  show(data, used, classes, waiting) {
    this.shown = [data, used, classes, waiting];
    this.box.checked = used;
    this.node.classList.toggle("le-in-model", used);
    if (this.open) this.editor.show(data, used, waiting);
    if (this.drawn === (this.drawn = JSON.stringify([data, classes, this.open]))) return;
    this.box.hidden = Boolean(data.role);
    this.box.disabled = !data.settings;
    this.box.ariaLabel = `${data.heading} in the model`;
    this.name.replaceChildren(...breakable(data.heading));
    setText(this.mark, data.role || (data.found?.mark?.label ?? ""));
    this.mark.title = data.found?.mark?.why ?? "";
    this.mark.classList.toggle("le-role", Boolean(data.role));
    this.node.classList.toggle("le-has-role", Boolean(data.role));
    this.lead[1].colSpan = data.found ? 1 : 9;
    this.draw(data.found, classes);
  }

  /** @param {Py.Findings | null} found */
  draw(found, classes) {
    for (const node of [...this.more, ...[...this.first.children].slice(this.lead.length)]) node.remove();
    const every = found?.lines ?? [];
    const lines = this.open || every.length <= FOLDED_LINES + 1 ? every : every.slice(0, FOLDED_LINES);
    this.more = lines.slice(1).map((line) => el("tr", {}, ...described(line, classes), ...ratios(line)));
    if (lines.length < every.length) {
      const rest = el("button.rest", { type: "button", onclick: () => this.toggle() }, `${every.length - lines.length} more levels`);
      this.more.push(el("tr", {}, el("td.level", { colspan: 3 }, rest), el("td"), el("td")));
    }
    const rowspan = this.more.length + 1;
    for (const cell of this.lead) cell.rowSpan = rowspan;
    if (found) {
      const [crude, adjusted] = ratios(lines[0]);
      this.first.append(
        el("td.sketch", { rowspan }, found.sketch && sketch(found.sketch)),
        ...described(lines[0], classes),
        el(`td.missing${found.sizes.missing ? "" : ".muted"}`, { rowspan, "data-label": "Missing" }, found.missing),
        crude,
        el("td.auc", { rowspan, "data-label": "AUC" }, found.auc),
        adjusted,
      );
    }
    this.first.after(...this.more);
  }

  toggle() {
    this.open = !this.open;
    this.opener.ariaExpanded = String(this.open);
    this.editor ??= new Editor(this.change);
    if (this.open) this.node.append(this.editor.node);
    else this.editor.node.remove();
    const [data, used, classes, waiting] = this.shown;
    this.show(data, used, classes, waiting);
  }

  complain(text) {
    if (!this.open) this.toggle();
    setText(this.editor.problem, text);
  }
}

/** A column's lines as rows of text. @param {Py.OverviewRow} row */
export function textsOf({ heading, found }) {
  const joined = (figure, more) => (more ? `${figure} (${more})` : figure);
  const ratio = ({ value, interval, words }) => joined(value, interval) || words;
  return (found?.lines ?? []).map(({ label, classes, crude, adjusted }, i) => {
    const [name, missing, auc] = i ? ["", "", ""] : [heading, found.missing, found.auc];
    return [name, label, ...classes.map(([figure, more]) => joined(figure, more)), missing, ratio(crude), auc, ratio(adjusted)];
  });
}

/** A long name breaks between its words, however they are joined. */
const breakable = (name) => name.split(/(?<=[_.])|(?<=[a-z])(?=[A-Z])/).flatMap((word) => [word, el("wbr")]);

const bracketed = (text) => (text ? el("span.muted.bracket", {}, `(${text})`) : null);

/** @param {Py.OverviewLine} line */
function described(line, classes) {
  const cells = line.classes.map(([figure, more], j) =>
    el("td.class", { "data-label": classes[j][0] }, ...(figure ? [figure, " ", bracketed(more)] : [])),
  );
  return [el("td.level", {}, line.label), ...cells];
}

/** @param {Py.OverviewLine} line */
function ratios(line) {
  return ["Crude", "Adjusted"].map((name) => {
    const { value, interval, words } = line[name.toLowerCase()];
    const parts = value ? [el("b", {}, value), " ", bracketed(interval)] : words ? [el("span.muted", {}, words)] : [];
    return el(`td.${name.toLowerCase()}`, { "data-label": `${name} ratio` }, ...parts);
  });
}
