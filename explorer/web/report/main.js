// A saved report: mounts each picture where its placeholder stands, and lets the Fit picture follow the cutoff.

import * as chart from "../chart/main.js";
import * as cutoff from "../cutoff/main.js";
import * as fit from "../fit/main.js";
import { refreshThemes } from "../shared/chart.js";

const MODULES = { chart, cutoff, fit };

export function mount(element, payloads) {
  for (const place of element.querySelectorAll("[data-module]")) {
    const payload = payloads[place.dataset.payload];
    const view = MODULES[place.dataset.module].mount(place, payload);
    if (payload.follows) element.addEventListener("cutoff", ({ detail }) => view.update({ ...payload, cutoff: detail }));
  }
  // Paper is white whatever the screen is.
  for (const [event, scheme] of [["beforeprint", "light"], ["afterprint", ""]]) {
    addEventListener(event, () => ((document.documentElement.style.colorScheme = scheme), refreshThemes()));
  }
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refreshThemes);
}
