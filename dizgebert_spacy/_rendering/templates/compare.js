// Which expressions are typical of a file or a folder: their figurative uses against another part's.
const SIGNIFICANT = 3.84; // G² at p = 0.05

// Log-likelihood over the two counts, as in Rayson and Garside, with the sign of the difference.
function keyness(a, b, wordsA, wordsB) {
  const term = (count, words) => count && count * Math.log(count / (((a + b) * words) / (wordsA + wordsB)));
  return Math.sign(a * wordsB - b * wordsA) * 2 * (term(a, wordsA) + term(b, wordsB));
}

// Hardie's Log Ratio. Beside a count of 0 the parts share one more use by their sizes, which keeps the sign.
function logRatio(a, b, wordsA, wordsB) {
  const added = a && b ? 0 : 1 / (wordsA + wordsB);
  return Math.log2((a / wordsA + added) / (b / wordsB + added));
}

// Where one part holds the other, the larger is taken without the smaller.
function sides() {
  const [first, second] = [filesIn($("#part-a").value), filesIn(state.b)];
  const without = (chosen, others) => {
    const taken = numbersOf(others);
    return chosen.filter((file) => !taken.has(file.number));
  };
  return first.length > second.length ? [without(first, second), second] : [first, without(second, first)];
}

views.compare = () => {
  const parts = sides();
  const [numbers, words] = [parts.map(numbersOf), parts.map(wordsIn)];
  const rowOf = (entry) => {
    const counts = numbers.map((own) => usesIn(entry, own)[0]);
    return { entry, counts, keyness: keyness(...counts, ...words) };
  };
  const rows = (words.every(Boolean) ? searched() : []).map(rowOf).filter(({ counts }) => sum(counts));
  const chosen = [$("#part-a").value, state.b];
  const names = chosen.map((name, i) => !name ? "all other text"
    : parts[i].length < filesIn(name).length ? `${name} without ${chosen[1 - i]}` : name);
  $("#compared").textContent = words.every(Boolean)
    ? names.map((name, i) => `${"AB"[i]}: ${name}, ${counted(words[i], "word")}.`).join(" ")
    : "Choose two different parts that both have text.";
  const link = ({ number, name }) => Object.assign(
    viewLink(`typical-${number}`, name, "expressions", { q: name, open: String(number), file: "", use: "" }, `entry-${number}`),
    { lang: "tr" });
  const columns = [
    ...entryColumns(link),
    ...[..."AB"].flatMap((side, i) => [
      { name: `Uses in ${side}`, value: ({ counts }) => counts[i], digits: 0 },
      { name: `Per 10,000 in ${side}`, value: ({ counts }) => rate(counts[i], words[i]), digits: 1 },
    ]),
    { name: "Keyness G²", value: (row) => row.keyness, digits: 2 },
    { name: "Log Ratio", value: ({ counts }) => logRatio(...counts, ...words), digits: 2 },
  ];
  const decorate = (row, node) => [Object.assign(node, { className: Math.abs(row.keyness) < SIGNIFICANT ? "" : "key" })];
  drawTable($("#typical"), columns, rows, { sortedBy: "-Keyness G²", rowOf, decorate });
};

$("#to-compare").hidden = $("#file").parentNode.hidden = files.length < 2;
