// One still figure: {figure, height}.
import { Chart } from "../shared/chart.js";

// A page's figures are drawn one to a frame, so that its words and first pictures do not wait for its last.
let queue = Promise.resolve();
const aFrame = () => new Promise((done) => setTimeout(done, 10));

export function mount(element, payload) {
  const chart = new Chart({ hover: true });
  let gone = false;
  chart.node.classList.add("le-still");
  element.append(chart.node);

  function update(next) {
    payload = next;
    chart.node.style.setProperty("--le-height", `${payload.height}px`);
    if (chart.shows(payload.figure)) return;
    chart.node.setAttribute("aria-busy", true);
    const draw = () => gone || (chart.show(payload.figure), chart.node.removeAttribute("aria-busy"));
    queue = queue.then(aFrame).then(draw).catch(reportError);
  }

  update(payload);
  return { update, destroy: () => ((gone = true), chart.destroy()) };
}
