// Finds and ranks the entries of search_entries.js. Lunr scores the words, and whole phrases then
// put first the place that explains a term.

const FIELD_BOOSTS = { terms: 4, heading: 4, text: 2, code: 0.5 };

// A score is multiplied by these where the query is, word for word:
const IN_GLOSSARY = 1000; // a term that the glossary says is taught here
const IS_HEADING = 5; // the heading, or the name that is defined
const IS_INTRODUCED = 4; // in italics or bold, as a new term is, or the name of a listing
const IN_A_TERM = 4; // a part of a term of the glossary's
// And by this too, where the words stand together in just the form that was typed.
const AS_TYPED = 2;

const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
const spaced = (text) => ` ${wordsOf(text).join(" ")} `;
const holds = (text, part) => spaced(text).includes(spaced(part));

// "Coloured" and "colors" have one stem.
const stems = new Map();
function stem(word) {
  if (!stems.has(word)) {
    const token = new lunr.Token(word.replace(/(?<=\w{3})our/, "or"));
    stems.set(word, lunr.stemmer(token).toString());
  }
  return stems.get(word);
}

const isTelling = (word) => lunr.stopWordFilter(new lunr.Token(word));
const stemsOf = (text) => wordsOf(text).filter(isTelling).map(stem);

// "2. The z-buffers" and "zbuffer" are one phrase.
const phraseOf = (text) => stemsOf(text.replace(/^\d+[.:]/, "")).join("");

const termsOf = (entry) => [...Object.keys(entry.glossary), ...entry.introduces];

const searchIndex = lunr(function () {
  this.pipeline.reset();
  this.searchPipeline.reset();
  for (const [name, boost] of Object.entries(FIELD_BOOSTS)) this.field(name, { boost });
  searchEntries.forEach((entry, id) => {
    const terms = termsOf(entry);
    this.add({
      id,
      terms: [...terms.flatMap(stemsOf), ...terms.map(phraseOf)],
      heading: stemsOf(entry.heading),
      text: stemsOf(`${entry.page} ${entry.text}`),
      code: stemsOf(entry.code),
    });
  });
});

// The entries with the word, or with one that starts so; or else with one that is spelt nearly so.
function hitsOf(word) {
  const hits = searchIndex.query((query) => {
    query.term(stem(word));
    if (word.length > 3) query.term(`${stem(word)}*`, { boost: 0.5 });
  });
  if (hits.length > 0 || word.length <= 3) return hits;
  return searchIndex.query((query) => query.term(stem(word), { editDistance: 1 }));
}

// What the glossary says of the query, if this entry teaches it.
function meaningOf(entry, query) {
  const term = Object.keys(entry.glossary).find((each) => phraseOf(each) === phraseOf(query));
  return entry.glossary[term];
}

function phraseBoost(entry, query) {
  const isQuery = (text) => phraseOf(text) === phraseOf(query);
  if (meaningOf(entry, query)) return IN_GLOSSARY;
  if (isQuery(entry.heading)) return IS_HEADING;
  if (entry.introduces.some(isQuery)) return IS_INTRODUCED;
  return Object.keys(entry.glossary).some((term) => holds(term, query)) ? IN_A_TERM : 1;
}

function rankOf(entry, query, score) {
  const texts = [entry.heading, entry.text, ...termsOf(entry)];
  const isAsTyped = texts.some((text) => holds(text, query));
  return score * entry.weight * phraseBoost(entry, query) * (isAsTyped ? AS_TYPED : 1);
}

// The entries that hold the most of the query's words, best first.
function search(query) {
  const found = new Map();
  for (const word of new Set(wordsOf(query).filter(isTelling))) {
    for (const hit of hitsOf(word)) {
      const entry = searchEntries[hit.ref];
      const { words = 0, score = 0 } = found.get(entry) ?? {};
      found.set(entry, { entry, words: words + 1, score: score + hit.score });
    }
  }
  const most = Math.max(...[...found.values()].map((each) => each.words));
  return [...found.values()]
    .filter((each) => each.words === most)
    .map(({ entry, score }) => ({ entry, rank: rankOf(entry, query, score) }))
    .sort((a, b) => b.rank - a.rank)
    .map((each) => each.entry);
}
