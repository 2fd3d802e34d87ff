// Shows the page that the door sends. It knows nothing of the game.

function show(html) {
  const next = document.createElement("template"), added = [];
  next.innerHTML = html;
  noteLayout();
  const before = table.before();
  morph(app, next.content, added);
  const { title, language } = document.getElementById("about").dataset;
  document.title = title;
  document.documentElement.lang = language;
  document.body.classList.remove("down", "stuck");
  showAddress();
  for (const option of app.querySelectorAll("select:not(:focus) [selected]")) option.selected = true;
  for (const dialog of app.querySelectorAll("dialog:not([open])")) {
    dialog.showModal();
    dialog.focus();
  }
  table.after(before, added);
}

// Its state marks the address as one that has been opened before.
function showAddress() {
  const url = document.getElementById("about")?.dataset.url;
  if (url && (!history.state || url !== location.pathname + location.search)) {
    history.replaceState(history.state ?? {}, "", url);
  }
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

for (const type of ["mousedown", "click"]) app.addEventListener(type, screenTap, true);
if (edition) {
  listen();
  connect();
}
