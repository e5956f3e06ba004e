// A chart as a file that is fit to print: drawn again on white, at one size whatever the window's, with a caption.

import { button, el, icon } from "./dom.js";
import { paperTheme } from "./theme.js";
import { svg, VectorContext } from "./vector.js";

const ARROW = "M7 2h2v6h2.5L8 12 4.5 8H7zM2 13h12v1.5H2z";
// In pixels, at 96 to the inch: 7 inches across, or 5 for a square.
const [INCH, WIDE, TALL, SQUARE] = [96, 672, 400, 480];
const [EDGE, LINE, CAPTION] = [10, 15, 11];
const DPI = 300;
// A PNG's pHYs chunk for 300 dpi, with its checksum, and where it goes: after the header.
const DENSITY = [0, 0, 0, 9, 0x70, 0x48, 0x59, 0x73, 0, 0, 0x2e, 0x23, 0, 0, 0x2e, 0x23, 1, 0x78, 0xa5, 0x3f, 0x76];
const HEADER = 33;

const inXml = (text) => text.replace(/[^\P{Cc}\s]|[\v\f]/gu, " ");

/** The arrow in a chart's corner, which unfolds the two formats. */
export function saveMenu(chart) {
  const open = (on) => arrow.setAttribute("aria-expanded", String(on));
  const arrow = button(icon(ARROW), () => open(arrow.ariaExpanded !== "true"), { "aria-label": "Save the chart", title: "Save the chart" });
  const formats = ["PNG", "SVG"].map((format) =>
    button(
      format,
      () => {
        open(false);
        arrow.focus();
        return save(chart, format);
      },
      { "aria-label": `Save as ${format}` },
    ),
  );
  open(false);
  const onkeydown = ({ key }) => key === "Escape" && open(false);
  return el("div.save", { onkeydown }, arrow, ...formats);
}

async function save(chart, format) {
  const { text, width, height } = await picture(chart);
  const file = format === "SVG" ? new Blob([text], { type: "image/svg+xml" }) : await png(text, width, height);
  const name = chart.figure.description
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .slice(0, 80);
  const href = URL.createObjectURL(file);
  el("a", { href, download: `${name}.${format.toLowerCase()}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function picture(chart) {
  const { description, caption = [], ratio } = chart.figure;
  const [theme, under, over] = [paperTheme(), new VectorContext(), new VectorContext()];
  const width = ratio === 1 ? SQUARE : WIDE;
  Object.assign(over, { font: `${CAPTION}px ${theme.font}`, fillStyle: theme.color("@ink") });
  const lines = wrapped([`${description}.`, ...caption, ...chart.caption()].join(" "), width - 2 * EDGE, over);
  const foot = LINE * lines.length + EDGE;
  const plot = ratio === 1 ? SQUARE - foot : (chart.paperHeight ?? TALL);
  lines.forEach((line, i) => over.fillText(line, EDGE, plot + CAPTION + 2 + LINE * i));

  const figure = chart.onPaper(width, plot, theme, under, over);
  const markup = await Plotly.toImage(figure, { format: "svg", width, height: plot, imageDataOnly: true });
  const traces = svg("g", {}, ...new DOMParser().parseFromString(inXml(markup), "image/svg+xml").documentElement.children);
  const height = plot + foot;
  const sheet = svg(
    "svg",
    { width: `${width / INCH}in`, height: `${height / INCH}in`, viewBox: `0 0 ${width} ${height}` },
    svg("rect", { width, height, fill: "#fff" }),
    under.node,
    traces,
    over.node,
  );
  return { text: inXml(new XMLSerializer().serializeToString(sheet)), width, height };
}

function wrapped(text, width, context) {
  const lines = [""];
  for (const word of text.split(/(?<= )|(?<=\S{40})/)) {
    if (context.measureText(lines.at(-1) + word.trim()).width > width) lines.push("");
    lines[lines.length - 1] += word;
  }
  return lines.map((line) => line.trim());
}

async function png(text, width, height) {
  const image = el("img", { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
  await image.decode();
  const canvas = el("canvas", { width: Math.round((width * DPI) / INCH), height: Math.round((height * DPI) / INCH) });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  const plain = await new Promise((done) => canvas.toBlob(done));
  return new Blob([plain.slice(0, HEADER), new Uint8Array(DENSITY), plain.slice(HEADER)], { type: "image/png" });
}
