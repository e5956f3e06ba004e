// Mounts a module of web/ in a Streamlit component, and keeps one message to Python in flight at a time.

const base = new URL("web/", location.href);
const PATIENCE_MS = 3000;
// This source is evaluated afresh for each component, so what they share lives on the window.
const shared = (window.logitExplorer ??= { files: {}, hosts: new WeakMap(), sequence: Date.now() });

function load(tag, attributes) {
  return (shared.files[attributes.src ?? attributes.href] ??= new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(tag), attributes, { onload, onerror }));
  }));
}

/** Plotly throws and catches errors as it starts. Under a debugger, their stack traces cost half a second. */
function loadPlotly() {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = undefined;
  return load("script", { src: new URL("plotly.min.js", base) }).finally(() => (Error.stackTraceLimit = limit));
}

function fetchModule(name) {
  const sheets = ["shared", name].map((folder) => load("link", { rel: "stylesheet", href: new URL(`${folder}/style.css`, base) }));
  const scripts = [`${name}/main.js`, "shared/chart.js"].map((path) => import(new URL(path, base).href));
  return Promise.all([...scripts, (shared.plotly ??= loadPlotly()), ...sheets]);
}

/** A picture is as tall as the screen, less any question or notice above it. */
function leaveRoomAbove() {
  const above = document.querySelector(".st-key-suspects");
  shared.above ??= new ResizeObserver(() => {
    const height = document.querySelector(".st-key-suspects")?.clientHeight;
    document.documentElement.style.setProperty("--le-above", height ? `calc(${height}px + 0.4rem)` : "0px");
  });
  if (above) shared.above.observe(above);
}

class Host {
  constructor(parent, name) {
    this.element = Object.assign(document.createElement("div"), { className: "le-root" });
    this.waiting = [];
    parent.append(this.element);
    fetchModule(name).then(([module, { refreshThemes }]) => {
      if (this.gone) return;
      this.refreshThemes = refreshThemes;
      this.view = module.mount(this.element, this.data.payload, (message) => this.send(message));
    });
  }

  /** Messages that wait their turn are merged, so only the newest value of each key is sent. Strokes stay apart. */
  send(message) {
    const { stroke = message.stroke } = this.waiting.at(-1) ?? {};
    this.waiting.push({ ...((message.stroke ?? stroke) === stroke && this.waiting.pop()), ...message });
    if (!this.inFlight) this.flush();
  }

  flush() {
    clearTimeout(this.timer);
    this.inFlight = this.waiting.length && !this.gone ? ++shared.sequence : null;
    this.element.dataset.busy = String(Boolean(this.inFlight));
    if (!this.inFlight) return;
    this.post({ sequence: this.inFlight, body: this.waiting.shift(), tries: 1 });
  }

  /** Until it is answered, since one that is sent while the connection is down goes nowhere. @param {Py.Envelope} envelope */
  post(envelope) {
    this.component.setStateValue("message", envelope);
    this.timer = setTimeout(() => this.post({ ...envelope, tries: envelope.tries + 1 }), PATIENCE_MS);
  }

  /** @param {Py.Delivery} data */
  receive(component, data) {
    leaveRoomAbove();
    this.component = component;
    this.data = data;
    if (data.answered === this.inFlight) this.flush();
    this.view?.update(data.payload, !this.inFlight);
    if (this.colors !== (this.colors = getComputedStyle(this.element).color)) requestAnimationFrame(() => this.refreshThemes?.());
  }

  destroy() {
    this.gone = true;
    clearTimeout(this.timer);
    this.view?.destroy();
    this.element.remove();
  }
}

export default function (component) {
  const parent = component.parentElement;
  /** @type {Py.Delivery} */
  const data = JSON.parse(new TextDecoder().decode(component.data));
  if (!shared.hosts.has(parent)) shared.hosts.set(parent, new Host(parent, data.module));
  shared.hosts.get(parent).receive(component, data);
  return () => {
    shared.hosts.get(parent)?.destroy();
    shared.hosts.delete(parent);
  };
}
