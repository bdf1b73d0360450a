// What `Person.clipped_text` runs in the page.
async () => {
  await document.fonts.ready;
  document.getAnimations().forEach((each) => each.finish());
  const SLACK = 1.5; // pixels
  const faults = new Set();
  const name = (element) => [element.localName, ...element.classList].join(".");
  const ancestors = (element) => (element === document.body ? [] : [element, ...ancestors(element.parentElement)]);
  const isForScreenReaders = (element) => element.matches(".visually-hidden") || getComputedStyle(element).clipPath === "inset(50%)";

  // A line's box is taller than its letters, so only the middle of it counts.
  function inkOf(node) {
    const range = document.createRange();
    range.selectNodeContents(node);
    return [...range.getClientRects()].filter((box) => box.width > SLACK).map(
      ({ left, right, top, bottom, height }) => ({ left, right, top: top + height / 5, bottom: bottom - height / 5 }));
  }

  const pieces = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement;
    if (!node.data.trim() || element.closest('[aria-hidden="true"], svg, math, select, textarea')) continue;
    if (!element.checkVisibility({ visibilityProperty: true }) || ancestors(element).some(isForScreenReaders)) continue;
    if (element.matches("details:not([open])")) continue;
    if (element.closest("#changelist .paginator, [data-plan] .foot, .begin")) continue; // the page scrolls out from under it
    pieces.push({ element, words: node.data.trim().slice(0, 40), boxes: inkOf(node) });
  }

  for (const piece of pieces) {
    for (const outer of ancestors(piece.element)) {
      const style = getComputedStyle(outer);
      const edge = outer.getBoundingClientRect();
      const isButton = outer.matches("button, .button");
      const isOutX = piece.boxes.some((box) => box.left < edge.left - SLACK || box.right > edge.right + SLACK);
      const isOutY = piece.boxes.some((box) => box.top < edge.top - SLACK || box.bottom > edge.bottom + SLACK);
      // A wide table or a long list may scroll in its own box. What just happened may not.
      if (!outer.matches("#result") && /auto|scroll/.test(style.overflowX + style.overflowY)) {
        if (isOutX || isOutY) piece.boxes = [];
        break;
      }
      if ((isOutX && (isButton || style.overflowX !== "visible")) || (isOutY && (isButton || style.overflowY !== "visible"))) {
        faults.add(`“${piece.words}” does not fit ${name(outer)}`);
        piece.boxes = [];
      }
    }
  }

  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  pieces.forEach((one, at) => {
    for (const other of pieces.slice(at + 1)) {
      if (one.boxes.some((a) => other.boxes.some((b) => meet(a, b)))) faults.add(`“${one.words}” overlaps “${other.words}”`);
    }
  });

  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) {
    const widest = [...document.querySelectorAll("body *")].findLast((each) => each.getBoundingClientRect().right > page.clientWidth + SLACK);
    faults.add(`the page scrolls sideways${widest ? `, perhaps for ${name(widest)}` : ""}`);
  }
  return [...faults];
}
