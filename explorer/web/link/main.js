// {scene, canvas} keeps the address bar up to date and shows nothing; {copy: true} is the button that copies it.

import { button, el } from "../shared/dom.js";

// The address holds one scene, so the tab keeps each canvas's last link for after a reload.
const stored = (canvas) => `logit-explorer-canvas-${canvas}`;
let handedBack = false;

export function mount(element, payload, send) {
  if (!payload.copy && !handedBack) {
    handedBack = true;
    const drawings = [1, 2].filter((canvas) => canvas !== payload.canvas).map((canvas) => sessionStorage[stored(canvas)]);
    if (drawings.some(Boolean)) send({ drawings: drawings.filter(Boolean) });
  }
  const said = el("span.muted", { role: "status" });
  async function copy() {
    // Browsers allow the clipboard only on secure or local addresses, which a classroom's is not.
    const copied = await navigator.clipboard?.writeText(location.href).then(
      () => true,
      () => false,
    );
    said.textContent = copied ? "Copied." : "Copy it from the address bar.";
  }
  element.append(el("div.row", {}, payload.copy && button("Copy link", copy), said));

  function update({ scene, copy, canvas }) {
    if (canvas && scene) sessionStorage[stored(canvas)] = scene;
    const search = scene ? `?scene=${scene}` : "";
    // Replacing, not pushing, so that Back still leads to the previous page.
    if (!copy && search !== location.search) history.replaceState(history.state, "", location.pathname + search);
  }
  update(payload);
  return { update, destroy() {} };
}
