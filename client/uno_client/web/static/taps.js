// What the player does. A tap does only what was showing when it was meant.

const STEADY_MS = 350;
const FINGER_PX = 24; // how far the second half of a double tap may land from the first
const TYPED_CHARACTERS = 2000; // past every limit, so the door still says which one was passed
const CONTROLS = "button, a, summary, select, input";

let layouts = []; // the controls as they were just before each recent change to the page
let lastTap = { at: -Infinity };

function meaning(control) {
  const { nodeName, name, href, value, form } = control;
  const dialog = control.closest("dialog")?.dataset.key;
  return [dialog, nodeName, name, href, nodeName === "BUTTON" && value, form?.dataset.key].join();
}

function noteLayout() {
  const dialog = app.querySelector("dialog"), at = performance.now();
  const controls = [...(dialog ?? app).querySelectorAll(CONTROLS)];
  const boxes = controls.map(control => [meaning(control), control.getBoundingClientRect()]);
  layouts = [...layouts.filter(layout => at - layout.at < STEADY_MS), { at, dialog, boxes }];
}

// Whether any control would take a tap now.
function isSteady() {
  return [lastTap, ...layouts].every(({ at }) => performance.now() - at >= STEADY_MS);
}

// The one rule: a tap counts if the same control has been under it for a third of a second, and it
// is not the second of two in the same place. Beside a dialog, the control is the dialog itself.
function isMeant(control, x, y) {
  const now = performance.now(), recent = ({ at }) => now - at < STEADY_MS;
  const samePlace = control === lastTap.control || Math.hypot(x - lastTap.x, y - lastTap.y) < FINGER_PX;
  const missed = box => Math.max(box.left - x, x - box.right, box.top - y, y - box.bottom) > FINGER_PX / 2;
  const wasThere = ([meant, box]) => meant === meaning(control) && !missed(box);
  return !(recent(lastTap) && samePlace) && layouts.filter(recent).every(({ dialog, boxes }) =>
    control.matches("dialog") ? dialog === control : boxes.some(wasThere));
}

// A field takes the focus, and a list opens, at the mousedown that comes before the click.
function screenTap(event) {
  const { target, type, isTrusted } = event;
  const control = target.matches("dialog") ? target : target.closest(CONTROLS);
  if (!control || !isTrusted) return;
  const [x, y] = event.detail ? [event.clientX, event.clientY] : []; // a key has no place
  if (control === document.activeElement && control.matches("input")) return; // selecting a word
  if (!isMeant(control, x, y)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (type === "click") lastTap = { at: performance.now(), control, x, y };
}

function listen() {
  app.addEventListener("click", ({ target }) => {
    const button = target.closest("button[name]");
    if (button) send(button.name, button.value);
    else if (target.matches("dialog")) send("close");
    // A step for the browser's Back to undo. It is honoured only if a tap has made it.
    if (!history.state?.step) history.pushState({ step: true }, "");
  });
  app.addEventListener("change", ({ target }) => {
    if (!target.matches("select")) return;
    send(target.name, target.value);
    target.blur(); // so that it shows the server's answer, if that is no
  });
  app.addEventListener("submit", event => {
    event.preventDefault();
    const field = event.target.querySelector("input");
    send(field.name, field.value.slice(0, TYPED_CHARACTERS).replace(/\p{Cs}/gu, "")); // no half emoji
  });
  app.addEventListener("close", () => send("close"), true); // Esc, or Android's Back
  addEventListener("popstate", () => {
    showAddress();
    send("back");
  });
  document.addEventListener("visibilitychange", checkLine);
  addEventListener("online", checkLine);
  addEventListener("pagehide", hangUp); // the browser may keep the page, for its Forward button
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  wide.addEventListener("change", () => send(wide.matches ? "wide" : "narrow"));
}
