// What is wrong with the page's layout, as a list of sentences.
async () => {
  const faults = [];
  document.documentElement.classList.remove("holding"); // or the winning card hides a result
  for (const animation of document.getAnimations()) {
    if (!animation.effect.target.matches(".toast")) animation.finish();
  }
  await new Promise(requestAnimationFrame); // so that nothing is measured in mid-motion
  const front = document.querySelector("dialog") || document.body;
  const box = node => node.getBoundingClientRect();
  const shows = node => box(node).height > 1 && getComputedStyle(node).visibility === "visible";
  const all = (selector, within = front) => [...within.querySelectorAll(selector)].filter(shows);
  const name = node => `${node.localName}.${node.className} "${node.textContent.trim().slice(0, 30)}"`;
  const fault = (what, node) => faults.push(`${what}: ${name(node)}`);
  const overlap = (a, b, slack = 3) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;
  const scrolls = node => node.scrollHeight > node.clientHeight + 1;
  const offScreen = ({ left, top, right, bottom }) =>
    left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
  const finger = parseFloat(getComputedStyle(document.body).getPropertyValue("--finger"));
  const zoomed = innerWidth < 320 || innerHeight < 320; // then the page may scroll

  // Nothing scrolls sideways.
  for (const node of all("html, body, #app, .table, .page, .hand, .over, dialog div", document)) {
    const clips = getComputedStyle(node).overflowX !== "visible";
    if (clips && node.scrollWidth > node.clientWidth + 1) fault("too wide", node);
  }

  // Nothing covers what a player needs.
  const needed = ".deck, .pile, .in-force, .seat .count, .prompt p, .hand";
  for (const [covers, covered] of [
    [".between .button, .bubble, .shown", needed],
    [".over", ".prompt, .hand, .between .button"],
    [".seat", ".deck, .pile, .in-force"],
    [".seat, .stamp", ".heat, .prompt p"],
    [".seat .count", ".seat .count"],
    [".offline", ".toast"],
  ]) {
    for (const cover of all(covers)) {
      for (const node of all(covered)) {
        if (node !== cover && overlap(box(cover), box(node))) fault(`under ${name(cover)}`, node);
      }
    }
  }

  // What looks complete is complete.
  for (const node of zoomed ? [] : all(".over, .shown, .actions, .choices:not(dialog *), .seat, .stamp, .prompt")) {
    if (offScreen(box(node)) || (node.matches(".over") && scrolls(node))) fault("cut off", node);
  }
  for (const hand of all(".hand")) {
    const [first] = hand.children, few = hand.children.length <= (innerHeight > 500 ? 24 : 12);
    const hidden = hand.scrollHeight - hand.clientHeight > box(first).height - finger + 4;
    if (hand.clientHeight < box(first).height || (few && hidden)) fault("cut off", hand);
  }

  // Nobody scrolls a TV.
  if (innerWidth >= 1280 && document.querySelector(".projector, .aside .invitation")) {
    for (const node of all(".page, .aside, .projector, .projector section, .leaves")) {
      if (scrolls(node)) fault("needs scrolling", node);
    }
    for (const node of all("main li, .qr")) if (offScreen(box(node))) fault("cut off", node);
  }

  // Words are whole, and a button's are on few lines.
  for (const node of all(".button, .in-force, thead th, h2:not(.clip), .prompt p, .invitation b")) {
    const texts = document.createTreeWalker(node, NodeFilter.SHOW_TEXT), range = new Range();
    for (let text; (text = texts.nextNode()); ) {
      if (text.parentElement.closest("bdi, .clip")) continue; // a name may be one long word
      for (const { 0: word, index } of text.data.matchAll(/[A-Za-z]+/g)) {
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const pieces = [...range.getClientRects()].filter(piece => piece.width > 0);
        if (pieces.length > 1) fault(`"${word}" is broken`, node);
      }
    }
    const clipped = [...node.children].some(child => getComputedStyle(child).overflow === "hidden");
    if (clipped || !node.matches(".button")) continue;
    range.selectNodeContents(node);
    const words = range.getBoundingClientRect(), { width, height } = box(node);
    const lines = words.height / parseFloat(getComputedStyle(node).fontSize) / 1.1;
    if (words.width > width + 1 || words.height > height + 4) fault("spills", node);
    if (!zoomed && lines > 3.9) fault("too many lines", node);
  }

  // A finger can tap each control.
  for (const node of all("button, a, input, select, summary")) {
    if (node.matches(":disabled, .felt:has(.over) .around *, details:not([open]) :not(summary)")) continue;
    node.scrollIntoView({ block: "center" });
    const { x, y, width, height } = box(node), half = finger / 2, reach = half - 1;
    // A card lies under its neighbours, so its target is the square at its top left.
    const [midX, midY] = node.matches(".card") ? [x + half, y + half] : [x + width / 2, y + height / 2];
    const reached = [[-reach, 0], [reach, 0], [0, -reach], [0, reach]].every(([right, down]) =>
      node.contains(document.elementFromPoint(midX + right, midY + down)));
    if (Math.min(width, height) < finger - 0.1 || !reached) fault("hard to tap", node);
  }
  if (document.body.scrollTop) faults.push("the page is taller than the screen");
  return [...new Set(faults)];
}
