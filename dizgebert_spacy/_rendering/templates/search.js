// The look-up of _lookup/ranking.py, function for function. A test holds the two together.
const FIT = rules.fit;
const FILLERS = new Set(rules.fillers.split(" "));
const INTENSIFIERS = new Set(rules.intensifiers.split(" "));
const IRREGULAR = new Map(Object.entries(rules.irregular).flatMap(([base, forms]) => forms.split(" ").map((x) => [x, base])));
const ENGLISH_PHRASES = rules.englishPhrases.map(([pattern, result]) => [new RegExp(pattern, "g"), result]);
const ENGLISH = rules.english.map(([pattern, result]) => [new RegExp(pattern), result]);
const [NOUN_ENDING, VERB_ENDING, COPULA] = [rules.nounEnding, rules.verbEnding, rules.copula].map((x) => new RegExp(x));

const ascii = (text) => text.replace(/[çğıöşü]/g, (letter) => "cgiosu"["çğıöşü".indexOf(letter)]);
const rewritten = (text, steps) => steps.reduce((own, [pattern, result]) => own.replace(pattern, result), text);
const englishStem = (word) => rewritten(IRREGULAR.get(word) ?? word, ENGLISH);
const unaccented = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").replaceAll("ı", "i");

function englishStems(phrase) {
  const words = rewritten(unaccented(phrase).toLowerCase(), ENGLISH_PHRASES).match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !FILLERS.has(word)).map(englishStem);
}

function essential(phrase) {
  const kept = phrase.filter((word) => !INTENSIFIERS.has(ascii(word)));
  return kept.length ? kept : phrase;
}

