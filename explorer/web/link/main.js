// {scene} keeps the address bar up to date and shows nothing; {copy: true} is the button that copies it.

import { button, el } from "../shared/dom.js";

export function mount(element, payload) {
  const said = el("span.muted", { role: "status" });
  async function copy() {
    // Browsers allow the clipboard only on secure or local addresses, which a classroom's is not.
    const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    said.textContent = copied ? "Copied." : "Copy it from the address bar.";
  }
  element.append(el("div.row", {}, payload.copy && button("Copy link", copy), said));

  function update({ scene, copy }) {
    const search = scene ? `?scene=${scene}` : "";
    // Replacing, not pushing, so that Back still leads to the previous page.
    if (!copy && search !== location.search) history.replaceState(history.state, "", location.pathname + search);
  }
  update(payload);
  return { update, destroy() {} };
}
