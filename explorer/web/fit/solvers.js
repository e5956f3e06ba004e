// The panel that opens on request: the solver, the player's speed, and the surface with the solver's path.

import { Chart } from "../shared/chart.js";
import { button, clamp, dropdown, el, setText } from "../shared/dom.js";

const points = (pairs) => ({ x: pairs.map((pair) => pair?.[0] ?? null), y: pairs.map((pair) => pair?.[1] ?? null) });

export class Solvers {
  /**
   * `restart(message)` asks Python for a new climb. A report has no `send`, and only shows the surface.
   * @param {Send<Py.FitMessage>} send @param {Send<Py.FitMessage>} restart @param {Node} pace the player's controls
   */
  constructor(send, restart, pace) {
    const flip = (panel) => {
      const { panels } = this.payload;
      this.revealing = !panels.includes(panel) && panel;
      send({ panels: this.revealing ? [...panels, panel] : panel === "solvers" ? [] : ["solvers"] });
    };
    this.toggle = button("Solvers", () => flip("solvers"), { title: "The solver, its speed and the likelihood surface", hidden: !send });
    this.compare = button("Compare solvers", () => flip("comparison"), { hidden: !send });
    this.solver = dropdown("Solver", (value) => restart({ solver: value }));
    this.rate = dropdown("Learning rate", (value) => restart({ rate: Number(value) || null }));
    this.surface = new Chart({ testid: "surface", queued: true });
    const choose = (axis) => (value) => send({ pair: this.payload.surface.pair.with(axis, Number(value)) });
    this.pair = [dropdown("Across", choose(0)), dropdown("Up", choose(1))];
    this.pairRow = el("div.pair.small", {}, ...this.pair.map((one) => one.node));
    this.heading = el("span.label");
    this.hint = el("span.muted.small");
    const choices = el("div.row", {}, this.solver.node, this.rate.node);
    this.node = el("div.pane.solvers", {}, choices, pace, this.heading, this.hint, this.pairRow, this.surface.node, this.compare);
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
    const { panels, solvers, surface, frames, live } = (this.payload = payload);
    this.index = null;
    this.node.hidden = !panels.includes("solvers");
    this.toggle.setAttribute("aria-pressed", !this.node.hidden);
    this.compare.setAttribute("aria-pressed", panels.includes("comparison"));
    this.node.classList.toggle("le-stale", Boolean(live));
    this.node.classList.toggle("le-blank", !frames.length);
    this.solver.node.hidden = !solvers;
    this.rate.node.hidden = payload.solver !== "gradient";
    if (solvers) {
      this.solver.fill(solvers, payload.solver);
      this.rate.fill(payload.rates, payload.rate ?? "");
    }
    if (panels.includes(this.revealing)) this.reveal();
    if (!surface) return; // mid-stroke, the chart keeps its last state
    const sliced = surface.terms.length > 2;
    setText(this.heading, sliced ? "A slice of the surface" : "Likelihood surface");
    const greener = payload.penalised ? "better, after the penalty" : "more likely";
    const how = [`Each place is a curve, and greener is ${greener}.`, this.canAsk && "Click to start there.", surface.note];
    setText(this.hint, how.filter(Boolean).join(" "));
    this.heading.title = sliced ? "The other coefficients are held at the fit." : "";
    this.pairRow.hidden = !sliced || !this.canAsk;
    this.pair.forEach((one, axis) =>
      one.fill(
        [...surface.terms.entries()].filter(([j]) => j !== surface.pair[1 - axis]),
        surface.pair[axis],
      ),
    );
    this.surface.show(surface.figure);
  }

  /** What was just opened may lie below the fold. The comparison follows this module, and takes a moment to come. */
  reveal() {
    if (this.revealing === "solvers") this.node.scrollIntoView({ block: "nearest" });
    else setTimeout(() => this.compare.scrollIntoView({ block: "center" }), 400);
    this.revealing = false;
  }

  render(index) {
    const { frames, surface, pins = [] } = this.payload;
    if (!surface || this.index === (this.index = index)) return;
    const frame = frames[index];
    const { limits } = this.surface;
    // An overshoot can fly far off the chart; its marker waits at the edge.
    const here = frame.place.map((value, axis) => clamp(value, limits[axis][0], limits[axis][1]));
    const from = frames[index - 1]?.place;
    this.surface.move({
      path: points(frames.slice(0, index + 1).map((one) => one.place)),
      pins: points(pins.map((one) => one.place)),
      rejected: points(frame.rejectedPlaces.flatMap((place) => [from, place, null])),
      here: points([here]),
    });
  }

  destroy() {
    this.surface.destroy();
  }
}
