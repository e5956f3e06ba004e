// Building the page. Strings always become text nodes, never markup.

/** el("p.note.small", {title: "x", onclick}, "text", child): "on..." keys are handlers, the rest attributes. */
export function el(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.map((one) => `le-${one}`));
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (value != null && value !== false) node.setAttribute(key, value === true ? "" : value);
  }
  node.append(...children.filter((child) => child != null && child !== false));
  return node;
}

export function setText(node, text) {
  if (node.textContent !== String(text)) node.textContent = text;
}

/** Widen a box to the longest of the texts that it will hold, so that it neither clips one nor jumps. */
export function fitBox(box, texts) {
  box.style.setProperty("--le-characters", Math.max(0, ...texts.map((text) => text.length)));
}

/** Give a paragraph the height of the longest of the texts that it will hold, so that nothing beneath it jumps. */
export function fitLines(paragraph, texts) {
  paragraph.dataset.longest = texts.reduce((longest, text) => (text.length > longest.length ? text : longest), "");
}

export function button(label, onclick, attributes = {}) {
  return el("button.button", { type: "button", onclick, ...attributes }, label);
}

/** A link to one of the app's pages, such as "Learn". Whatever holds the picture hears "page", and turns to it without a reload. */
export function pageLink(name, label) {
  function onclick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    link.dispatchEvent(new CustomEvent("page", { bubbles: true, detail: name.toLowerCase() }));
  }
  const link = el("a.link", { href: name.toLowerCase() === "fit" ? "./" : name.toLowerCase(), onclick }, label);
  return link;
}

/** A 16 by 16 icon from an SVG path. */
export function icon(path) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", path);
  return svg;
}

/** A labelled drop-down. `fill(options, value)` takes [value, text] pairs. */
export function dropdown(label, onchange) {
  const select = el("select", { "aria-label": label, onchange: () => onchange(select.value) });
  const node = el("label.field", {}, el("span", {}, label), select);
  let filled;
  function fill(options, value) {
    if (filled !== (filled = JSON.stringify(options))) {
      select.replaceChildren(...options.map(([key, text]) => el("option", { value: key }, text)));
    }
    select.value = value;
  }
  return { node, fill };
}

/** Buttons of which one is pressed. `options` are [value, ...content] lists. */
export function choice(label, options, onchange = (_) => {}) {
  const buttons = options.map(([value, ...content]) =>
    el(
      "button.button",
      {
        type: "button",
        onclick: () => {
          set(value);
          onchange(value);
        },
      },
      ...content,
    ),
  );
  const group = { value: null, set, node: el("div.choice", { role: "group", "aria-label": label }, ...buttons) };
  function set(value) {
    group.value = value;
    buttons.forEach((one, i) => one.setAttribute("aria-pressed", options[i][0] === value));
  }
  set(options[0][0]);
  return group;
}

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
