// The two small charts: the climb by step, and the surface with the solver's path.

import { Chart } from "../shared/chart.js";
import { clamp, dropdown, el, setText } from "../shared/dom.js";

const points = (pairs) => ({ x: pairs.map((pair) => pair?.[0] ?? null), y: pairs.map((pair) => pair?.[1] ?? null) });

export class Side {
  /**
   * `restart(message)` asks Python for a new climb; it is absent in a report.
   * @param {Send<Py.FitMessage>} send @param {Send<Py.FitMessage>} restart
   */
  constructor(send, restart) {
    this.climb = new Chart({ queued: true });
    this.surface = new Chart({ testid: "surface", queued: true });
    this.value = el("strong", { "data-testid": "log-likelihood" });
    this.hint = el("span.muted.small");
    this.pins = el("ol.pins.small", { "aria-label": "Pinned attempts" });
    const choose = (axis) => (value) => send({ pair: this.payload.surface.pair.with(axis, Number(value)) });
    this.pair = [dropdown("Across", choose(0)), dropdown("Up", choose(1))];
    this.pairRow = el("div.pair.small", {}, ...this.pair.map((one) => one.node));
    this.heading = el("span.label");
    this.lower = el("div.pane", {}, el("div.pane-title", {}, this.heading, this.hint), this.pairRow, this.surface.node);
    const label = el("span.label", { title: "The logarithm of the likelihood. Nearer 0 is more likely." }, "Log-likelihood");
    const upper = el("div.pane", {}, el("div.pane-title", {}, label, this.value), this.climb.node, this.pins);
    this.node = el("div.side", {}, upper, this.lower);
    this.canAsk = Boolean(send);
    if (!send) return;
    this.surface.surface.style.cursor = "crosshair";
    this.surface.surface.addEventListener("click", (event) => {
      if (!this.surface.laidOut) return;
      const { x, y, inside } = this.surface.pointer(event);
      if (inside) restart({ place: [x, y] });
    });
  }

  /** @param {Py.FitPayload} payload */
  update(payload) {
    const { climb, surface, frames, pins, live } = (this.payload = payload);
    this.index = null;
    this.node.classList.toggle("le-stale", Boolean(live));
    this.node.classList.toggle("le-blank", !frames.length);
    if (!frames.length) setText(this.value, "");
    if (live) return; // mid-stroke, the charts keep their last state
    this.climb.node.hidden = !climb;
    this.pins.hidden = !pins;
    if (pins) {
      const rows = pins.map(({ text }) => el("li", {}, text));
      this.pins.replaceChildren(...(rows.length ? rows : [el("li.muted.none", {}, "Pin an attempt to keep it here and on the picture.")]));
    }
    if (climb) this.climb.show(climb);
    this.lower.hidden = !surface;
    if (!surface) return;
    const sliced = surface.terms.length > 2;
    setText(this.heading, sliced ? "A slice of the surface" : "Likelihood surface");
    setText(this.hint, surface.note || (this.canAsk ? "Click to start there" : ""));
    this.heading.title = `Every place is one curve, and stronger green is more likely.${sliced ? " The other coefficients are held at the fit." : ""}`;
    this.pairRow.hidden = !sliced || !this.canAsk;
    this.pair.forEach((one, axis) =>
      one.fill(
        [...surface.terms.entries()].filter(([j]) => j !== surface.pair[1 - axis]),
        surface.pair[axis],
      ),
    );
    this.surface.show(surface.figure);
  }

  render(index) {
    if (index === this.index) return;
    this.index = index;
    const { frames, climb, surface, pins = [] } = this.payload;
    const [frame, sofar] = [frames[index], frames.slice(0, index + 1)];
    setText(this.value, frame.logLikelihood);
    if (climb) this.climb.move({ climb: points(sofar.map((one) => [one.step, one.value])), here: points([[frame.step, frame.value]]) });
    if (!surface) return;
    const { limits } = this.surface;
    // An overshoot can fly far off the chart; its marker waits at the edge.
    const here = frame.place.map((value, axis) => clamp(value, limits[axis][0], limits[axis][1]));
    const from = frames[index - 1]?.place;
    this.surface.move({
      path: points([...pins, ...sofar].map((one) => one.place)),
      rejected: points(frame.rejectedPlaces.flatMap((place) => [from, place, null])),
      here: points([here]),
    });
  }

  destroy() {
    this.climb.destroy();
    this.surface.destroy();
  }
}
