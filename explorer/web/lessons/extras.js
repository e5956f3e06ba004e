// What some lessons have beside their plots: the games, the product's factors, the table of rival curves and a button.

import { copyButton, rowsOf } from "../shared/copy.js";
import { button, choice, el, setText } from "../shared/dom.js";

const SIDES = [
  { title: "Wins", noun: "win", tone: "event" },
  { title: "Losses", noun: "loss", tone: "other" },
];

/** Wins and losses, as a token each, with buttons for one more and one fewer. */
export class Games {
  /** @param {Send<Py.LessonMessage>} send */
  constructor(send) {
    const change = (side, by) => {
      this.show(this.counts.with(side, this.counts[side] + by));
      send({ games: this.counts });
    };
    this.sides = SIDES.map(({ title, noun, tone }, side) => {
      const fewer = button("−", () => change(side, -1), { "aria-label": `One ${noun} fewer` });
      const more = button("+", () => change(side, 1), { "aria-label": `One more ${noun}` });
      const [count, tokens] = [el("strong"), el("div.lesson-tokens", { "aria-hidden": "true" })];
      const node = el("div.lesson-games", {}, el("div.row", {}, el("span.label", {}, title), fewer, count, more), tokens);
      return { node, fewer, more, count, tokens, tone };
    });
    this.node = el("div.lesson-record", {}, ...this.sides.map(({ node }) => node));
  }

  /** @param {Py.Games} games */
  update({ counts, most }, settled) {
    this.most = most;
    if (settled || !this.node.contains(document.activeElement)) this.show(counts);
  }

  show(counts) {
    this.counts = counts;
    this.node.classList.toggle("le-many", Math.max(...counts) > 13);
    this.sides.forEach(({ fewer, more, count, tokens, tone }, side) => {
      setText(count, counts[side]);
      fewer.disabled = !counts[side] || counts[0] + counts[1] === 1;
      more.disabled = counts[side] >= this.most;
      tokens.replaceChildren(...Array.from({ length: counts[side] }, () => el(`i.key.${tone}`)));
    });
  }
}

/** The product, a factor at a time. A factor and its point light up together. */
export class Factors {
  constructor(_, board) {
    this.board = board;
    this.node = el("div.lesson-factors", { "data-testid": "factors" });
    board.node.addEventListener("pointermove", (event) =>
      this.light(event.buttons ? null : this.picture.dotAt(this.picture.chart.pointer(event))),
    );
    board.node.addEventListener("pointerleave", () => this.light(null));
  }

  get picture() {
    return this.board.panes[0].picture;
  }

  /** @param {Py.Factors} factors */
  update({ shown, more }) {
    /** @param {Py.Factor} factor */
    const column = ({ dot, text, event, soFar }, i) => {
      const handlers = { onpointerenter: () => this.light(dot), onpointerleave: () => this.light(null) };
      return el(
        "div",
        { "data-dot": dot, "data-tone": event ? "event" : "other", ...handlers },
        el("b", {}, i ? el("i", {}, "× ") : "", text),
        el("span", {}, soFar),
      );
    };
    const heads = el("div.muted", {}, el("span", {}, "Factor"), el("span", {}, "So far ≈"));
    // The type shrinks as the factors gain digits, so that the last of them stays in view.
    const letters = shown.reduce((sum, { text, soFar }) => sum + Math.max(text.length + 1, 1.1 * soFar.length), more ? 12 : 8);
    this.node.style.setProperty("--letters", letters + shown.length);
    this.node.replaceChildren(heads, ...shown.map(column), ...(more ? [el("div.muted", {}, el("span", {}, "× …"))] : []));
  }

  light(dot) {
    if (dot === this.picture.lit) return;
    this.picture.lit = dot;
    this.picture.chart.repaint();
    for (const one of this.node.querySelectorAll("[data-dot]")) one.classList.toggle("le-lit", Number(one.dataset.dot) === dot);
  }
}

/** Each curve's likelihood in its three forms, for the table as it is or repeated many times over. */
export class Rivals {
  /** @param {Send<Py.LessonMessage>} send */
  constructor(send) {
    this.send = send;
    this.body = el("tbody");
    const heads = ["Curve", "Likelihood", "Log-likelihood", "Cost"].map((name) => el("th", { scope: "col" }, name));
    heads[0].append(
      " ",
      copyButton(() => [rowsOf(this.body.parentElement)]),
    );
    this.controls = el(
      "div.lesson-controls",
      {},
      button("Keep mine as the rival", () => send({ keep: true })),
    );
    this.node = el(
      "div.lesson-rivals",
      {},
      el("table", { "data-testid": "rivals" }, el("thead", {}, el("tr", {}, ...heads)), this.body),
      this.controls,
    );
  }

  /** @param {Py.Rivals} rivals */
  update({ rows, copies, sizes }, settled) {
    if (!this.size) {
      this.size = choice("Cases", sizes, (copies) => this.send({ copies }));
      this.controls.append(el("div", {}, el("p.muted", {}, "Repeat the table to this many cases"), this.size.node));
    }
    if (settled) this.size.set(copies);
    /** @param {string[]} texts */
    const row = ([uid, name, ...values]) =>
      el("tr", { "data-curve": uid }, el("th", { scope: "row" }, name), ...values.map((text) => el("td", {}, text)));
    this.body.replaceChildren(...rows.map(row));
  }
}

/** Draws another sample. */
export class Again {
  /** @param {Send<Py.LessonMessage>} send */
  constructor(send) {
    this.onTop = true;
    this.node = button("", () => send({ again: true }));
    this.node.classList.add("le-lesson-again");
  }

  update(label) {
    setText(this.node, label);
  }
}
