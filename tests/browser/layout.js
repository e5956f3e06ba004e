// Lists the text inside `root` that a reader cannot read in full. layout.py runs it in the page.
(root) => {
  const SLACK = 1.5;
  const UNSEEN = 'script, style, option, textarea, #js-plotly-tester, [data-testid="stSidebar"][data-collapsed="true"]';
  const OVER_THE_PAGE = 'dialog, [role="dialog"], [data-testid="stToast"], [data-testid="stSidebar"], [role="tooltip"]';
  const faults = new Set();
  const quoted = (text) => `“${text.trim().slice(0, 60)}”`;
  const isShown = (node) => !node.closest(UNSEEN) && node.checkVisibility({ opacityProperty: true, visibilityProperty: true });

  /** The ancestors that can clip a node. A positioned node escapes those that do not contain it. */
  function* containers(node) {
    let escaping = "static";
    for (let one = node; one && one !== document.body; one = one.parentElement) {
      const style = getComputedStyle(one);
      const holds = style.transform !== "none" || (escaping === "absolute" && style.position !== "static");
      if (/absolute|fixed/.test(escaping) && !holds) continue;
      escaping = style.position;
      if (style.display !== "contents" && (style.display !== "inline" || one.tagName === "svg")) yield [one, style];
    }
  }

  /** A line's box less the room above and below its letters, which neighbouring lines may share. */
  function inked({ left, right, top, bottom }, node) {
    const { a, b } = node instanceof SVGGraphicsElement ? node.getScreenCTM() : { a: 1, b: 0 };
    const [dx, dy] = Math.abs(b) > Math.abs(a) ? [0.2 * (right - left), 0] : [0, 0.2 * (bottom - top)];
    return { left: left + dx, right: right - dx, top: top + dy, bottom: bottom - dy, slanted: Math.abs(a * b) > 0.01 };
  }

  /** Reports a line that is cut. Returns where it scrolls, or null if it is only for screen readers. */
  function follow(line, node, text) {
    const scrolls = { x: null, y: null };
    for (const [one, style] of containers(node)) {
      const box = one.getBoundingClientRect();
      if (style.overflow !== "visible" && box.width <= 1 && box.height <= 1) return null;
      for (const [way, overflow, from, to, scrolled] of [
        ["x", style.overflowX, "left", "right", one.scrollLeft],
        ["y", style.overflowY, "top", "bottom", one.scrollTop],
      ]) {
        if (overflow === "visible" || scrolls[way]) continue;
        if (/auto|scroll/.test(overflow)) scrolls[way] = one;
        if (line[from] < box[from] - scrolled - SLACK || (!scrolls[way] && line[to] > box[to] + SLACK))
          faults.add(`${style.textOverflow === "ellipsis" ? "ellipsised" : "cut"}: ${quoted(text)}`);
      }
    }
    if (!scrolls.x && (line.left < -SLACK || line.right > document.documentElement.clientWidth + SLACK))
      faults.add(`off the screen: ${quoted(text)}`);
    return [scrolls.x, scrolls.y].find((one) => one && (one.scrollHeight > one.clientHeight || one.scrollWidth > one.clientWidth));
  }

  const lines = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data: text, parentElement: node } = walker.currentNode;
    if (!/[^\s\u200b]/.test(text) || !isShown(node)) continue;
    if (node instanceof SVGElement && text.includes("…")) faults.add(`ellipsised: ${quoted(text)}`);
    const range = document.createRange();
    range.selectNodeContents(walker.currentNode);
    for (const box of range.getClientRects()) {
      if (box.width < 1) continue;
      const line = inked(box, node);
      const scroller = follow(line, node, text);
      if (scroller !== null) lines.push({ ...line, text, range, layer: node.closest(OVER_THE_PAGE) ?? scroller });
    }
  }

  // What scrolls, or opens over the page, passes other text by design. Slanted labels' boxes meet though their letters do not.
  lines.forEach((one, i) => {
    for (const other of lines.slice(0, i)) {
      if (one.range === other.range || one.layer !== other.layer || (one.slanted && other.slanted)) continue;
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      if (across > SLACK && down > SLACK) faults.add(`overlapping: ${quoted(other.text)} and ${quoted(one.text)}`);
    }
  });

  const ruler = document.createElement("canvas").getContext("2d");
  for (const box of root.querySelectorAll('select, input:is([type="text"], [type="number"], :not([type]))')) {
    if (!isShown(box) || box.clientWidth <= 1) continue;
    const { fontWeight, fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(box);
    const text = box.selectedOptions?.[0]?.text ?? box.value;
    ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    if (ruler.measureText(text).width > box.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) + SLACK)
      faults.add(`cut: ${quoted(text)}`);
  }

  for (const page of document.querySelectorAll('html, [data-testid="stMain"], [data-testid="stPopoverBody"]'))
    if (page.scrollWidth > page.clientWidth + 1) faults.add("the page scrolls sideways");
  return [...faults];
};