function parseQuery(text) {
  const words = text.normalize("NFC").replace(/[Iİ]/g, "i").toLowerCase().replaceAll("i\u0307", "i")
    .replace(/[âîû]/g, (letter) => letter.normalize("NFD")[0]).replace(/['’‘ʼ`´\p{Cf}]/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];
  return { words, essential: essential(words), english: englishStems(text) };
}

// The entries that answer a query, the best first. One may also be found by a form in this text.
function search(text) {
  const query = parseQuery(text);
  const scored = entries.map((entry) => [score(query, entry.terms) || formFound(query, entry), entry]);
  scored.sort(([a, one], [b, other]) => b - a || other.commonness - one.commonness || (one.name < other.name ? -1 : 1));
  return scored.filter(([own]) => own && own >= rules.shareOfBest * scored[0][0]).map(([, entry]) => entry);
}

const formFound = ({ words }, entry) =>
  entry.forms.some(([form]) => agrees(words.join(" "), form)) ? FIT.inflected : 0;

function score({ words, essential, english }, [forms, meanings, gloss, senses]) {
  const inGloss = words.length && words.every((typed) => gloss.some((word) => begins(typed, word)));
  const scores = [meaningScore(english, meanings), ...forms.map((form) => formScore(words, form))];
  scores.push(...senses.map((sense) => senseScore(essential, sense)));
  return Number(Math.max(inGloss ? rules.meaning.turkishGloss : 0, ...scores).toFixed(4));
}

function formScore(words, form) {
  let alone = words.length === 1 ? Math.max(0, ...form.map((word) => wordFit(words[0], word))) : phraseScore(words, form);
  if (words.length === 1 && alone === FIT.typo && words[0].length < rules.shortestTypo) alone = 0;
  return Math.max(alone, FIT.inflected * phraseScore(spacedLike(words, form), form));
}

function spacedLike(words, form) {
  for (let i = 0; i < Math.min(words.length, form.length - 1); i++) {
    const [first, rest] = [words[i].slice(0, form[i][0].length), words[i].slice(form[i][0].length)];
    if (rest.length > 2 && agrees(first, form[i][0]) && wordFit(rest, form[i + 1]) > FIT.begun) {
      return [...words.slice(0, i), first, rest, ...words.slice(i + 1)];
    }
  }
  return [];
}

function meaningScore(english, meanings) {
  const weight = (term) => (Object.hasOwn(meanings, term) ? meanings[term] : 0);
  const affirmed = english.filter((stem) => stem !== "not");
  const found = affirmed.filter(weight).length;
  const isOpposite = english.includes("not") && !weight("not");
  if (!found || 2 * found < affirmed.length || isOpposite) return 0;
  const weights = english.map(weight);
  return Math.max(weight(english.join(" ")), (rules.meaning.scattered * sum(weights)) / weights.length);
}

function senseScore(typed, sense) {
  if (!sense.length || sense.length !== typed.length) return 0;
  const fit = Math.min(...sense.map((word, i) => wordFit(typed[i], word)));
  return fit >= FIT.inflected ? rules.meaning.turkishSense * fit : 0;
}

function phraseScore(typed, form) {
  const [free, fits] = [[...form], []];
  let strays = 0;
  for (const word of typed) {
    const each = free.map((listed) => wordFit(word, listed));
    const best = Math.max(0, ...each);
    if (best) {
      fits.push(best);
      free.splice(each.indexOf(best), 1);
    } else strays += !FILLERS.has(ascii(word));
  }
  if (fits.length < Math.min(2, typed.length) || Math.max(0, ...fits) <= FIT.typo) return 0;
  return sum(fits) / (fits.length + rules.strayWord * strays + rules.missingWord * free.length);
}

function wordFit(typed, word) {
  const plain = ascii(typed);
  let best = 0;
  for (const term of word) {
    const [stem, ending] = term.endsWith("-") ? [term.slice(0, -1), VERB_ENDING] : [term, NOUN_ENDING];
    if (agrees(typed, stem)) best = Math.max(best, typed === stem ? FIT.same : FIT.respelled);
    else if (agrees(typed.slice(0, stem.length), stem) && ending.test(plain.slice(stem.length)) && joins(plain, term, word)) {
      best = Math.max(best, inflectedFit(plain.slice(stem.length), term, word));
    } else if (!best && typed.length > 1 && hasTypo(plain, ascii(stem), ending)) best = FIT.typo;
  }
  return Math.max(best, typed && agrees(typed, word[0].slice(0, typed.length)) ? FIT.begun : 0);
}

function inflectedFit(suffix, term, word) {
  if (term === `${word[0]}-`) return FIT.bareVerb;
  if (!term.endsWith("-") && COPULA.test(suffix)) return FIT.inflected;
  return FIT.inflected + FIT.eachStemLetter * Math.min(term.replace(/-$/, "").length, rules.longestStem);
}

function joins(plain, term, word) {
  if (!term.endsWith("-")) return true;
  const stem = term.slice(0, -1);
  if (word.includes(`${stem}a-`) || word.includes(`${stem}e-`)) return /^[iu]?yor/.test(plain.slice(stem.length));
  return !/^[aeiou]{2}/.test(plain.slice(stem.length - 1));
}

const begins = (typed, word) => agrees(typed, typed.length > 3 ? word.slice(0, typed.length) : word);

const agrees = (typed, word) =>
  typed.length === word.length && typed.split("").every((x, i) => x === word[i] || x === ascii(word[i]));

function hasTypo(typed, stem, ending) {
  if (stem.length < 3) return false;
  if (isOneSlip(typed, stem) || (typed.startsWith(stem) && typed.length > stem.length + 2)) return true;
  const cuts = stem.length > 3 ? [-1, 0, 1].map((shift) => stem.length + shift) : [];
  return cuts.some((cut) => cut < typed.length && isOneSlip(typed.slice(0, cut), stem) && ending.test(typed.slice(cut)));
}

function isOneSlip(one, other) {
  if (Math.abs(one.length - other.length) > 1) return false;
  const [a, b] = [one, other].map((word) => word.slice(sharedStart(one, other)));
  const isSwap = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  return a.slice(1) === b || a.slice(1) === b.slice(1) || a === b.slice(1) || isSwap;
}

function sharedStart(one, other) {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}
