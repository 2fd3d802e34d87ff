// The line to the door, and what the browser keeps so that it can come back.

const SILENCE_MS = 12000; // the door sends a frame at least every 5 s
const OPEN_MS = 4000;
const ANSWER_MS = 2000; // to a tap
const CHECK_MS = 1000; // to the check that follows a locked screen
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
const STUCK_SOCKETS = 2; // that never opened though the door is up: the player is told what to do

const app = document.getElementById("app");
const wide = matchMedia("(min-width: 900px) and (min-height: 501px)"); // as in table.css
const [forSite, forTab] = ["localStorage", "sessionStorage"].map(storage);
const edition = app.dataset.edition ?? "", tokenName = edition.split(" ")[0];
// A watching page is never the browser's player, so it can neither show nor take their seat.
const watching = new URLSearchParams(location.search).has("watch");
const tokens = watching ? forTab : forSite;
const thisTab = String(Math.random());

let socket, timer, heardAt, openedAt, finished, answerDue;
let lines = []; // of the page, as this socket has sent it
let retryMs = FIRST_RETRY_MS, unopened = 0;
// A reload, a step back and a tab that the browser restores are not requests to enter a room.
let asked = !history.state && performance.getEntriesByType("navigation")[0]?.type === "navigate";

// Where it is forbidden, as in some chat apps' browsers, a seat lasts as long as the page.
function storage(name) {
  try {
    return window[name] ?? {};
  } catch {
    return {};
  }
}

function connect() {
  hangUp();
  // A tab in the background must not take the seat from the one that is being played in.
  if (finished || (document.hidden && !watching && forSite.unoTab !== thisTab)) return;
  if (!watching) forSite.unoTab = thisTab;
  socket = new WebSocket(location.origin.replace(/^http/, "ws") + location.pathname + location.search);
  wait(OPEN_MS, retry);
  socket.onclose = retry;
  socket.onopen = () => {
    [openedAt, unopened] = [Date.now(), 0];
    const memory = forTab.unoMemory && JSON.parse(forTab.unoMemory);
    socket.send(JSON.stringify({ edition, token: tokens[tokenName], asked, wide: wide.matches, memory }));
    wait(SILENCE_MS, retry);
  };
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    [heardAt, answerDue] = [Date.now(), false];
    wait(SILENCE_MS, retry);
    keep(frame);
    if (frame.last && watching) { // a copy of this tab has its identity, so it takes another
      delete tokens[tokenName];
      return connect();
    }
    if (frame.lines) {
      // New lines come as text, and the others as a range of the previous page's.
      lines = frame.lines.flatMap(part => (Array.isArray(part) ? lines.slice(...part) : part));
      show(lines.join("\n").replace(/>\n</g, "><"));
    }
    for (const field of app.querySelectorAll("input")) {
      if (field.value === frame.accepted) field.value = "";
    }
    finished = frame.last || frame.go || frame.reload;
    if (finished) hangUp();
    if (frame.go) location.replace(frame.go);
    if (frame.reload) location.reload();
  };
}

function keep(frame) {
  if (frame.cookie) document.cookie = frame.cookie;
  if (frame.memory) [forTab.unoMemory, asked] = [JSON.stringify(frame.memory), false];
  if (frame.token) tokens[tokenName] = frame.token;
  if (frame.player_token) {
    forSite[tokenName] = frame.player_token;
    delete forTab[tokenName];
  }
  if (frame.old_token) {
    forSite[tokenName] ??= frame.old_token;
    // Without storage, the cookie is all that keeps the seat.
    if (forSite instanceof Storage) fetch("/-/stored", { method: "POST" }).catch(() => {});
  }
  if (frame.token || frame.old_token) socket.send('{"tap":"stored"}');
}

function wait(ms, then) {
  clearTimeout(timer);
  timer = setTimeout(then, ms);
}

function hangUp() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
  [socket, answerDue, lines] = [null, false, []];
}

function retry() {
  hangUp();
  document.body.classList.add("down");
  if (Date.now() - openedAt > LONGEST_RETRY_MS) retryMs = FIRST_RETRY_MS; // that line had worked
  openedAt = undefined;
  askLater();
}

// Firefox holds back each socket that follows a failed one, by up to a minute. A fetch is never
// held back, so it is by fetches that the page finds out when the door is up again.
function askLater() {
  wait(retryMs * (0.5 + Math.random() / 2), () => {
    askLater();
    fetch("/-/up", { signal: AbortSignal.timeout(OPEN_MS) }).then(doorAnswered, doorIsDown);
  });
  retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
}

// After a locked screen, Safari 26 can leave every new socket connecting while fetches work.
function doorAnswered({ ok }) {
  if (!ok || socket) return;
  document.body.classList.toggle("stuck", unopened >= STUCK_SOCKETS);
  connect();
  if (socket) unopened += 1;
}

function doorIsDown() {
  unopened = 0;
  document.body.classList.remove("stuck");
}

// After a locked screen, iOS leaves a dead socket looking open. The door answers any tap.
function checkLine() {
  if (document.hidden) return;
  if (!lines.length || Date.now() - heardAt > SILENCE_MS / 2) return connect();
  send("check");
  wait(CHECK_MS, connect);
}

// A tap is never kept for later: by then the table may be another.
function send(tap, value) {
  if (!lines.length) return document.body.classList.add("down");
  const move = app.querySelector("[data-move]")?.dataset.move;
  socket.send(JSON.stringify({ tap, value, move: move && Number(move) }));
  if (!answerDue) wait(ANSWER_MS, retry);
  answerDue = true;
}
