// A box for typing a number, or a date or time if its type is changed to that.

import { el } from "./dom.js";

/** `onenter(value)` gets the number, a share if `percent`, or null from an empty box that is `optional`. */
export function entry(label, onenter, { percent = false, optional = false } = {}) {
  const node = el("input.number", { type: "text", inputmode: "decimal", "aria-label": label, readonly: !onenter });
  let typing = false;
  node.addEventListener("input", () => {
    typing = true;
    node.setCustomValidity("");
  });
  node.addEventListener("blur", () => (typing = false));
  node.addEventListener("change", enter);
  function enter() {
    if (node.type !== "text") return void (node.value >= "1000" && onenter(node.value)); // a year is typed digit by digit
    const { text, value, objection } = readNumber(node.value, percent);
    node.setCustomValidity(text || !optional ? objection : "");
    if (!node.reportValidity()) return;
    typing = false;
    onenter(text ? (percent ? tidy(value / 100) : value) : null);
  }
  /** Show a stored value, unless another is being typed. */
  function set(value) {
    if (typing) return;
    node.setCustomValidity("");
    node.value = percent && value !== null ? tidy(100 * value) : (value ?? "");
  }
  return { node, set };
}

/** A typed number's bare `text` and `value`, and any `objection` to it. */
export function readNumber(typed, percent = false) {
  const text = typed
    .replace(percent ? /[\s%]/g : /[\s\p{Sc}]/gu, "")
    .replace("−", "-")
    .replace(/×10([⁻⁰¹²³⁴-⁹]+)$/, exponent);
  const value = Number(ungrouped(text).replace(",", ".") || NaN);
  let objection = Number.isFinite(value) ? "" : "Type a number, such as 12.5.";
  if (/^-?[1-9]\d{0,2},\d{3}$/.test(text))
    objection = `Type ${text.replace(",", "")} or ${text.replace(",", ".")}: the comma could mean either.`;
  return { text, value, objection };
}

/** Without its thousands separators, where they can be nothing else: "1,000,000", "1,000.5" or "1.000,5". */
function ungrouped(text) {
  if (/^-?[1-9]\d{0,2}(,\d{3})+(,\d{3}|\.\d*)$/.test(text)) return text.replaceAll(",", "");
  return /^-?[1-9]\d{0,2}(\.\d{3})+(\.\d{3}|,\d*)$/.test(text) ? text.replaceAll(".", "") : text;
}

/** A power of ten as the page prints it, in the form that `Number` reads. */
const exponent = (_, raised) => `e${raised.normalize("NFKC").replace("−", "-")}`;

const tidy = (value) => Number(value.toPrecision(15));
