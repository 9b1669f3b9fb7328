// Tables that sort, grow on request, print whole, and save as CSV.
// A column has a name and a `value`; it may have `digits` if it is a number, and a `draw`.
const ROWS_AT_A_TIME = 50;
const collator = new Intl.Collator("tr");
let isPrinting = false;
let shown = { columns: [], rows: [] }; // what Print and Save take

// `rowOf` makes an entry's row, since a pick outlasts the search that found it.
function drawTable(table, columns, rows, { sortedBy, rowOf, decorate = (row, node) => [node] }) {
  const key = `${table.id}-sort`;
  const order = state[key] ?? sortedBy;
  const column = columns.find(({ name }) => name === order.replace(/^-/, ""));
  const sign = order.startsWith("-") ? -1 : 1;
  const compare = column?.digits === undefined ? collator.compare : (a, b) => a - b;
  const chosen = rowOf ? [...listed("picked")].flatMap((number) => entries[number] ?? []).map(rowOf) : [];
  for (const list of column ? [rows, chosen] : []) list.sort((a, b) => sign * compare(column.value(a), column.value(b)));
  fill(table.tHead, [element("tr", {}, ...columns.map((own, index) => {
    const isNumber = own.digits !== undefined;
    const descends = own === column ? sign > 0 : isNumber;
    const onclick = () => go({ [key]: (descends ? "-" : "") + own.name });
    const ariaSort = own !== column ? null : sign > 0 ? "ascending" : "descending";
    return element("th", { scope: "col", className: isNumber ? "number" : "", ariaSort },
      element("button", { id: `${key}-${index}`, onclick }, own.name));
  }))]);
  shown = { columns, rows: chosen.length ? chosen : rows };
  const count = Number(state.rows) || ROWS_AT_A_TIME;
  const drawn = isPrinting ? shown.rows : rows.slice(0, count);
  fill(table.tBodies[0], drawn.flatMap((row) =>
    decorate(row, element("tr", {}, ...columns.map((own, index) => cell(own, row, index))))));
  table.hidden = !drawn.length;
  drawActions(rows, chosen, count, table);
}

function cell({ name, value, digits, draw }, row, index) {
  const format = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const content = draw?.(row) ?? [value(row).toLocaleString("en", format)];
  const node = element(index ? "td" : "th", index ? {} : { scope: "row" }, ...content);
  if (digits !== undefined) Object.assign(node, { className: "number" }).dataset.name = name;
  return node;
}

function drawActions(rows, chosen, count, table) {
  const what = chosen.length ? `the ${formatCount(chosen.length)} picked` : `all ${formatCount(rows.length)}`;
  $("#print").textContent = `Print ${what}`;
  $("#save").textContent = `Save ${what} as CSV`;
  $("#print").disabled = $("#save").disabled = !shown.rows.length;
  const filters = [state.q && `search “${state.q}”`, ...(view === "compare" ? ["type"] : ["type", "use"]).map((id) =>
    state[id] && $(`#${id}`).selectedOptions[0].text)].filter(Boolean);
  $("#printed").textContent = chosen.length ? `Picked: ${counted(chosen.length, "expression")}.`
    : filters.length ? `Filters: ${filters.join(", ")}.` : "";
  $("#unpick").hidden = !chosen.length;
  $("#more").hidden = count >= rows.length;
  $("#more").onclick = () => {
    go({ rows: count + ROWS_AT_A_TIME }, { inPlace: true });
    table.tBodies[0].querySelectorAll(":scope > tr > th")[count].querySelector("button, a").focus();
  };
}

function pickBox(entry) {
  const onchange = () => go(toggled("picked", entry.number), { inPlace: true });
  const checked = listed("picked").has(entry.number);
  const id = `pick-${view}-${entry.number}`;
  return element("input", { type: "checkbox", id, ariaLabel: `Pick ${entry.name}`, checked, onchange });
}

// In the dialect of `dizgebert tag`, with no cell that a spreadsheet would take for a formula.
function csvCell(value, digits) {
  if (digits !== undefined) return value.toFixed(digits).replace(".", ",");
  const text = value.replace(/\p{Cc}/gu, " ").replace(/(^|[,;])(?=[\s"]*[=+\-@])/g, "$1'");
  return /[;"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function save() {
  const columns = shown.columns.flatMap((column) => column.saved ?? [column]);
  const lines = shown.rows.map((row) => columns.map(({ value, digits }) => csvCell(value(row), digits)));
  const text = [columns.map(({ name }) => name), ...lines].map((line) => `${line.join(";")}\r\n`).join("");
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  element("a", { href, download: `${view}.csv` }).click();
}

function setPrinting(value) {
  if (isPrinting === value) return;
  isPrinting = value;
  draw();
}

$("#save").onclick = save;
$("#print").onclick = () => print();
$("#unpick").onclick = () => go({ picked: "" }, { focus: "print" });
addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(false));
matchMedia("print").onchange = (event) => setPrinting(event.matches);
