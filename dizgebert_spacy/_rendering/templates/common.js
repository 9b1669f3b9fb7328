// The data, and the pieces that all views draw with.
const { entries, files, mostExamples, rules } = JSON.parse(document.getElementById("data").textContent);
const KIND_NAMES = { VID: "idiom", LVC: "light verb", literal: "judged literal" };

const $ = (selector) => document.querySelector(selector);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const formatCount = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
const kindOf = (entry, literal) => (literal ? "literal" : entry.label);
entries.forEach((entry, number) => (entry.number = number));
files.forEach((file, number) => (file.number = number));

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

// A part of the corpus is a file's name, a folder's with a slash after it, or "" for all.
const foldersOf = (name) => [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index + 1));
const folders = [...new Set(files.flatMap((file) => foldersOf(file.name)))];
const filesIn = (part) =>
  files.filter(({ name }) => !part || name === part || (part.endsWith("/") && name.startsWith(part)));
const wordsIn = (chosen) => sum(chosen.map((file) => file.words));
const rate = (count, words) => (10000 * count) / (words || 1);

// An entry's figurative and literal uses in a set of files' numbers.
function usesIn(entry, numbers) {
  const own = Object.entries(entry.counts).filter(([number]) => numbers.has(Number(number)));
  return [0, 1].map((column) => sum(own.map(([, pair]) => pair[column])));
}

const numbersOf = (chosen) => new Set(chosen.map((file) => file.number));

for (const select of document.querySelectorAll("select.part")) {
  for (const name of [...folders, ...files.map((file) => file.name)]) select.add(new Option(name, name));
}
