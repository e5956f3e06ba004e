// The browser's half of address.py, and the habits of the whole page: Ctrl+Z, and a double click that acts once.

const KEY = "logit-explorer-tab";
const MARK = "data-logit-explorer";

// While text is being typed, Ctrl+Z belongs to its box.
let typing = false;

/** @param {MouseEvent} event */
function actOnce(event) {
  // The first click may have put another button under the pointer. Undo and Redo can be pressed on and on.
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  if (!button?.closest('[data-testid$="Button"]')) return;
  if (button.closest(".st-key-undo, .st-key-redo") ? event.detail === 2 : event.detail > 1) event.stopPropagation();
}

/** @param {KeyboardEvent} event */
function undoByKey(event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
  if (typing) return;
  event.preventDefault();
  const button = document.querySelector(`.st-key-${key === "y" || event.shiftKey ? "redo" : "undo"} button`);
  if (button instanceof HTMLElement) button.click();
}

// The server's mark of its own start, and whether it is yet to be asked for that.
let [start, unsure] = [null, true];

/** A server that was started again knows nothing of this page. A reload opens the scene in the address, or asks for a new code. */
async function reloadIfRestarted() {
  unsure ||= Boolean(document.querySelector('[data-test-connection-state]:not([data-test-connection-state="CONNECTED"])'));
  if (!unsure) return;
  const answer = await fetch("_stcore/host-config", { cache: "no-store" }).catch(() => null);
  const mark = answer?.headers.get("Logit-Explorer-Start");
  if (!mark) return;
  unsure = false;
  if (mark !== (start ??= mark)) location.reload();
}

/** @param {{data: Py.TabData, setTriggerValue: (name: string, value: Py.Greeting) => void}} component */
export default function ({ data, setTriggerValue }) {
  if (!document.body.hasAttribute(MARK)) {
    document.body.setAttribute(MARK, "");
    reloadIfRestarted();
    setInterval(reloadIfRestarted, 1000);
    addEventListener("click", actOnce, true);
    addEventListener("keydown", undoByKey);
    addEventListener("input", (event) => (typing = event instanceof InputEvent), true);
    for (const end of ["change", "focusout"]) addEventListener(end, () => (typing = false), true);
  }
  const token = sessionStorage.getItem(KEY) ?? "";
  if (!data.greeted && (data.waiting || (token && token !== data.token))) {
    setTriggerValue("greeting", { token, link: new URLSearchParams(location.search).get("scene") });
    return;
  }
  sessionStorage.setItem(KEY, data.token);
  // Replacing, not pushing, so that Back still leads to the previous page.
  if (data.query !== location.search) history.replaceState(history.state, "", location.pathname + data.query);
}
