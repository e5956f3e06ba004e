// Tells screen readers what the row of links is and which page is open, and follows a picture's `pageLink`.

/** @param {{data: string, parentElement: HTMLElement}} component `data` is the open page's name. */
export default function ({ data, parentElement }) {
  const row = parentElement.closest(".st-key-pages");
  const links = () => [...row.querySelectorAll("a")];
  row.setAttribute("role", "navigation");
  row.setAttribute("aria-label", "Pages");
  function mark() {
    for (const link of links()) link.setAttribute("aria-current", link.textContent === data ? "page" : "false");
  }
  mark();
  // Streamlit may draw the links later, or afresh.
  const observer = new MutationObserver(mark);
  observer.observe(row, { childList: true, subtree: true });

  // The row's own link keeps the connection, which a plain address would not.
  function turn(event) {
    const link = links().find((one) => one.textContent.toLowerCase() === event.detail);
    link?.click();
  }
  addEventListener("page", turn);
  return () => {
    observer.disconnect();
    removeEventListener("page", turn);
  };
}
