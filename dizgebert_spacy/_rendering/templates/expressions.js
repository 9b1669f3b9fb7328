// The list of expressions with its filters, chart and concordances.
const CHART_BARS = 12;
const MOST_FORMS_SHOWN = 8;
const alphabetical = [...entries].sort((a, b) => collator.compare(a.name, b.name));

const searched = () =>
  (state.q?.trim() ? search(state.q) : alphabetical).filter(({ label }) => !state.type || label === state.type);

// The columns that name an entry. `control` is what its name is drawn as.
const entryColumns = (control) => [
  {
    name: "Expression",
    value: ({ entry }) => entry.name,
    draw: ({ entry }) => [pickBox(entry), control(entry), typeBadge(entry.label)],
    saved: [{ name: "headword", value: ({ entry }) => entry.name }, { name: "label", value: ({ entry }) => entry.label }],
  },
  {
    name: "Meaning",
    value: ({ entry }) => entry.gloss?.[1] ?? "",
    draw: ({ entry }) => meaning(entry),
    saved: ["gloss_tr", "gloss_en"].map((name, i) => ({ name, value: ({ entry }) => entry.gloss?.[i] ?? "" })),
  },
];

// An entry's uses in the chosen files, and how many of them the filter lets through.
function tally(entry, numbers) {
  const [figurative, literal] = usesIn(entry, numbers);
  const parts = [
    [entry.label, state.use === "literal" ? 0 : figurative],
    ["literal", state.use === "figurative" ? 0 : literal],
  ];
  const total = state.use === "both" && !(figurative && literal) ? 0 : parts[0][1] + parts[1][1];
  return { entry, figurative, literal, parts, total };
}

views.expressions = () => {
  const chosen = filesIn(state.file);
  const [numbers, words, open] = [numbersOf(chosen), wordsIn(chosen), listed("open")];
  const rowOf = (entry) => tally(entry, numbers);
  const rows = searched().map(rowOf).filter((row) => row.total);
  const opener = ({ number, name }) =>
    element("button", { id: `entry-${number}`, lang: "tr", ariaExpanded: open.has(number) }, name);
  const columns = [
    ...entryColumns(opener),
    { name: "Figurative", value: (row) => row.figurative, digits: 0 },
    { name: "Judged literal", value: (row) => row.literal, digits: 0 },
    { name: "Per 10,000 words", value: (row) => rate(row.total, words), digits: 1 },
  ];
  const decorate = (row, node) => {
    node.className = "entry";
    node.onclick = ({ target }) => {
      // Selecting a gloss to copy it is no request to open the row.
      if (target.type === "checkbox" || !(target.type === "submit" || getSelection().isCollapsed)) return;
      go(toggled("open", row.entry.number), { focus: `entry-${row.entry.number}`, inPlace: true });
    };
    return open.has(row.entry.number) ? [node, detailsRow(row, numbers, columns.length)] : [node];
  };
  drawTable($("#entries"), columns, rows, { sortedBy: state.q?.trim() ? "" : "-Per 10,000 words", rowOf, decorate });
  const described = isPrinting ? shown.rows : rows;
  const uses = counted(sum(described.map((row) => row.total)), "use");
  $("#found").textContent = described.length
    ? `${counted(described.length, "expression")}, ${uses}${state.file ? ` in ${state.file}` : ""}.`
    : entries.length ? "No expression fits this search and these filters." : "No expression was found.";
  drawChart(rows);
};

function drawChart(rows) {
  const commonest = [...rows].sort((a, b) => b.total - a.total).slice(0, CHART_BARS);
  $("#chart").parentNode.hidden = !commonest.length;
  fill($("#chart"), commonest.map((row) => {
    const { name, number } = row.entry;
    const caption = element("span", { className: "caption" },
      element("span", { lang: "tr" }, name), " ", element("span", { className: "faint" }, formatCount(row.total)));
    const onclick = () => {
      const drawn = Math.max(Number(state.rows) || ROWS_AT_A_TIME, rows.indexOf(row) + 1);
      go({ open: [...listed("open").add(number)].join("."), rows: drawn }, { focus: `entry-${number}` });
    };
    return element("li", {},
      element("button", { id: `bar-${number}`, onclick }, caption, bar(row.parts, commonest[0].total)));
  }));
}

function detailsRow({ entry, parts, total }, numbers, colSpan) {
  const forms = entry.forms.slice(0, MOST_FORMS_SHOWN).map(([form, count]) => `${form} (${formatCount(count)})`);
  const groups = ["Figurative", "Judged literal by the model"].flatMap((title, literal) => {
    const [, count] = parts[literal];
    const examples = entry.examples.filter((x) => x.literal === literal && numbers.has(x.place[0]));
    if (!count) return [];
    return element("section", {},
      element("h3", {}, `${title}: ${formatCount(count)}`),
      element("ol", { className: "concordance" }, ...examples.map((x) => concordanceLine(entry, x))));
  });
  const node = element("td", { colSpan },
    element("p", { className: "note" }, state.file ? "Commonest forms in all files: " : "Commonest forms: ",
      element("span", { lang: "tr" }, forms.join(", "))),
    element("div", { className: "groups" }, ...groups));
  const drawn = node.querySelectorAll("li").length;
  if (drawn < total) {
    node.append(element("p", { className: "note" },
      `Showing ${drawn} of ${counted(total, "use")}. The report keeps a random sample of up to ` +
      `${mostExamples} figurative and ${mostExamples} literal uses of each expression; `,
      element("code", {}, "dizgebert tag --format csv"), " lists them all."));
  }
  return element("tr", { className: "details" }, node);
}

function concordanceLine(entry, example) {
  const { text: [before, pieces, after], literal, place: [file, where, sentence] } = example;
  const marked = pieces.map((piece, index) =>
    index % 2 ? piece : element("mark", { className: kindOf(entry, literal) }, piece));
  const { name, reading } = files[file];
  const id = `example-${entry.number}-${entry.examples.indexOf(example)}`;
  const place = element("span", { className: "place" },
    sentence < reading.length ? readingLink(id, where, files[file], sentence, entry) : where,
    files.length > 1 ? ` ${name}` : "");
  return element("li", {},
    element("span", { className: "before", lang: "tr" }, before),
    element("span", { className: "onward", lang: "tr" }, element("span", {}, ...marked, after)),
    place);
}
