// The look-up of _lookup/ranking.py, function for function. A test holds the two together.
const FIT = rules.fit;
const FILLERS = new Set(rules.fillers.split(" "));
const ENGLISH = rules.english.map(([pattern, result]) => [new RegExp(pattern), result]);
const [NOUN_ENDING, VERB_ENDING] = [rules.nounEnding, rules.verbEnding].map((x) => new RegExp(x));

const ascii = (text) => text.replace(/[çğıöşü]/g, (letter) => "cgiosu"["çğıöşü".indexOf(letter)]);
const englishStem = (word) => ENGLISH.reduce((stem, [pattern, result]) => stem.replace(pattern, result), word);

function parseQuery(text) {
  const words = text.normalize("NFC").replace(/[Iİ]/g, "i").toLowerCase().replaceAll("i\u0307", "i")
    .replace(/[âîû]/g, (letter) => letter.normalize("NFD")[0]).replace(/['’‘ʼ`´\p{Cf}]/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];
  return { words, english: words.map(ascii).filter((word) => !FILLERS.has(word)).map(englishStem) };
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

function score({ words, english }, [forms, meanings, gloss]) {
  const inGloss = words.length && words.every((typed) => gloss.some((word) => begins(typed, word)));
  const scores = [meaningScore(english, meanings), ...forms.map((form) => formScore(words, form))];
  return Number(Math.max(inGloss ? rules.meaning.turkishGloss : 0, ...scores).toFixed(4));
}

function formScore(words, form) {
  const alone = words.length === 1 ? Math.max(0, ...form.map((word) => wordFit(words[0], word))) : phraseScore(words, form);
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
  const weights = english.map(weight);
  if (!weights.length || 2 * weights.filter(Boolean).length < weights.length) return 0;
  return Math.max(weight(english.join(" ")), (rules.meaning.scattered * sum(weights)) / weights.length);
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
  if (!fits.length || fits.length < Math.min(2, typed.length)) return 0;
  return sum(fits) / (fits.length + rules.strayWord * strays + rules.missingWord * free.length);
}

function wordFit(typed, word) {
  const plain = ascii(typed);
  let best = 0;
  for (const term of word) {
    const [stem, ending] = term.endsWith("-") ? [term.slice(0, -1), VERB_ENDING] : [term, NOUN_ENDING];
    if (agrees(typed, stem)) best = Math.max(best, typed === stem ? FIT.same : FIT.respelled);
    else if (agrees(typed.slice(0, stem.length), stem) && ending.test(plain.slice(stem.length))) {
      best = Math.max(best, FIT.inflected + FIT.eachStemLetter * Math.min(stem.length, rules.longestStem));
    } else if (!best && typed.length > 1 && hasTypo(plain, ascii(stem), ending)) best = FIT.typo;
  }
  return Math.max(best, typed && agrees(typed, word[0].slice(0, typed.length)) ? FIT.begun : 0);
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
