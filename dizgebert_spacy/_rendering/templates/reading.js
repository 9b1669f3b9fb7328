// The text itself, a page at a time, with a gloss on hover or focus.
const SENTENCES_A_PAGE = 200;

function openFile(number, page = 0) {
  const { reading, sentences } = files[number];
  const pages = Math.max(1, Math.ceil(reading.length / SENTENCES_A_PAGE));
  $("#reading-file").value = number;
  fill($("#page"), Array.from({ length: pages }, (_, index) => new Option(`${index + 1} of ${pages}`)));
  $("#cut").textContent = reading.length < sentences
    ? `To stay small, the report holds the first ${formatCount(reading.length)} of this file's ` +
      `${counted(sentences, "sentence")}. The counts cover them all.`
    : "";
  openPage(page);
}

function openPage(page) {
  const { reading } = files[$("#reading-file").value];
  const start = page * SENTENCES_A_PAGE;
  const paragraphs = [];
  reading.slice(start, start + SENTENCES_A_PAGE).forEach((sentence, index) => {
    if (!index || sentence.line !== reading[start + index - 1].line) {
      paragraphs.push(element("p", {}));
      paragraphs.at(-1).dataset.line = sentence.line;
    }
    paragraphs.at(-1).append(sentenceNode(sentence), " ");
  });
  hideGloss();
  fill($("#reading"), paragraphs);
  $("#page").selectedIndex = page;
  $("#next").hidden = start + SENTENCES_A_PAGE >= reading.length;
}

function sentenceNode(sentence) {
  const uses = sentence.uses.map(([number, literal]) => ({ entry: entries[number], literal, marks: [] }));
  const node = element("span", { className: "sentence", uses });
  fill(node, sentence.runs.map((run) =>
    typeof run === "string" ? run : markNode(run[0], run.slice(1).map((position) => uses[position]))));
  return node;
}

function markNode(text, uses) {
  const mark = element("mark", { className: kindOf(uses[0].entry, uses[0].literal), tabIndex: 0 }, text);
  for (const use of uses) use.marks.push(mark);
  mark.onmouseenter = mark.onfocus = () => showGloss(mark, uses);
  mark.onmouseleave = () => mark === document.activeElement || hideGloss();
  mark.onblur = hideGloss;
  mark.setAttribute("aria-describedby", "gloss");
  return mark;
}

function showGloss(mark, uses) {
  hideGloss();
  for (const piece of uses.flatMap((use) => use.marks)) piece.classList.add("active");
  const gloss = $("#gloss");
  fill(gloss, uses.map(({ entry, literal }) =>
    element("div", {},
      element("b", { lang: "tr" }, entry.name), typeBadge(kindOf(entry, literal)),
      literal ? element("div", { className: "faint" }, "Meant literally here. As an expression:") : "",
      ...meaning(entry))));
  gloss.hidden = false;
  const { left, top, bottom } = mark.getBoundingClientRect();
  const fitsBelow = bottom + gloss.offsetHeight + 8 < innerHeight;
  const rightmost = document.body.clientWidth - gloss.offsetWidth - 8;
  gloss.style.left = `${scrollX + Math.max(0, Math.min(left, rightmost))}px`;
  gloss.style.top = `${scrollY + (fitsBelow ? bottom + 8 : top - gloss.offsetHeight - 8)}px`;
}

function hideGloss() {
  $("#gloss").hidden = true;
  for (const mark of document.querySelectorAll("mark.active")) mark.classList.remove("active");
}

function readFrom(file, sentence, entry) {
  openFile(file, Math.floor(sentence / SENTENCES_A_PAGE));
  const { uses } = document.querySelectorAll(".sentence")[sentence % SENTENCES_A_PAGE];
  const [mark] = uses.find((use) => use.entry === entry).marks;
  mark.scrollIntoView({ block: "center" });
  mark.focus();
}

files.forEach((file, number) => $("#reading-file").add(new Option(file.name, number)));
$("#reading-file").onchange = (event) => openFile(event.target.value);
$("#page").onchange = (event) => openPage(event.target.selectedIndex);
$("#next").onclick = () => {
  openPage($("#page").selectedIndex + 1);
  $("#reading").focus({ preventScroll: true });
  scrollTo(0, 0);
};
addEventListener("keydown", (event) => event.key === "Escape" && hideGloss());
openFile(0);
