// The Learn page: the lesson's words beside its picture.

import { button, choice, el, setText } from "../shared/dom.js";
import { Board } from "./board.js";
import { Again, Factors, Games, Rivals } from "./extras.js";
import { Words } from "./words.js";

const SOURCES = [
  [false, "Example"],
  [true, "My data"],
];
/** @satisfies {Record<keyof Py.Extras, unknown>} */
const EXTRAS = { games: Games, factors: Factors, rivals: Rivals, again: Again };

/** @param {Py.LessonPayload} payload @param {Send<Py.LessonMessage>} send */
export function mount(element, payload, send) {
  /** @param {Py.LessonMessage} message */
  const move = (message) => send({ ...message, desk: payload.desk });
  const tabs = payload.lessons.map(([name, text], i) =>
    el("button.lesson-tab", { type: "button", "aria-label": name, onclick: () => send({ lesson: i + 1 }) }, el("b"), el("span", {}, text)),
  );
  const data = choice("Data for the lesson", SOURCES, (own) => send({ own }));
  const words = new Words(() => {
    send({ lesson: payload.number + 1 });
    bar.scrollIntoView({ block: "end" }); // on a phone, the button is a screen below the lesson's start
  });
  const reading = el("p.lesson-reading", { role: "status", "data-testid": "reading" });
  const reset = button("Reset", () => move({ reset: true }), { title: "Put everything back where it started" });
  const tiles = el("div.lesson-tiles");
  const stage = el("section.lesson-stage");
  const bar = el("div.lesson-bar", {}, el("nav", { "aria-label": "Lessons" }, ...tabs), data.node);
  const lesson = element.appendChild(el("div.lesson", {}, bar, words.node, stage));
  // Words that grow or shrink during a drag must not move the picture, so what is around it keeps its height.
  stage.addEventListener("gotpointercapture", (event) => {
    if (!built.board.node.contains(event.target)) return;
    for (const part of [lesson, reading, tiles]) part.style.setProperty("--held", `${part.getBoundingClientRect().height}px`);
    lesson.classList.add("le-held");
  });
  stage.addEventListener("lostpointercapture", () => lesson.classList.remove("le-held"));
  let built = null;

  /** A new stage, for another lesson or other data. */
  function build() {
    built?.board.destroy();
    const board = new Board(move);
    const steps = choice("Step", [...payload.steps.entries(), ...(payload.steps.length ? [] : [[0]])], (step) => move({ step }));
    const extras = Object.keys(payload.page.extra).map((name) => [name, new EXTRAS[name](move, board)]);
    const nodes = (onTop) => extras.filter(([, extra]) => Boolean(extra.onTop) === onTop).map(([, extra]) => extra.node);
    const top = el("div.lesson-top", {}, payload.steps.length ? steps.node : reading, ...nodes(true), reset);
    stage.replaceChildren(top, ...(payload.steps.length ? [reading] : []), board.node, ...nodes(false), tiles);
    lesson.dataset.lesson = payload.number;
    return { desk: payload.desk, board, steps, extras };
  }

  function update(next, settled = true) {
    payload = next;
    if (built?.desk !== payload.desk) built = build();
    tabs.forEach((tab, i) => {
      const [, , done] = payload.lessons[i];
      tab.setAttribute("aria-current", i + 1 === payload.number);
      tab.classList.toggle("le-done", done);
      tab.firstChild.dataset.mark = done ? "✓" : i + 1;
    });
    data.node.hidden = payload.own === null;
    if (settled) {
      data.set(payload.own);
      built.steps.set(payload.step);
    }
    lesson.dataset.step = payload.step;
    words.update(payload);
    setText(reading, payload.page.reading);
    tiles.hidden = !payload.page.tiles.length;
    tiles.replaceChildren(...payload.page.tiles.map(tile));
    for (const [name, extra] of built.extras) extra.update(payload.page.extra[name], settled);
    built.board.update(payload.page.plots, settled);
  }

  update(payload);
  return { update, destroy: () => built.board.destroy() };
}

function tile([label, value, note, tone]) {
  const parts = [el("span", {}, label), el("strong", {}, value), el("span.muted", {}, note)];
  return el("div.lesson-tile", { "data-tone": tone, "data-testid": "tile" }, ...parts);
}
