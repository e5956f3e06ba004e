// The button that copies the address, which always holds the scene.

import { button, el } from "../shared/dom.js";

export function mount(element) {
  const said = el("span.muted", { role: "status" });
  async function copy() {
    try {
      await navigator.clipboard.writeText(location.href);
      said.textContent = "Copied.";
    } catch {
      // Browsers allow the clipboard only on secure or local addresses, which a classroom's is not.
      said.textContent = "Copy it from the address bar.";
    }
  }
  element.append(el("div.row", {}, button("Copy link", copy), said));
  return { update() {}, destroy() {} };
}
