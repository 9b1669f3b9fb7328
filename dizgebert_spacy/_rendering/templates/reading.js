// The text itself, a page at a time, with a gloss on hover or focus.
const SENTENCES_A_PAGE = 200;

views.text = () => {
  const { reading, sentences } = files[$("#reading-file").selectedIndex];
  const pages = Math.max(1, Math.ceil(reading.length / SENTENCES_A_PAGE));
  const page = Math.min(Math.max(parseInt(state.page) || 1, 1), pages);
  fill($("#page"), Array.from({ length: pages }, (_, index) => new Option(`${index + 1} of ${pages}`, index + 1)));
  $("#page").value = page;
  $("#cut").textContent = reading.length < sentences
    ? `To stay small, the report holds the first ${formatCount(reading.length)} of this file's ` +
      `${counted(sentences, "sentence")}. The counts cover them all.`
    : "";
  for (const [button, to] of [[$("#previous"), page - 1], [$("#next"), page + 1]]) {
    button.hidden = to < 1 || to > pages;
    button.onclick = () => {
      go({ page: to }, { focus: "reading" });
      scrollTo(0, 0);
    };
  }
  drawPage(reading, (page - 1) * SENTENCES_A_PAGE);
};

function drawPage(reading, start) {
  const paragraphs = [];
  reading.slice(start, start + SENTENCES_A_PAGE).forEach((sentence, index) => {
    if (!index || sentence.line !== reading[start + index - 1].line) {
      paragraphs.push(element("p", {}));
      paragraphs.at(-1).dataset.line = sentence.line;
    }
    paragraphs.at(-1).append(sentenceNode(sentence, start + index), " ");
  });
  hideGloss();
  fill($("#reading"), paragraphs);
}

function sentenceNode(sentence, number) {
  const uses = sentence.uses.map(([entry, literal]) => ({ entry: entries[entry], literal, marks: [] }));
  const node = element("span", { className: "sentence" });
  fill(node, sentence.runs.map((run, index) => typeof run === "string" ? run
    : Object.assign(markNode(run[0], run.slice(1).map((position) => uses[position])), { id: markId(number, index) })));
  return node;
}

const markId = (sentence, run) => `mark-${sentence}-${run}`;

function readingLink(id, text, file, number, entry) {
  const { runs, uses } = file.reading[number];
  const run = runs.findIndex((x) => typeof x !== "string" && x.slice(1).some((use) => uses[use][0] === entry.number));
  const page = Math.floor(number / SENTENCES_A_PAGE) + 1;
  return viewLink(id, text, "text", { read: file.name, page }, markId(number, run));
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
      literal ? element("div", { className: "faint" }, "The model judged this use literal. As an expression:") : "",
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

for (const { name } of files) $("#reading-file").add(new Option(name, name));
$("#page").oninput = ({ target }) => go({ page: target.value });
addEventListener("keydown", (event) => event.key === "Escape" && hideGloss());
