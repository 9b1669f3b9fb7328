// The list of expressions with its search, filters, chart and concordances.
const ROWS_AT_A_TIME = 50;
const CHART_BARS = 12;
const TURKISH_TWINS = { c: "[cç]", g: "[gğ]", i: "[iı]", o: "[oö]", s: "[sş]", u: "[uü]" };
const collator = new Intl.Collator("tr");
const alphabetical = [...entries].sort((a, b) => collator.compare(a.name, b.name));
let matches = [];

// Writers use or drop the circumflex at will.
const fold = (text) =>
  text.normalize("NFC").replaceAll("İ", "i").replaceAll("I", "ı").toLowerCase()
    .replace(/[âîû]/g, (letter) => letter.normalize("NFD")[0]);

// Each word of the query must start a word, since Turkish inflects at the end.
// A plain letter also finds its Turkish twin, for keyboards that lack it; ş finds only ş.
function searchPatterns(query) {
  const words = fold(query.normalize("NFC").replaceAll("I", "i")).match(/[\p{L}\p{N}]+/gu) ?? [];
  const withTwins = (word) => [...word].map((letter) => TURKISH_TWINS[letter] ?? letter).join("");
  return words.map((word) => new RegExp(`(?<!\\p{L})${withTwins(word)}`, "u"));
}

function searchText(entry) {
  const forms = entry.forms.map(([form]) => form);
  return (entry.searchText ??= fold([entry.name, ...(entry.gloss ?? []), ...forms].join("\n")));
}

// An entry's uses within the chosen file, and how many of them the filters let through.
function tally(entry, { file, use }) {
  const counts = file ? [entry.counts[file] ?? [0, 0]] : Object.values(entry.counts);
  const [figurative, literal] = [0, 1].map((column) => sum(counts.map((pair) => pair[column])));
  const parts = [
    [entry.label, use === "literal" ? 0 : figurative],
    ["literal", use === "figurative" ? 0 : literal],
  ];
  const total = use === "both" && !(figurative && literal) ? 0 : parts[0][1] + parts[1][1];
  return { entry, figurative, literal, parts, total };
}

const chosen = () => ({ file: $("#file").value, use: $("#use").value, type: $("#type").value });

function applyFilters() {
  const filters = chosen();
  const patterns = searchPatterns($("#search").value);
  matches = alphabetical
    .filter((entry) => !filters.type || entry.label === filters.type)
    .filter((entry) => patterns.every((pattern) => pattern.test(searchText(entry))))
    .map((entry) => tally(entry, filters))
    .filter((match) => match.total);
  const commonest = [...matches].sort((a, b) => b.total - a.total || b.entry.listed - a.entry.listed);
  drawChart(commonest.slice(0, CHART_BARS));
  if ($("#order").value === "frequency") matches = commonest;
  const uses = counted(sum(matches.map((match) => match.total)), "use");
  $("#found").textContent = matches.length
    ? `${counted(matches.length, "expression")}, ${uses}. Choose one to see it in context.`
    : entries.length ? "No expression fits this search and these filters." : "No expression was found.";
  $("#entries").hidden = !matches.length;
  $("#entries tbody").replaceChildren();
  drawRows(ROWS_AT_A_TIME);
}

function drawChart(commonest) {
  $("#chart").parentNode.hidden = !commonest.length;
  fill($("#chart"), commonest.map((match) => {
    const caption = element("span", { className: "caption" },
      element("span", { lang: "tr" }, match.entry.name), " ",
      element("span", { className: "faint" }, formatCount(match.total)));
    const onclick = () => reveal(match);
    return element("li", {}, element("button", { onclick }, caption, bar(match.parts, commonest[0].total)));
  }));
}

const rowsDrawn = () => document.querySelectorAll(".entry").length;

function drawRows(count) {
  for (const match of matches.slice(rowsDrawn(), count)) $("#entries tbody").append(entryRow(match));
  $("#more").hidden = count >= matches.length;
}

function entryRow(match) {
  const { entry } = match;
  match.button = element("button", { lang: "tr", ariaExpanded: "false" }, entry.name);
  const onclick = (event) => {
    // Selecting a gloss to copy it is no request to open the row.
    if (event.target === match.button || getSelection().isCollapsed) toggle(match);
  };
  return element("tr", { className: "entry", onclick },
    element("th", { scope: "row" }, match.button, typeBadge(entry.label)),
    element("td", {}, ...meaning(entry)),
    ...[match.figurative, match.literal].map((count) => numberCell(count ? formatCount(count) : "–")));
}

function toggle(match) {
  const row = match.button.closest("tr");
  const wasOpen = match.button.ariaExpanded === "true";
  match.button.ariaExpanded = !wasOpen;
  if (wasOpen) row.nextSibling.remove();
  else row.after(detailsRow(match));
}

function reveal(match) {
  if (!match.button) drawRows(matches.indexOf(match) + 1);
  if (match.button.ariaExpanded !== "true") toggle(match);
  match.button.focus();
}

function detailsRow({ entry, total }) {
  const { file, use } = chosen();
  const examples = entry.examples.filter(({ literal, place }) =>
    (!file || place[0] === Number(file)) && use !== (literal ? "figurative" : "literal"));
  const forms = entry.forms.slice(0, 8).map(([form, count]) => `${form} (${formatCount(count)})`);
  const cell = element("td", { colSpan: 4 },
    element("p", { className: "note" }, file ? "Commonest forms in all files: " : "Commonest forms: ",
      element("span", { lang: "tr" }, forms.join(", "))),
    element("ol", { className: "concordance" }, ...examples.map((example) => concordanceLine(entry, example))));
  if (examples.length < total) {
    cell.append(element("p", { className: "note" },
      `Showing ${examples.length} of ${counted(total, "use")}. The report keeps a random sample of up to ` +
      `${mostExamples} figurative and ${mostExamples} literal uses of each expression; `,
      element("code", {}, "dizgebert tag --format csv"), " lists them all."));
  }
  return element("tr", { className: "details" }, cell);
}

function concordanceLine(entry, { text: [before, pieces, after], literal, place: [file, line, sentence] }) {
  const marked = pieces.map((piece, index) =>
    index % 2 ? piece : element("mark", { className: kindOf(entry, literal) }, piece));
  const { name, reading } = files[file];
  const where = `line ${line}`;
  const place = element("span", { className: "place", title: name },
    sentence < reading.length
      ? viewLink("#text", where, () => readFrom(file, sentence, entry))
      : element("span", {}, where));
  if (files.length > 1) place.append(element("span", {}, name.split(/[\\/]/).at(-1)));
  return element("li", {},
    element("span", { className: "before", lang: "tr" }, before),
    element("span", { className: "onward" },
      element("span", { lang: "tr" }, ...marked, after, literal ? typeBadge("literal") : "")),
    place);
}

files.forEach((file, number) => $("#file").add(new Option(file.name, number)));
$("#file").parentNode.hidden = files.length < 2;
$("#filters").oninput = applyFilters;
$("#filters").onsubmit = (event) => event.preventDefault();
$("#more").onclick = () => {
  const first = rowsDrawn();
  drawRows(first + ROWS_AT_A_TIME);
  matches[first].button.focus();
};
applyFilters();
