// Makes the Copy buttons under Python's tables work.

export default function () {
  import(new URL("web/shared/copy.js", location.href).href).then(({ copyResults }) => document.addEventListener("click", copyResults));
}
