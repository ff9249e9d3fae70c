// Lists what search.js finds, for the query in the page's address and then as the reader types.
{
  const MOST_RESULTS = 40;
  const EXCERPT_WORDS = 36;
  const box = document.querySelector("header form").q;

  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  // A few lines from round the first of the query's words, with those marked.
  function excerpt(entry, query) {
    const wanted = stemsOf(query);
    const isWanted = (text) => stemsOf(text).some((word) => wanted.some((w) => word.startsWith(w)));
    const texts = [entry.text, ...Object.values(entry.glossary), entry.code];
    const text = meaningOf(entry, query) ?? texts.find(isWanted) ?? entry.text;
    const words = text.split(" ");
    const first = Math.max(0, words.findIndex(isWanted) - EXCERPT_WORDS / 3);
    const shown = words.slice(first, first + EXCERPT_WORDS);
    if (first > 0) shown.unshift("…");
    if (first + EXCERPT_WORDS < words.length) shown.push("…");
    return shown.flatMap((word) => [isWanted(word) ? element("mark", word) : word, " "]);
  }

  function result(entry, query) {
    const link = element("a", entry.heading);
    link.href = entry.url;
    return element("li", link, element("small", entry.page), ...excerpt(entry, query));
  }

  function summary(query, count) {
    if (!query) return "Type a word of the field, or a name from the code, in the bar above.";
    if (count === 0) return `Nothing matches “${query}”.`;
    if (count > MOST_RESULTS) return `The best ${MOST_RESULTS} of ${count} places for “${query}”.`;
    return `${count} ${count === 1 ? "place" : "places"} for “${query}”.`;
  }

  function show() {
    const query = box.value.trim();
    const found = search(query);
    const items = found.slice(0, MOST_RESULTS).map((entry) => result(entry, query));
    document.getElementById("summary").textContent = summary(query, found.length);
    document.getElementById("results").replaceChildren(...items);
  }

  box.value = new URLSearchParams(location.search).get("q") ?? "";
  box.focus();
  show();
  box.addEventListener("input", () => {
    show();
    history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
  });
}
