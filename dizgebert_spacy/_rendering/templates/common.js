// The data, the pieces that all views draw with, and the switch between views.
const { entries, files, mostExamples } = JSON.parse(document.getElementById("data").textContent);
const KIND_NAMES = { VID: "idiom", LVC: "light verb", literal: "literal use" };

const $ = (selector) => document.querySelector(selector);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const formatCount = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
const kindOf = (entry, literal) => (literal ? "literal" : entry.label);

// Everything is drawn through this, so the corpus's text is never parsed as HTML.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
}

const numberCell = (text) => element("td", { className: "number" }, text);
const typeBadge = (kind) => element("span", { className: `type ${kind}` }, KIND_NAMES[kind]);

function meaning(entry) {
  if (!entry.gloss) {
    const reason = entry.listed ? "No gloss" : "Not in the lexicon; listed as written";
    return [element("div", { className: "faint" }, reason)];
  }
  const [turkish, english] = entry.gloss;
  return [element("div", {}, english), element("div", { className: "faint", lang: "tr" }, turkish)];
}

// A stacked bar of [kind, amount] parts, as a share of `most`.
function bar(parts, most) {
  const drawn = parts.filter(([, amount]) => amount).map(([kind, amount]) =>
    element("span", { className: kind, style: `width: ${(100 * amount) / most}%` }));
  return element("span", { className: "bar" }, ...drawn);
}

function showView() {
  const shown = ["#files", "#text"].includes(location.hash) ? location.hash : "#expressions";
  for (const view of document.querySelectorAll("[data-view]")) view.hidden = view.dataset.view !== shown;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === shown;
}

// A link to another view; `arrive` runs once that view is visible.
function viewLink(hash, text, arrive) {
  const onclick = (event) => {
    event.preventDefault();
    location.hash = hash;
    showView();
    arrive();
  };
  return element("a", { href: hash, onclick }, text);
}

addEventListener("hashchange", showView);
showView();
