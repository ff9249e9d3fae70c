"""Cuts the book into the entries that scripts/search.js looks through."""

import html
import json
import posixpath
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

import typeset
from course import ROOT, BookError

HEADING = re.compile(r'<h[1-4] id="([^"]*)">(.*?)</h[1-4]>', re.S)
LISTING = re.compile(r'<pre.*?</pre>|<div class="caption">.*?</div>', re.S)
LISTED_NAME = re.compile(r'<a href="#source-\w+-\d+">(.*?)</a>')
PREVIOUS_AND_NEXT = re.compile(r"<p>[^\n]*(?:>←|→<)[^\n]*</p>\s*$")
DEFINITION = re.compile(
    r"^((?://.*\n)*)"  # the comment
    r"(?:template.*\n)?(?!namespace)\w[^(=\n]*?"  # the type
    r"(\w+)(?:[({[]| [{=:])",  # the name
    re.M,
)


@dataclass
class Entry:
    """A place in the book: a section of a page, or a definition in a source file."""

    url: str
    page: str
    heading: str
    text: str
    code: str  # the names in its code
    weight: float  # how likely this kind of page is to be what a student wants
    introduces: list[str] = field(default_factory=list)  # its italic or bold words, and its listings
    glossary: dict[str, str] = field(default_factory=dict)  # the terms taught here, and meanings


def plain(markup: str) -> str:
    """The words of some HTML."""
    spaced = re.sub(r"<annotation.*?</annotation>|<br ?/?>|</t[dh]>", " ", markup, flags=re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", spaced)).split())


def names(code: str) -> str:
    return " ".join(dict.fromkeys(re.findall(r"\b[A-Za-z_]\w{2,}", code)))


def stressed(markup: str) -> list[str]:
    return [plain(words) for _, words in re.findall(r"<(em|strong)>(.*?)</\1>", markup, re.S)]


def weight(page: Path) -> float:
    if typeset.is_chapter(page):
        return 1
    return 0.7 if page.is_relative_to(ROOT / "lessons") else 0.5


def sections(page: Path, url: str, title: str, body: str) -> list[Entry]:
    _, *parts = HEADING.split(PREVIOUS_AND_NEXT.sub("", body.partition("</main>")[0]))
    entries = []
    for anchor, heading, markup in zip(parts[::3], parts[1::3], parts[2::3]):
        prose = LISTING.sub("", markup)
        code = names(plain(" ".join(LISTING.findall(markup))))
        entry = Entry(f"{url}#{anchor}", title, plain(heading), plain(prose), code, weight(page))
        entry.introduces = stressed(prose) + LISTED_NAME.findall(markup)
        if not markup.strip():
            entry.weight /= 4  # A heading with only other headings below it explains nothing.
        entries.append(entry)
    return entries


def definitions(source: Path, url: str) -> list[Entry]:
    """The functions, types and constants of a lesson's file, each with the comment above it."""
    path = source.relative_to(ROOT)
    if source.suffix not in (".cpp", ".h") or path.parts[0] == "tests":
        return []
    text = source.read_text("utf-8")
    found = list(DEFINITION.finditer(text))
    entries = []
    for match, end in zip(found, [*(each.start() for each in found[1:]), len(text)]):
        line = text.count("\n", 0, match.start()) + 1
        comment = " ".join(match[1].replace("//", "").split())
        code = names(re.sub(r"//.*", "", text[match.start() : end]))
        entries.append(Entry(f"{url}-{line}", path.as_posix(), match[2], comment, code, 0.15))
    return entries


def add_glossary(entries: list[Entry], url: str, body: str) -> None:
    """Gives each item's bold terms to the section that its first link leads to."""
    by_url = {entry.url: entry for entry in entries}
    for item in re.findall(r"<li>(.*?)</li>", body, re.S):
        link = re.search(r'href="([^"]*)"', item)
        target = posixpath.normpath(posixpath.join(url, "..", link[1])) if link else ""
        if target not in by_url:
            raise BookError(f"this item of the glossary must link to a heading: {plain(item)}")
        for term in re.findall(r"<strong>(.*?)</strong>", item, re.S):
            by_url[target].glossary[plain(term)] = plain(item)


def write(entries: list[Entry], file: Path) -> None:
    """Writes a script, since a page that is opened from the disk may not fetch JSON."""
    rows = ",\n".join(json.dumps(asdict(entry)) for entry in entries)
    file.write_text(f"const searchEntries = [\n{rows}\n];\n", "utf-8")
