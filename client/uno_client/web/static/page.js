// Shows the page that the door sends, and sends back taps. It knows nothing of the game.
"use strict";

const SILENCE_MS = 12000; // the door sends a frame at least every 5 s
const ANSWER_MS = 1000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const DOUBLE_TAP_MS = 350;
const TARGET_PX = 44;

const app = document.getElementById("app");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const wide = matchMedia("(min-width: 900px) and (min-height: 501px)"); // as in table.css
let socket, newToken, timer, triedAt, openedAt, retryMs = FIRST_RETRY_MS;

// The line

function connect() {
  hangUp();
  let lines = [];
  triedAt = Date.now();
  timer = setTimeout(retry, SILENCE_MS);
  if (newToken) return keepToken().then(connect, retry); // without it, this would be a new player
  const url = new URL(location.pathname + location.search, location.origin.replace(/^http/, "ws"));
  if (wide.matches) url.searchParams.set("wide", "");
  socket = new WebSocket(url);
  socket.onclose = retry;
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE_MS);
    if (frame.cookie) document.cookie = frame.cookie;
    newToken = frame.token ?? newToken;
    if (newToken) keepToken().catch(() => {}); // the next frame tries again
    if (frame.lines) {
      // New lines come as text, and the others as a range of the previous page's.
      lines = frame.lines.flatMap(part => (Array.isArray(part) ? lines.slice(...part) : part));
      show(lines.join("\n").replace(/>\n</g, "><"));
    }
    for (const field of app.querySelectorAll("input")) {
      if (field.value === frame.accepted) field.value = "";
    }
    if (frame.last) hangUp();
  };
}

async function keepToken() {
  const body = new URLSearchParams({ token: newToken });
  const { ok } = await fetch("/-/token", { method: "POST", body, keepalive: true });
  if (!ok) throw new Error("the token was not kept");
  newToken = null;
}

function hangUp() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
}

function retry() {
  hangUp();
  document.body.classList.add("down");
  if (Date.now() - triedAt > LONGEST_RETRY_MS) retryMs = FIRST_RETRY_MS; // that line had worked
  timer = setTimeout(connect, retryMs * (0.5 + Math.random() / 2));
  retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
}

// After a locked screen, iOS leaves a dead socket looking open. The door answers any tap.
function checkLine() {
  if (socket.readyState !== WebSocket.OPEN) return connect();
  send("check");
  clearTimeout(timer);
  timer = setTimeout(connect, ANSWER_MS);
}

// A tap is never kept for later: by then the table may be another.
function send(tap, value) {
  if (socket.readyState !== WebSocket.OPEN) return;
  const move = app.querySelector("[data-move]")?.dataset.move;
  socket.send(JSON.stringify({ tap, value, move: move && Number(move) }));
}

// The page

function show(html) {
  const next = document.createElement("template"), added = [];
  next.innerHTML = html;
  const places = new Map([...app.querySelectorAll(".hand .card")].map(c => [c, centre(c)]));
  const wasMyTurn = app.querySelector(".hand.live");
  morph(app, next.content, added);
  const { title, url, language, still } = document.getElementById("about").dataset;
  document.title = title;
  document.documentElement.lang = language;
  document.body.className = still || reducedMotion.matches ? "still" : "";
  if (url && url !== location.pathname + location.search) history.replaceState(null, "", url);
  arrange();
  const fresh = selector => added.flatMap(node =>
    [...(node.matches(selector) ? [node] : []), ...node.querySelectorAll(selector)]);
  for (const dialog of app.querySelectorAll("dialog:not([open])")) {
    dialog.showModal();
    dialog.focus();
    openedAt = Date.now();
  }
  fresh(".over[tabindex]").forEach(question => question.focus({ preventScroll: true }));
  if (!wasMyTurn) app.querySelector(".live .playable")?.scrollIntoView({ block: "nearest" });
  if (fresh(".buzz").length && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  fresh(".timer").forEach(bar => (bar.endsAt = performance.now() + Number(bar.dataset.left)));
  tick();
  if (document.body.className) return;
  fresh("[data-from]").forEach(fly);
  for (const [card, from] of places) if (card.isConnected) slide(card, from);
}

// Changes only what differs, so that focus, scrolling and half-typed text stay as they are.
function morph(parent, model, added) {
  const spare = {};
  for (const node of parent.childNodes) (spare[identity(node)] ??= []).push(node);
  const pairs = [...model.childNodes].map(wanted => [wanted, spare[identity(wanted)]?.shift()]);
  Object.values(spare).flat().forEach(node => node.remove());
  let place = parent.firstChild;
  for (const [wanted, node] of pairs) {
    // Moving an element would take its focus, so what is in its way moves instead.
    if (node && node !== place && node.contains(document.activeElement)) {
      while (place !== node) {
        const passed = place;
        place = place.nextSibling;
        parent.append(passed);
      }
    }
    if (node && node === place) place = place.nextSibling;
    else parent.insertBefore(node || wanted, place);
    if (node) update(node, wanted, added);
    else if (wanted.nodeType === Node.ELEMENT_NODE) added.push(wanted);
  }
}

function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  return [node.nodeName, node.id || node.getAttribute("value"), node.classList[0], node.dataset.key];
}

