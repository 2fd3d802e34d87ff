// What the table needs beyond its HTML: a hand that fits, clocks, motion and sound.
// page.js calls `table.before()` and `table.after()` around each change to the page.
"use strict";

const table = (() => {
  const TICK_MS = 250;
  const LEAF_MS = 8000; // how long the projector shows each page of a long list
  const PILES_PX = 72; // the least height in which the piles can be seen and tapped
  const SPIN_MS = 700; // all the cards of a Roulette are up before a bot moves on
  const HOLD_MS = 1800; // the winning card, before the results
  const DOUBLE_TAP_MS = 300;

  const root = document.documentElement;
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  const one = selector => document.querySelector(selector);
  const all = selector => [...document.querySelectorAll(selector)];
  let audio, wakeLock, holdTimer, changedAt = -Infinity;

  function before() {
    const places = new Map(all(".hand .card").map(card => [card, centre(card)]));
    return { places, myTurn: one(".hand.live"), playing: one(".round") };
  }

  function after(was, added) {
    const fresh = selector => added.flatMap(node =>
      [...(node.matches(selector) ? [node] : []), ...node.querySelectorAll(selector)]);
    const still = Boolean(one("#about")?.dataset.still) || reducedMotion.matches;
    root.classList.toggle("still", still);
    arrange();
    fresh(".over[tabindex]").forEach(question => question.focus({ preventScroll: true }));
    if (!was.myTurn || fresh(".hand .playable").length) {
      one(".live .playable")?.scrollIntoView({ block: "nearest" });
    }
    if (fresh(".buzz").length) announceTurn();
    if (!one(".finale")) root.classList.remove("holding");
    else if (was.playing) hold(true);
    tick();
    stayAwake();
    if (still) return;
    fresh("[data-from]").forEach(fly);
    for (const [card, from] of was.places) if (card.isConnected) slide(card, from);
  }

  // Layout

  // The content security policy allows no style attributes, so numbers reach the CSS from here.
  function arrange() {
    for (const node of all("[data-n]")) node.style.setProperty("--n", node.dataset.n);
    all(".spun .card").forEach((card, index, { length }) =>
      card.style.setProperty("--n", index * Math.min(150, SPIN_MS / length)));
    all(".hand").forEach(fitHand);
    all(".seat .minis").forEach(fitBacks);
    all(".round .bubble").forEach(tuckAway);
  }

  // The largest cards that fit in even rows, each showing enough of itself to be tapped.
  function fitHand(hand) {
    const target = parseFloat(getComputedStyle(root).getPropertyValue("--finger"));
    const count = hand.children.length || 1;
    const width = hand.clientWidth - (innerWidth < 360 ? 12 : 20);
    const sideways = getComputedStyle(hand.closest(".round")).display === "grid";
    const tall = Math.max(innerHeight, sideways ? 260 : 440); // below that, the page scrolls
    const height = sideways ? tall - 175 : tall * (count > 16 ? 0.34 : 0.25);
    let card = Math.round(Math.min(tall / (sideways ? 4.6 : 8), width / 4.9)), rows, rise;
    for (card = Math.max(card, target); ; card--) {
      const narrowest = Math.max(target, card / 2);
      rows = Math.ceil(count / (Math.floor((width - card) / narrowest) + 1));
      rise = card > target ? card * 1.16 : target + 1; // down to the foot of its sign
      if (card <= target || (rows - 1) * rise + card * 1.44 <= height) break;
    }
    const columns = Math.ceil(count / rows);
    const step = Math.min(card + 4, (width - card) / (columns - 1 || 1));
    hand.classList.toggle("rows", rows > 1);
    hand.style.cssText = `--card:${card}px;--columns:${columns};--step:${step}px;--rise:${rise}px`;
  }

  // As many of a seat's backs as leave room for the piles. A tap on the seat shows them all.
  function fitBacks(backs) {
    const cards = [...backs.children];
    if (!backs.offsetWidth || !cards.length) return;
    const room = one(".felt").getBoundingClientRect().bottom - backs.getBoundingClientRect().top;
    const rows = Math.max(1, Math.floor((room - PILES_PX) / (cards[0].offsetHeight + 1)));
    const across = Math.floor((backs.closest(".seat").clientWidth - 7) / (cards[0].offsetWidth + 1));
    const shown = cards.length > rows * across ? Math.max(1, rows * across - 1) : cards.length;
    cards.forEach((card, index) => card.classList.toggle("spare", index >= shown));
    backs.classList.toggle("more", shown < cards.length);
  }

  // A bubble that would cover the piles or a count shrinks to a dot. The ticker has its words.
  function tuckAway(bubble) {
    bubble.classList.remove("tucked");
    const box = bubble.getBoundingClientRect();
    const covers = all(".deck, .pile, .in-force, .seat .count, .seat .backs").some(node => {
      const { left, right, top, bottom } = node.getBoundingClientRect();
      return left < box.right && box.left < right && top < box.bottom && box.top < bottom;
    });
    bubble.classList.toggle("tucked", covers);
  }

  // Time

  function tick() {
    for (const clock of all("[data-left]")) {
      const { left, whole, stopped } = clock.dataset;
      if (clock.told !== left) [clock.told, clock.endsAt] = [left, performance.now() + Number(left)];
      const ms = Math.max(0, stopped === undefined ? clock.endsAt - performance.now() : left);
      const seconds = Math.ceil(ms / 1000);
      const minutes = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      const text = clock.matches(".clock") ? minutes : String(seconds);
      if (clock.textContent !== text) clock.textContent = text;
      if (whole) clock.style.setProperty("--part", Math.min(1, ms / whole));
    }
    for (const leaves of all(".leaves")) {
      const { children } = leaves, age = performance.now() - (leaves.since ??= performance.now());
      const shown = Math.floor(Math.max(0, age) / LEAF_MS) % children.length;
      [...children].forEach((leaf, index) => leaf.classList.toggle("turned", index !== shown));
    }
  }

  function hold(holding) {
    if (holding === root.matches(".holding")) return;
    clearTimeout(holdTimer);
    root.classList.toggle("holding", holding);
    changedAt = performance.now();
    if (holding) holdTimer = setTimeout(hold, HOLD_MS, false);
  }

  // The key or tap that ends the hold does nothing else. Nor does the second half of a double tap,
  // on the last card or on the winning one.
  function skipHold(event) {
    const sudden = event.isTrusted && performance.now() - changedAt < DOUBLE_TAP_MS;
    if (!(sudden || root.matches(".holding")) || event.target.closest("dialog, header, aside")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!sudden) hold(false);
  }

  // Motion

  function centre(node) {
    const box = node.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  }

  // From the element named by data-from to the one named by data-to, or else to where it lies.
  function fly(node) {
    const { from, to, delay } = node.dataset, [x, y] = centre(node);
    const ends = [from, to].map(id => (id ? document.getElementById(id) : node));
    if (ends.includes(null)) return;
    const [start, end] = ends.map(centre).map(at => `${at[0] - x}px ${at[1] - y}px`);
    node.animate(
      [{ translate: start, scale: 0.5, opacity: 1 }, { translate: end, scale: 1, opacity: 1 }],
      { duration: 300, delay: Number(delay || 0), easing: "ease-out" });
  }

  function slide(card, [fromX, fromY]) {
    const [x, y] = centre(card);
    if (Math.abs(fromX - x) < 2) return;
    card.animate({ transform: [`translate(${fromX - x}px,${fromY - y}px)`, "none"] }, 160);
  }

  // A tapped card rises at once, and sinks back unless the server's answer takes it first.
  function lift({ target }) {
    if (root.matches(".still")) return;
    const up = "translateY(-8px)";
    target.closest(".hand .playable")?.animate({ transform: ["none", up, up, up, "none"] }, 400);
  }

  // The device

  // A browser lets a page sound only if a tap or key has started its audio. A locked iPhone stops it.
  function startAudio() {
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  }

  function announceTurn() {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
    if (audio?.state !== "running") return;
    [660, 880].forEach((frequency, index) => {
      const start = audio.currentTime + index * 0.09;
      const note = new OscillatorNode(audio, { frequency }), volume = new GainNode(audio);
      volume.gain.setValueAtTime(0.15, start);
      volume.gain.exponentialRampToValueAtTime(0.001, start + 0.25);
      note.connect(volume).connect(audio.destination);
      note.start(start);
      note.stop(start + 0.25);
    });
  }

  // Only https and localhost have the lock. It is lost whenever the page is hidden.
  function stayAwake() {
    const wanted = !document.hidden && one(".round, .result, .projector");
    if (wanted) {
      wakeLock ??= navigator.wakeLock?.request("screen").catch(() => (wakeLock = null));
    } else {
      wakeLock?.then(lock => lock?.release());
      wakeLock = null;
    }
  }

  for (const kind of ["click", "keydown"]) {
    addEventListener(kind, startAudio, true);
    addEventListener(kind, skipHold, true);
  }
  addEventListener("click", lift);
  addEventListener("resize", arrange);
  document.addEventListener("visibilitychange", stayAwake);
  setInterval(tick, TICK_MS);
  return { before, after };
})();
