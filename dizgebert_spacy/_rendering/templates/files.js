// The totals at the head of the page, and density by file.
const KINDS = Object.keys(KIND_NAMES);

for (const file of files) file.uses = { VID: 0, LVC: 0, literal: 0 };
for (const entry of entries) {
  for (const [number, [figurative, literal]] of Object.entries(entry.counts)) {
    files[number].uses[entry.label] += figurative;
    files[number].uses.literal += literal;
  }
}

function drawTotals() {
  const uses = (kind) => sum(files.map((file) => file.uses[kind]));
  const totals = [
    ["Words", sum(files.map((file) => file.words)), ""],
    ["Different expressions", entries.length, ""],
    ["Uses of idioms", uses("VID"), "VID"],
    ["Uses of light verbs", uses("LVC"), "LVC"],
    ["Literal uses", uses("literal"), "literal"],
  ];
  fill($("#totals"), totals.map(([name, count, className]) =>
    element("div", { className }, element("dt", {}, name), element("dd", {}, formatCount(count)))));
}

function listFile(number) {
  $("#filters").reset();
  if (files.length > 1) $("#file").value = number;
  applyFilters();
  $("#search").focus();
}

function drawDensities() {
  const rows = files.map((file, number) => {
    const parts = KINDS.map((kind) => [kind, (1000 * file.uses[kind]) / (file.words || 1)]);
    return { file, number, parts, total: sum(parts.map(([, density]) => density)) };
  });
  rows.sort((a, b) => b.total - a.total);
  fill($("#densities tbody"), rows.map(({ file, number, parts }) =>
    element("tr", {},
      element("th", { scope: "row" }, viewLink("#expressions", file.name, () => listFile(number))),
      numberCell(formatCount(file.words)),
      ...parts.map(([, density]) => numberCell(density.toFixed(1))),
      element("td", {}, bar(parts, rows[0].total)))));
}

drawTotals();
drawDensities();
