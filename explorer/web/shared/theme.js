// Colours come from the CSS variables in style.css, so charts follow the page's theme.

const TOKENS = ["event", "other", "ink", "muted", "grid", "accent", "good", "paper"];

/** {rgb(name), color("@event/0.5"), font, key}, as they stand for this element now. */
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
  const font = getComputedStyle(element).fontFamily;
  return { color, rgb: (name) => channels[name], font, key: JSON.stringify(channels) };
}

/** A copy of a figure with its colour tokens resolved. Only colour properties are read, never text. */
export function withColors(value, theme, isColor = false) {
  if (typeof value === "string") return isColor && value[0] === "@" ? theme.color(value) : value;
  if (Array.isArray(value)) return value.map((item) => withColors(item, theme, isColor));
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withColors(item, theme, /color(scale)?$/.test(key))]));
}
