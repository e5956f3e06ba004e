// The column of words: the idea, the formula, and the "try this" with its ticks.

import { button, el, pageLink } from "../shared/dom.js";

/** Odd pieces of `text`, split at `pattern`, go in a `tag`. */
const marked = (text, pattern, tag) => text.split(pattern).map((piece, i) => (i % 2 ? el(tag, {}, piece) : piece));

// A lone letter is a variable, and so is the pair "mx".
const symbols = (text) => marked(text, /(?<![a-z’])(mx|[b-z])(?![a-z])/, "i");

/** @param {Py.Page["formula"][0][0]} piece */
function part(piece) {
  if (typeof piece === "string") return el("span", {}, ...symbols(piece));
  if (Array.isArray(piece)) return el("span.lesson-fraction", {}, part(piece[0]), el("span.lesson-over", {}, " over "), part(piece[1]));
  return piece.power ? el("sup", {}, ...symbols(piece.power)) : el("small", {}, ...symbols(piece.note));
}

export class Words {
  constructor(onward) {
    this.onward = onward;
    this.idea = el("div.lesson-idea");
    this.task = el("div.lesson-task", { "data-testid": "task", "aria-live": "polite" });
    this.ways = el("div.lesson-ways", { "data-testid": "ways-on" });
    this.node = el("aside.lesson-words", {}, this.idea, this.task, this.ways);
    this.shown = new Map();
  }

  /** Fill `node` again only when what it shows has changed, so that focus and selections survive a drag. */
  fill(node, source, children) {
    const key = JSON.stringify(source);
    if (this.shown.get(node) !== key) node.replaceChildren(...children().filter(Boolean));
    this.shown.set(node, key);
  }

  /** @param {Py.LessonPayload} payload */
  update({ title, about, goals, moral, own, lacks, atWork, number, lessons, page: { text, formula, note } }) {
    const state = lacks ? "lacks" : own ? "own" : lessons[number - 1][2] ? "done" : "open";
    this.fill(this.idea, [title, text, formula, state === "own"], () => [
      el("h2", {}, title),
      ...text.map((paragraph) => el("p", {}, ...marked(paragraph, "**", "strong"))),
      el("div.lesson-formula", { "data-testid": "formula" }, ...formula.map((line) => el("div", {}, ...line.map(part)))),
      state !== "own" && about && el("p.lesson-about", {}, about),
    ]);
    this.task.dataset.state = state;
    const tasks = {
      lacks: () => [el("h3", {}, "Showing the example, not your data"), el("p", {}, lacks)],
      own: () => [el("h3", {}, "On your data"), el("p", {}, note || "Nothing here changes your data or your fit.")],
      open: () => [el("h3", {}, "Try this"), ...goals.map(([goal, met]) => el("p.lesson-goal", { "data-met": String(met) }, goal))],
      done: () => [el("h3", {}, "✓ You did it"), el("p", {}, moral)],
    };
    this.fill(this.task, [state, goals, own && note, lacks], tasks[state]);
    this.fill(this.ways, number, () => {
      const [page, what] = atWork;
      const next = lessons[number]?.[0];
      return [
        pageLink(page, `${page} page: ${what}`),
        next && button("Next →", this.onward, { "aria-label": `Next: ${next}`, title: next }),
      ];
    });
  }
}