function update(node, wanted, added) {
  if (node.isEqualNode(wanted)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) return void (node.data = wanted.data);
  for (const name of new Set([...node.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (name === "open" || name === "style" || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  morph(node, wanted, added);
}

// The content security policy allows no style attributes, so numbers reach the CSS from here.
function arrange() {
  for (const node of app.querySelectorAll("[data-n]")) node.style.setProperty("--n", node.dataset.n);
  for (const option of app.querySelectorAll("select:not(:focus) [selected]")) option.selected = true;
  const hand = app.querySelector(".hand");
  if (hand) fitHand(hand);
}

// The largest cards that fit in even rows, each showing enough of itself to be tapped.
function fitHand(hand) {
  const count = hand.children.length || 1, width = hand.clientWidth - (innerWidth < 360 ? 12 : 20);
  const sideways = innerWidth > innerHeight && innerHeight <= 500;
  const height = sideways ? innerHeight - 175 : innerHeight * (count > 16 ? 0.36 : 0.27);
  let card = Math.round(Math.min(innerHeight / (sideways ? 4.6 : 8), width / 4.9)), rows, rise;
  for (; ; card--) {
    const narrowest = Math.max(TARGET_PX, card / 2);
    rows = Math.ceil(count / (Math.floor((width - card) / narrowest) + 1));
    rise = Math.max(TARGET_PX, card * 1.05);
    if (card <= TARGET_PX || (rows - 1) * rise + card * 1.44 <= height) break;
  }
  const columns = Math.ceil(count / rows);
  const step = Math.min(card + 4, (width - card) / (columns - 1 || 1));
  hand.classList.toggle("rows", rows > 1);
  hand.style.cssText = `--card:${card}px;--columns:${columns};--step:${step}px;--rise:${rise}px`;
}

function tick() {
  const bar = app.querySelector(".timer");
  if (!bar) return;
  const left = Math.max(0, bar.endsAt - performance.now());
  bar.style.transform = `scaleX(${Math.min(1, left / bar.dataset.whole)})`;
  app.querySelector(".seconds").textContent = Math.ceil(left / 1000);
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

// What the player does

function listen() {
  app.addEventListener("click", ({ target }) => {
    const button = target.closest("button[name]");
    // The second half of a double tap must not answer the question that the first half raised.
    if (button?.name === "confirm" && Date.now() - openedAt < DOUBLE_TAP_MS) return;
    if (button) send(button.name, button.value);
    else if (target.matches("dialog")) send("close"); // beside the dialog
  });
  app.addEventListener("change", ({ target }) => {
    if (!target.matches("select")) return;
    send(target.name, target.value);
    target.blur(); // so that it shows the server's answer, if that is no
  });
  app.addEventListener("submit", event => {
    event.preventDefault();
    const field = event.target.querySelector("input");
    send(field.name, field.value);
  });
  app.addEventListener("close", () => send("close"), true); // Esc, or Android's Back
  document.addEventListener("visibilitychange", () => document.hidden || checkLine());
  addEventListener("online", checkLine);
  addEventListener("resize", arrange);
  wide.addEventListener("change", () => send(wide.matches ? "wide" : "narrow"));
  setInterval(tick, 500);
}

if (app.hasAttribute("data-live")) {
  listen();
  connect();
}
