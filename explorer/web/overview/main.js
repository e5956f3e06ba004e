// Every column against the outcome: a table that is sorted and searched here, and ticked without waiting for Python.

import { copyButton } from "../shared/copy.js";
import { button, el, setText } from "../shared/dom.js";
import { Row, textsOf } from "./row.js";

// Rows join the page so many at a time, as its end comes near.
const BATCH = 120;
const COLUMNS = ["used", "name", "sketch", "level", "class", "class", "missing", "crude", "auc", "adjusted"];

/** @param {Py.OverviewPayload} payload @param {(message: Py.OverviewMessage) => void} send */
export function mount(element, payload, send) {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  /** Changes that Python has yet to answer. A newer message replaces one that is waiting, so each holds them all.
   * @type {Map<string, Py.ColumnChange>} */
  const pending = new Map();
  const order = { by: "", reversed: false };
  let limit = BATCH;

  const search = el("input.number.search", {
    type: "search",
    placeholder: "Find a column",
    "aria-label": "Find a column",
    oninput: arrange,
  });
  const all = button("Select all", () => tick(matching().filter(isSafe), true), {
    title: "Every column that is listed, except those with a mark",
  });
  const none = button("Select none", () => tick(matching(), false));
  const status = el("span.muted", { role: "status" });
  const scope = el("span.overview-scope");
  const warning = el("p.overview-warning", { role: "alert" });
  const classes = [0, 1].map(() => ({ name: el("span"), size: el("span.muted.under") }));
  const share = el("th.sketch", { scope: "col", colspan: 2 });
  const fitted = el("span.muted.under");
  const sorters = new Map();
  const head = el(
    "tr",
    {},
    sorter("used", "In model"),
    sorter("name", "Column"),
    share,
    ...classes.map(({ name, size }, j) => el("th.class", { scope: "col" }, el(`span.key.${j ? "event" : "other"}`, {}, name), size)),
    sorter("missing", "Missing"),
    sorter("crude", "Crude odds ratio", el("span.muted.under", {}, "on rows that have it")),
    sorter("auc", "AUC alone"),
    sorter("adjusted", "Adjusted odds ratio", fitted),
  );
  const table = el(
    "table.overview",
    { "aria-label": "Every column against the outcome" },
    el("colgroup", {}, ...COLUMNS.map((name) => el(`col.${name}`))),
    el("thead", {}, head),
  );
  const end = el("p.muted.overview-end");
  const notes = el("div.muted.overview-notes");
  element.append(el("div.row.overview-tools", {}, search, all, none, status, scope, copyButton(asText)), warning, table, end, notes);

  const nearing = new IntersectionObserver(
    (entries) => {
      if (!entries.at(-1).isIntersecting || limit >= payload.rows.length) return;
      limit += BATCH;
      arrange();
    },
    { scrollMargin: "800px" },
  );
  nearing.observe(end);

  function sorter(key, label, under = null) {
    function onclick() {
      // A third press brings back the file's own order.
      Object.assign(order, order.by !== key ? { by: key, reversed: false } : { by: order.reversed ? "" : key, reversed: !order.reversed });
      arrange();
    }
    sorters.set(key, el(`th.${key}`, { scope: "col" }, el("button", { type: "button", onclick, title: "Sort" }, label), under));
    return sorters.get(key);
  }

  /** @param {Py.OverviewRow} row */
  const isUsed = (row) => pending.get(row.column)?.used ?? row.used;
  /** @param {Py.OverviewRow} row */
  const isSafe = (row) => !row.role && !row.found?.mark;

  function matching() {
    const wanted = search.value.trim().toLowerCase();
    return payload.rows.filter((row) => `${row.heading}\n${row.column}`.toLowerCase().includes(wanted));
  }

  /** @param {Py.ColumnChange[]} changes */
  function change(...changes) {
    for (const one of changes) pending.set(one.column, { ...pending.get(one.column), ...one });
    send({ changes: [...pending.values()] });
    arrange();
  }

  function tick(some, used) {
    change(...some.filter((row) => !row.role && isUsed(row) !== used).map(({ column }) => ({ column, used })));
  }

  /** The largest first, and names from A. Rows with nothing to sort by stay last. */
  function sorted(some) {
    const size = (row) => (order.by === "used" ? Number(isUsed(row)) : (row.found?.sizes[order.by] ?? null));
    const sign = order.reversed ? -1 : 1;
    const names = new Intl.Collator(undefined, { numeric: true });
    function compare(a, b) {
      if (a.role || b.role) return Number(!a.role) - Number(!b.role);
      if (order.by === "name") return sign * names.compare(a.heading, b.heading);
      const [x, y] = [size(a), size(b)];
      return x === null || y === null ? Number(x === null) - Number(y === null) : sign * (y - x);
    }
    return order.by ? some.toSorted(compare) : some;
  }

  // Rows are put in order when that is asked for, and while they fill. A tick must not move them from under the pointer.
  let placed = { key: "", columns: [] };

  function arrange() {
    const some = matching();
    const known = payload.rows.filter((row) => row.found?.sizes[order.by] != null).length;
    const key = JSON.stringify([order, some.map((row) => [row.column, row.role]), order.by !== "adjusted" && known, payload.classes]);
    if (placed.key !== key) placed = { key, columns: sorted(some).map((row) => row.column) };
    const byColumn = new Map(payload.rows.map((row) => [row.column, row]));
    for (const column of rows.keys()) if (!byColumn.has(column)) rows.delete(column);
    const nodes = placed.columns.slice(0, limit).map((column) => {
      if (!rows.has(column)) rows.set(column, new Row(column, change));
      const data = byColumn.get(column);
      rows.get(column).show(data, isUsed(data), payload.classes, pending.has(column));
      return rows.get(column).node;
    });
    const kept = new Set(nodes);
    for (const node of [...table.tBodies]) if (!kept.has(node)) node.remove();
    nodes.forEach((node, i) => table.tBodies[i] === node || table.insertBefore(node, table.tBodies[i] ?? null));
    for (const [name, cell] of sorters)
      cell.ariaSort = order.by !== name ? null : (name === "name") === order.reversed ? "descending" : "ascending";
    setText(end, some.length ? "" : "No column has that in its name.");
    showTools(some);
  }

  /** Every column that is listed, with all its levels, whether or not it is on the page yet. */
  function asText() {
    const headings = ["Column", "Level or step", ...payload.classes.map(([name, size]) => `${name} (${size})`)];
    const lines = sorted(matching()).flatMap(textsOf);
    return [[[...headings, "Missing", "Crude odds ratio", "AUC alone", "Adjusted odds ratio"], ...lines], payload.notes.join(" ")];
  }

  function showTools(some) {
    const candidates = payload.rows.filter((row) => !row.role);
    const left = some.filter((row) => !row.role && !isUsed(row));
    all.hidden = none.hidden = !payload.rows[0]?.settings;
    all.disabled = !payload.marked || !left.some(isSafe);
    none.disabled = !some.some(isUsed);
    const skipped = payload.marked && left.length && !left.some(isSafe) ? `, ${left.length} with a mark left out` : "";
    setText(status, payload.progress || `${candidates.filter(isUsed).length} of ${candidates.length} in the model${skipped}`);
  }

  /** @param {Py.OverviewPayload} next */
  function update(next, settled) {
    payload = next;
    if (settled) pending.clear();
    setText(share, payload.share);
    setText(scope, payload.scope);
    setText(fitted, payload.fitted);
    payload.classes.forEach(([name, size], j) => {
      setText(classes[j].name, name);
      setText(classes[j].size, size);
      classes[j].name.parentElement.hidden = !name;
    });
    setText(warning, payload.warning);
    notes.replaceChildren(...payload.notes.map((note) => el("p", {}, note)));
    arrange();
    if (payload.problem) rows.get(payload.problem.column)?.complain(payload.problem.text);
    if (settled && payload.progress) send({ changes: [] });
  }

  update(payload, true);
  return { update, destroy: () => nearing.disconnect() };
}
