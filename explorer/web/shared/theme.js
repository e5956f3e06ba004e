// Colours and scale come from CSS variables, so charts follow the page's theme and the screen's size.

const TOKENS = ["event", "other", "ink", "muted", "grid", "accent", "good", "paper"];

/** {rgb(name), color("@event/0.5"), font, scale, key}, as they stand for this element now. */
export function readTheme(element) {
  const probe = element.appendChild(document.createElement("i"));
  const channels = {};
  for (const name of TOKENS) {
    probe.style.color = `var(--le-${name})`;
    channels[name] = getComputedStyle(probe)
      .color.match(/[\d.]+/g)
      .slice(0, 3)
      .map(Number);
  }
  probe.remove();
  function color(token) {
    const [name, alpha = 1] = token.slice(1).split("/");
    return `rgba(${channels[name]},${alpha})`;
  }
  const style = getComputedStyle(element);
  const scale = Number(style.getPropertyValue("--le-scale"));
  return { color, rgb: (name) => channels[name], font: style.fontFamily, scale, key: JSON.stringify([channels, scale]) };
}

/** The light theme at a laptop's scale, in a font that a saved picture can count on. */
export function paperTheme() {
  const probe = document.body.appendChild(Object.assign(document.createElement("div"), { className: "le-root le-on-paper" }));
  const theme = readTheme(probe);
  probe.remove();
  return theme;
}

/** A copy of a figure with its colour tokens resolved. Only colour properties are read, never text. */
export function withColors(value, theme, isColor = false) {
  if (typeof value === "string") return isColor && value[0] === "@" ? theme.color(value) : value;
  if (Array.isArray(value)) return value.map((item) => withColors(item, theme, isColor));
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withColors(item, theme, /color(scale)?$/.test(key))]));
}

// Plotly's properties that are in pixels, as "parent.key". A bar's width, say, is in the data's units.
const PIXELS = /(font|marker)\.size$|^(line|error_[xy])\.width$|^margin\.|\.([xy]shift|standoff|thickness|borderpad|ticklen)$/;

/** A copy of a figure with its text, margins, markers and lines `scale` times as large. */
export function enlarged(value, scale, parent = "", key = "") {
  if (scale === 1 || value === null) return value;
  if (typeof value === "number") return PIXELS.test(`${parent}.${key}`) ? value * scale : value;
  if (typeof value !== "object" || /^[xyz]$/.test(key)) return value;
  if (Array.isArray(value)) return value.map((item) => enlarged(item, scale, parent, key));
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, enlarged(item, scale, key, name)]));
}
