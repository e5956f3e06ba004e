// A saved report: mounts each picture where its placeholder stands, and lets the Fit picture follow the cutoff.

import * as chart from "../chart/main.js";
import * as cutoff from "../cutoff/main.js";
import * as fit from "../fit/main.js";
import { refreshThemes } from "../shared/chart.js";
import { copyResults } from "../shared/copy.js";
import { button, el } from "../shared/dom.js";
import * as shrinkage from "../shrinkage/main.js";

const MODULES = { chart, cutoff, fit, shrinkage };

/**
 * The methods paragraph is about one cutoff, so any other is pointed out, on paper too.
 * @param {Py.CutoffPayload} payload
 */
function markMoves(place, payload, view) {
  const reported = payload.stops.texts[payload.stops.values.indexOf(payload.cutoff)];
  const back = button("Put it back", () => view.update(payload));
  const note = el("p.row.moved", { role: "status" }, `The cutoff has been moved from ${reported}, which the methods describe.`, back);
  place.append(note);
  place.addEventListener("cutoff", ({ detail }) => note.classList.toggle("le-shown", detail !== payload.cutoff));
}

export function mount(element, payloads) {
  for (const place of element.querySelectorAll("[data-module]")) {
    /** @type {Py.FitPayload & Py.CutoffPayload} */
    const payload = payloads[place.dataset.payload];
    const view = MODULES[place.dataset.module].mount(place, payload);
    // A marker's cutoff is no probability, and the Fit picture then has the model's own as its one stop.
    if (payload.follows && payload.stops.values.length > 1)
      element.addEventListener("cutoff", ({ detail }) => view.update({ ...payload, cutoff: detail }));
    if (place.dataset.module === "cutoff") markMoves(place, payload, view);
  }
  element.addEventListener("click", copyResults);
  // Paper is white and of one width whatever the screen is, and nothing on it can be unfolded.
  let folded = [];
  function setPaper(on) {
    if (on) folded = [...element.querySelectorAll(".le-more:not([open])")];
    for (const details of folded) {
      details.open = on;
      details.dispatchEvent(new Event("toggle")); // the browser's own comes after the sheet is laid out
    }
    document.documentElement.classList.toggle("le-paper", on);
    refreshThemes();
  }
  addEventListener("beforeprint", () => setPaper(true));
  addEventListener("afterprint", () => setPaper(false));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refreshThemes);
}
