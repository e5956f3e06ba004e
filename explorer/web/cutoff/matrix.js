// The confusion matrix, laid out as the picture is. A cell opens its rows.

import { CELLS } from "../shared/cells.js";
import { copyButton, rowsOf } from "../shared/copy.js";
import { button, el, setText } from "../shared/dom.js";

export class Matrix {
  /** @param {Send<Py.CutoffMessage>} [send] */
  constructor(stated, send) {
    this.counts = {};
    const cell = (key) => {
      const { name, term, is, predicted } = CELLS[key];
      const look = `button.cell.${is ? "other" : "event"}${is === predicted ? "" : ".wrong"}`;
      const onclick = () => send({ rows: (this.wanted = key) });
      const count = (this.counts[key] = el("strong", { "data-testid": key }));
      const words = el("span.small", {}, `${name} `, el("abbr.muted", { title: term }, key.toUpperCase()));
      return el("td", {}, el(look, { type: "button", disabled: !send, title: send && "Show these rows", onclick }, count, words));
    };
    this.corner = el("span.small.muted");
    this.columns = [0, 1].map(() => el("th.small", { scope: "col" }));
    this.rows = ["event", "other"].map((side) => el(`th.key.${side}`, { scope: "row" }));
    this.dialog = el("dialog.rows", { "aria-label": "Rows", onclick: ({ target }) => target === this.dialog && target.close() });
    const table = el(
      "table.matrix",
      { "aria-label": "Confusion matrix" },
      el(
        "tr",
        {},
        el(
          "td",
          {},
          this.corner,
          " ",
          copyButton(() => [this.asRows(), stated()]),
        ),
        this.columns[1],
        this.columns[0],
      ),
      el("tr", {}, this.rows[0], cell("fn"), cell("tp")),
      el("tr", {}, this.rows[1], cell("tn"), cell("fp")),
    );
    this.node = el("div", {}, table, this.dialog);
  }

  /** @param {Py.CutoffPayload} payload */
  update(payload) {
    const { outcome, classes, rows } = (this.payload = payload);
    setText(this.corner, outcome);
    classes.forEach((one, i) => {
      setText(this.rows[i], one);
      setText(this.columns[i], `Predicted ${one}`);
    });
    if (rows && rows.cell === this.wanted) this.open(rows);
  }

  asRows() {
    const line = (i, ...keys) => [this.rows[i], ...keys.map((key) => this.counts[key])];
    const nodes = [[this.corner, ...this.columns.toReversed()], line(0, "fn", "tp"), line(1, "tn", "fp")];
    return nodes.map((row) => row.map((node) => node.textContent));
  }

  /** @param {Py.Rows} rows */
  open({ cell, note, columns }) {
    this.wanted = null;
    const { classes } = this.payload;
    const { name, is, predicted } = CELLS[cell];
    const title = el("p", {}, el("strong", {}, `${name}: ${classes[is]}, predicted ${classes[predicted]}. `), note);
    const head = el("tr", {}, ...columns.map(([heading]) => el("th", { scope: "col" }, heading)));
    const lines = columns[0][1].map((_, i) => el("tr", {}, ...columns.map(([, values]) => el("td", {}, values[i]))));
    const table = el("div.scroller", { tabindex: 0 }, el("table", {}, el("thead", {}, head), el("tbody", {}, ...lines)));
    this.dialog.replaceChildren(
      el(
        "div",
        {},
        el(
          "header",
          {},
          title,
          lines.length ? copyButton(() => [rowsOf(table.firstChild), title.textContent]) : null,
          button("Close", () => this.dialog.close()),
        ),
        lines.length ? table : null,
      ),
    );
    this.dialog.showModal();
  }

  render(stop) {
    for (const [key, count] of Object.entries(this.counts)) setText(count, this.payload.cells[key][stop]);
  }
}
