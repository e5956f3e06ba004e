// Copies a table so that it pastes as one into Word or a spreadsheet, where text stays text and numbers are numbers.

import { el } from "./dom.js";

const NUMBER = /^[+−-]?(0|[1-9]\d{0,2}(,\d{3})+|[1-9]\d*)(\.\d+)?$/;
// What a spreadsheet would run. A space of no width stops that, and Word does not show it.
const FORMULA = /^[=+\-@]/;
const CONFIRM_MS = 1500;

/** `read()` gives the rows of texts, the headings first, and a note to go beneath. */
export function copyButton(read) {
  const button = el("button.copy", { type: "button", "aria-label": "Copy", title: "Copy this table" });
  button.addEventListener("click", () => copy(button, ...read()));
  return button;
}

/** For the tables that Python writes, whose buttons have no handler of their own. */
export function copyResults({ target }) {
  if (!target.matches?.(".le-result .le-copy")) return;
  const result = target.closest(".le-result");
  copy(target, rowsOf(result.querySelector("table")), result.querySelector(".le-note")?.textContent);
}

/** The texts of a table's cells, less any column that is hidden. */
export function rowsOf(table) {
  const shown = [...table.rows[0].cells].map((cell) => getComputedStyle(cell).display !== "none");
  const text = (node) => (node.nodeType === Node.TEXT_NODE ? node.data : [...node.childNodes].map(text).join(" "));
  return [...table.rows].map((row) => [...row.cells].filter((_, i) => shown[i]).map(text));
}

function copy(button, given, note = "") {
  const tidy = (text) => text.replace(/\s+/g, " ").trim();
  const cells = given.map((row) => Array.from(given[0], (_, i) => cellOf(tidy(row[i] ?? ""), i > 0)));
  const row = (line, i) => el("tr", {}, ...line.map(({ node }) => (i ? node("td") : node("th"))));
  const table = el("table", { border: 1, style: "border-collapse:collapse" }, ...cells.map(row));
  const foot = cellOf(tidy(note), false).plain;
  const lines = [...cells.map((line) => line.map(({ plain }) => plain).join("\t")), ...(foot ? [foot] : [])];
  function fill(event) {
    event.preventDefault();
    event.clipboardData.setData("text/html", `<meta charset="utf-8">${table.outerHTML}${foot && el("p", {}, foot).outerHTML}`);
    event.clipboardData.setData("text/plain", lines.join("\n"));
  }
  // Unlike the newer clipboard, this also works at a classroom's plain address. Safari wants something selected.
  document.addEventListener("copy", fill);
  getSelection().selectAllChildren(button.parentElement);
  const done = document.execCommand("copy");
  getSelection().removeAllRanges();
  document.removeEventListener("copy", fill);
  button.ariaLabel = done ? "Copied" : "Not copied";
  setTimeout(() => (button.ariaLabel = "Copy"), CONFIRM_MS);
}

/** The attributes are Excel's and LibreOffice's, without which 10-19 becomes a date and −0.5 stays text. */
function cellOf(text, mayBeNumber) {
  const value = mayBeNumber && NUMBER.test(text) && text.replace("−", "-").replace(/[,+]/g, "");
  const shown = !value && FORMULA.test(text) ? `\u200b${text}` : text;
  const kind = value ? { "x:num": value, sdval: value, align: "right" } : { style: 'mso-number-format:"\\@"', sdnum: "1033;0;@" };
  const plain = value || (shown.startsWith('"') ? `"${shown.replaceAll('"', '""')}"` : shown);
  return { plain, node: (tag) => el(tag, kind, shown) };
}
