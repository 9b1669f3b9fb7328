// The totals at the head of the page, and density by file and folder.
const KINDS = Object.keys(KIND_NAMES);

for (const file of files) file.uses = { VID: 0, LVC: 0, literal: 0 };
for (const entry of entries) {
  for (const [number, [figurative, literal]] of Object.entries(entry.counts)) {
    files[number].uses[entry.label] += figurative;
    files[number].uses.literal += literal;
  }
}
const usesOfKind = (chosen, kind) => sum(chosen.map((file) => file.uses[kind]));

fill($("#totals"), [
  ["Words", wordsIn(files), ""],
  ["Different expressions", entries.length, ""],
  ["Uses of idioms", usesOfKind(files, "VID"), "VID"],
  ["Uses of light verbs", usesOfKind(files, "LVC"), "LVC"],
  ["Judged literal", usesOfKind(files, "literal"), "literal"],
].map(([name, count, className]) =>
  element("div", { className }, element("dt", {}, name), element("dd", {}, formatCount(count)))));

views.files = () => {
  const parts = [...folders.map((name) => [name, filesIn(name)]), ...files.map((file) => [file.name, [file]])];
  const rows = parts.map(([name, chosen], number) =>
    ({ name, number, words: wordsIn(chosen), uses: KINDS.map((kind) => usesOfKind(chosen, kind)) }));
  const links = ({ name, number }) => [
    viewLink(`part-${number}`, name, "expressions", { file: name, rows: "" }, "search"),
    " ",
    files.length > 1
      ? element("span", { className: "aside" }, viewLink(`typical-of-${number}`, "typical", "compare", { a: name, b: "", rows: "" }, "part-a"))
      : "",
  ];
  const columns = [
    { name: "File or folder", value: (row) => row.name, draw: links },
    { name: "Words", value: (row) => row.words, digits: 0 },
    ...["Idioms", "Light verbs", "Judged literal"].flatMap((name, i) => [
      { name, value: (row) => row.uses[i], digits: 0 },
      { name: `${name} per 10,000`, value: (row) => rate(row.uses[i], row.words), digits: 1 },
    ]),
  ];
  drawTable($("#densities"), columns, rows, { sortedBy: "-Idioms per 10,000" });
};
