// What the page shows is kept in its address, as #view?key=value, and drawn from there.
const views = {};
let view = "";
let state = {};

function address(name, changes = {}) {
  const kept = Object.entries({ ...state, ...changes }).filter(([, value]) => value);
  return `#${name}${kept.length ? "?" : ""}${new URLSearchParams(kept)}`;
}

// `inPlace` is for small steps, such as typing, that Back should not retrace.
function go(changes, { name = view, focus = document.activeElement.id, inPlace = false } = {}) {
  if (!inPlace) rememberFocus();
  const isNewView = name !== view;
  history[inPlace ? "replaceState" : "pushState"]({ focus }, "", address(name, changes));
  if (isNewView) scrollTo(0, 0);
  draw();
}

const rememberFocus = () => history.replaceState({ focus: document.activeElement.id }, "");

function draw() {
  const [name, query] = location.hash.slice(1).split("?");
  view = Object.hasOwn(views, name) ? name : "expressions";
  state = Object.fromEntries(new URLSearchParams(query));
  for (const part of document.querySelectorAll("[data-view]")) {
    part.hidden = !part.dataset.view.split(" ").includes(view);
  }
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.dataset.to === view;
    link.href = address(link.dataset.to);
  }
  for (const control of document.querySelectorAll("[data-key]")) {
    const value = state[control.dataset.key] ?? "";
    if (control.value !== value) control.value = value;
    if (control.selectedIndex === -1) control.selectedIndex = 0;
    state[control.dataset.key] &&= control.value;
  }
  views[view]();
  document.getElementById(history.state?.focus)?.focus();
}

// A list in the address, such as the rows that are open.
const listed = (key) => new Set(state[key] ? state[key].split(".").map(Number) : []);

function toggled(key, number) {
  const numbers = listed(key);
  if (!numbers.delete(number)) numbers.add(number);
  return { [key]: [...numbers].join(".") };
}

function viewLink(id, text, name, changes, focus) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.currentTarget.focus();
    go(changes, { name, focus });
  };
  return element("a", { id, href: address(name, changes), onclick }, text);
}

for (const control of document.querySelectorAll("[data-key]")) {
  const { key } = control.dataset;
  control.oninput = () => {
    const isTyping = key === "q" && Boolean(state.q && control.value);
    const restart = key === "read" ? { page: "" } : { rows: "" };
    go({ [key]: control.value, ...restart }, { inPlace: isTyping });
  };
}
for (const link of document.querySelectorAll("nav a")) link.onclick = rememberFocus;
$("#filters").onsubmit = (event) => event.preventDefault();
addEventListener("popstate", draw);
addEventListener("beforeunload", rememberFocus);
