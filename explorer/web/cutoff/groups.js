// Each group's shares at the cutoff, and whom it serves worse.

import { copyButton, rowsOf } from "../shared/copy.js";
import { dropdown, el, fitLines, setText } from "../shared/dom.js";

const INVITATION = "Choose a column to split by, and see whether one cutoff serves every group as well.";

export class Groups {
  /** @param {Send<Py.ViewsMessage>} [send] */
  constructor(stated, send) {
    this.menu = dropdown("Split by", (group) => send({ group }));
    this.table = el("table.by-group", { "aria-label": "Metrics by group" });
    this.copy = copyButton(() => [rowsOf(this.table), `${stated()} ${this.note.textContent}`]);
    this.sentence = el("p.small.finding");
    this.note = el("p.small.muted");
    this.node = el("div.panel", {}, send ? null : el("p.label", {}, "By group"), this.table, this.note, this.sentence);
  }

  /** @param {Py.CutoffPayload} payload */
  update({ menus, byGroup }, settled) {
    if (menus && settled) this.menu.fill(menus.groups, menus.group);
    this.sentences = byGroup?.sentences ?? [];
    this.cells = [];
    this.table.hidden = this.sentence.hidden = !this.sentences.length;
    setText(this.note, byGroup?.note ?? INVITATION);
    if (!byGroup) return;
    fitLines(this.sentence, this.sentences);
    const headings = [byGroup.column, ...byGroup.headings].map((text) => el("th.small.muted", { scope: "col" }, text));
    headings[0].append(" ", this.copy);
    const rows = byGroup.groups.map(([name, shares]) =>
      el("tr", {}, el("th", { scope: "row" }, name), ...shares.map((one) => this.cell(one))),
    );
    this.table.replaceChildren(el("thead", {}, el("tr", {}, ...headings)), el("tbody", {}, ...rows));
  }

  /** @param {Py.GroupShares} shares */
  cell(shares) {
    const [value, interval, count] = [el("strong"), el("span.small.muted"), el("div.small.muted")];
    this.cells.push({ shares, value, interval, count });
    return el("td", {}, value, " ", interval, count);
  }

  render(stop) {
    setText(this.sentence, this.sentences[stop] ?? "");
    for (const { shares, value, interval, count } of this.cells) {
      setText(value, shares.values[stop]);
      setText(interval, shares.intervals[stop]);
      setText(count, shares.counts[stop]);
      value.classList.toggle("le-problem", shares.worse.includes(stop));
    }
  }
}
