// What scrolls sideways, and what a finger could not tap over 44 px each way.
() => {
  const faults = [];
  for (const node of document.querySelectorAll("html, body, #app, .page, .hand, dialog > div")) {
    const overflows = node.scrollWidth > node.clientWidth;
    if (overflows && !node.querySelector(":scope > .match")) faults.push(`wide: ${node.className}`);
  }
  const front = document.querySelector("dialog") || document.body;
  for (const node of front.querySelectorAll("button, a, input, select, summary")) {
    if (!node.checkVisibility() || node.matches(":disabled, .felt:has(.over) .around *")) continue;
    node.scrollIntoView({ block: "center" });
    const { x, y, width, height } = node.getBoundingClientRect();
    // A card lies under its neighbours, so its target is the square at its top left.
    const [midX, midY] = node.matches(".card") ? [x + 22, y + 22] : [x + width / 2, y + height / 2];
    const reached = [[-21, 0], [21, 0], [0, -21], [0, 21]].every(([right, down]) =>
      node.contains(document.elementFromPoint(midX + right, midY + down)));
    if (Math.min(width, height) < 43.9 || !reached) faults.push(node.outerHTML.slice(0, 90));
  }
  if (document.body.scrollTop) faults.push("the page is taller than the screen");
  return faults;
}
