// The button that copies a link to the open page.

import { button, el } from "../shared/dom.js";

/** @param {HTMLElement} element @param {Py.LinkPayload} payload */
export function mount(element, payload) {
  const said = el("span", { role: "status" });
  const box = el("input.address", { readonly: true, hidden: true, "aria-label": "Link" });
  const press = button("Copy link", copy);

  function copy() {
    const page = location.pathname.split("/").at(-1);
    const start = payload.address ? `${payload.address}/${page}` : location.origin + location.pathname;
    Object.assign(box, { value: start + payload.query, hidden: false });
    box.focus({ preventScroll: true });
    box.setSelectionRange(0, box.value.length);
    // Browsers keep navigator.clipboard from plain HTTP, which is what a classroom has.
    box.hidden = document.execCommand("copy");
    said.textContent = box.hidden ? "Copied." : "Copy it from here:";
    if (box.hidden) press.focus();
  }

  element.append(el("div.row", {}, press, said, box));
  return {
    update(next) {
      if (next.query !== payload.query) [said.textContent, box.hidden] = ["", true];
      payload = next;
    },
    destroy() {},
  };
}
