// The part of a canvas's context that the charts' layers use, writing SVG instead of pixels.

const ANCHORS = { left: "start", center: "middle", right: "end" };
const STATE = ["fillStyle", "strokeStyle", "lineWidth", "lineJoin", "font", "textAlign", "dash", "group"];

const short = (value) => Math.round(100 * value) / 100;

export function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, typeof value === "number" ? short(value) : value);
  node.append(...children);
  return node;
}

/** Word and drawing programs do not read rgba(). */
function paintOf(role, color) {
  const [red, green, blue, opacity] = color.match(/[\d.]+(e-\d+)?/g);
  return { [role]: `rgb(${red},${green},${blue})`, [`${role}-opacity`]: opacity };
}

export class VectorContext {
  node = svg("g");
  group = this.node;
  fillStyle = "rgba(0,0,0,1)";
  strokeStyle = this.fillStyle;
  lineWidth = 1;
  lineJoin = "miter";
  font = "13px Arial";
  textAlign = "left";
  dash = [];
  path = "";
  saved = [];
  clips = 0;
  ruler = document.createElement("canvas").getContext("2d");

  save() {
    this.saved.push(Object.fromEntries(STATE.map((key) => [key, this[key]])));
  }

  restore() {
    Object.assign(this, this.saved.pop());
  }

  setLineDash(dash) {
    this.dash = dash;
  }

  beginPath() {
    this.path = "";
  }

  moveTo(x, y) {
    this.path += `M${short(x)} ${short(y)}`;
  }

  lineTo(x, y) {
    this.path += `${this.path ? "L" : "M"}${short(x)} ${short(y)}`;
  }

  closePath() {
    this.path += "Z";
  }

  rect(x, y, width, height) {
    this.path += `M${short(x)} ${short(y)}h${short(width)}v${short(height)}h${short(-width)}Z`;
  }

  /** Always a whole circle. */
  arc(x, y, radius) {
    const half = (way) => `a${short(radius)} ${short(radius)} 0 1 0 ${2 * way * short(radius)} 0`;
    this.path += `M${short(x - radius)} ${short(y)}${half(1)}${half(-1)}Z`;
  }

  clip() {
    const id = `layer-${this.clips++}`;
    this.group.append(svg("clipPath", { id }, svg("path", { d: this.path })));
    this.group = this.group.appendChild(svg("g", { "clip-path": `url(#${id})` }));
  }

  fill() {
    this.group.append(svg("path", { d: this.path, ...paintOf("fill", this.fillStyle) }));
  }

  stroke() {
    const line = { "stroke-width": this.lineWidth, "stroke-linejoin": this.lineJoin, "stroke-dasharray": this.dash.join() || "none" };
    this.group.append(svg("path", { d: this.path, fill: "none", ...paintOf("stroke", this.strokeStyle), ...line }));
  }

  fillRect(x, y, width, height) {
    const { path } = this;
    this.beginPath();
    this.rect(x, y, width, height);
    this.fill();
    this.path = path;
  }

  measureText(text) {
    return Object.assign(this.ruler, { font: this.font }).measureText(text);
  }

  fillText(text, x, y) {
    const [, weight, size, family] = this.font.match(/^(?:(\d+) )?([\d.]+)px (.*)$/);
    const font = { "font-family": family, "font-size": size, "font-weight": weight ? "bold" : "normal" };
    this.group.append(svg("text", { x, y, ...font, "text-anchor": ANCHORS[this.textAlign], ...paintOf("fill", this.fillStyle) }, text));
  }

  drawImage(canvas, x, y, width, height) {
    const image = this.group.appendChild(svg("image", { x, y, width, height, preserveAspectRatio: "none" }));
    image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", canvas.toDataURL());
  }
}
