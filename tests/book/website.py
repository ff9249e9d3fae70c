"""Writes the book: README.md and all that it links to, as web pages that work from the disk."""

import argparse
import html
import os
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from string import Template
from urllib.parse import quote, unquote, urlsplit

import dead_links
import search_index
import typeset
from course import ROOT, BookError

HERE = Path(__file__).parent
GLOSSARY = ROOT / "lessons/glossary.md"
SEARCH = ROOT / "search.md"  # The page of results has no Markdown, but lies where this would.
LUNR = Path(os.environ.get("LUNR_JS", "/usr/share/javascript/lunr/lunr.js"))
LINK = re.compile(r'(<(?!a class="plain")\w[^<>]*?\s(?:href|src)=")([^"]*)')


def address(path: Path) -> Path:
    """Where a file or folder of the course lies in the book."""
    if path.is_dir():
        name = path / "files.html"
    elif path.name == "README.md":
        name = path.with_name("index.html")
    elif path.suffix == ".md":
        name = path.with_suffix(".html")
    else:
        name = path.with_name(path.name + ".html") if typeset.is_text(path) else path
    return name.relative_to(ROOT)


def href(page: Path, target: Path, fragment: str = "") -> str:
    way = "" if target == page else quote(os.path.relpath(address(target), address(page).parent))
    return f"{way}#{fragment}" if fragment or not way else way


def destination(page: Path, target: Path, fragment: str) -> tuple[Path, str]:
    """A chapter stands for its folder, and a source is shown beside a page where it can be."""
    readme = target / "README.md"
    if target == ROOT or typeset.is_chapter(readme) or (fragment and readme.exists()):
        return readme, fragment
    if target.is_dir() or not typeset.is_text(target):
        return target, fragment
    chapter = target.with_name("README.md")
    shows = [page, chapter] if typeset.is_chapter(chapter) else [page]
    host = next((each for each in shows if target in typeset.sources(each)), target)
    line = re.match(r"L(\d+)", fragment)
    return host, typeset.anchor(target) + (f"-{line[1]}" if line else "")


def relink(page: Path, body: str) -> tuple[str, list[Path]]:
    """Turns the links of the checkout into links of the book, and says where they lead."""
    reached = []

    def moved(link: re.Match[str]) -> str:
        url = urlsplit(html.unescape(link[2]))
        if url.scheme or url.netloc or not url.path:
            return link[0]
        target = ((page if page.is_dir() else page.parent) / unquote(url.path)).resolve()
        if not target.exists() or not target.is_relative_to(ROOT):
            raise BookError(f"{page} links to {link[2]}, but the course has no such file")
        target, fragment = destination(page, target, url.fragment)
        reached.append(target)
        return link[1] + href(page, target, fragment)

    return LINK.sub(moved, body), reached


def gather() -> tuple[dict[Path, str], set[Path]]:
    """Follows every link. Returns each page's HTML, and the files that are copied as they are."""
    bodies: dict[Path, str] = {}
    copies: set[Path] = set()
    waiting = {*ROOT.glob("*.md"), *ROOT.glob("lessons/*.md"), *ROOT.glob("lessons/*/README.md")}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        while waiting:
            pages = sorted(waiting)
            for page, body in zip(pages, pool.map(typeset.body, pages)):
                bodies[page], reached = relink(page, body)
                for target in reached:
                    (waiting if address(target).suffix == ".html" else copies).add(target)
            waiting -= bodies.keys()
    return bodies, copies


def headings(body: str, level: int) -> list[tuple[str, str]]:
    """Each heading's id, and its words without markup."""
    found = re.findall(rf'<h{level} id="([^"]*)">(.*?)</h{level}>', body, flags=re.S)
    return [(name, re.sub(r"<annotation.*?</annotation>|<.*?>", "", text)) for name, text in found]


def reading_order(page: Path) -> list[tuple[bool, bool, str]]:
    """In each folder: its README, its folders, and then its other pages."""
    parts = page.relative_to(ROOT).parts
    return [(part != "README.md", part.endswith(".md"), part) for part in parts]


def contents(page: Path, body: str, titles: dict[Path, str]) -> str:
    """The book's pages, with the sections of this one."""
    items = []
    for other in sorted((each for each in titles if each.suffix == ".md"), key=reading_order):
        link = f'<a href="{href(page, other)}">{titles[other]}</a>'
        if other == page:
            sections = [f'<li><a href="#{to}">{text}</a></li>' for to, text in headings(body, 2)]
            link = f"<strong>{link}</strong><ul>{''.join(sections)}</ul>"
        items.append(f"<li>{link}</li>")
    return "\n".join(items)


def search_entries(bodies: dict[Path, str], titles: dict[Path, str]) -> list[search_index.Entry]:
    """Each section of the text, and each definition in the course's own code."""
    entries = []
    seen = set()
    for page in sorted(bodies, key=reading_order):
        url = href(SEARCH, page)
        if page.suffix == ".md" and page != GLOSSARY:
            entries += search_index.sections(page, url, html.unescape(titles[page]), bodies[page])
        for source in typeset.sources(page):
            if source.parent in (page, page.parent) and source not in seen:
                seen.add(source)
                entries += search_index.definitions(source, f"{url}#{typeset.anchor(source)}")
    search_index.add_glossary(entries, href(SEARCH, GLOSSARY), bodies[GLOSSARY])
    return entries


def write(book: Path) -> None:
    bodies, copies = gather()
    titles = {page: (headings(body, 1) or [("", page.name)])[0][1] for page, body in bodies.items()}
    frame = Template((HERE / "page.html").read_text("utf-8"))
    if (book / "index.html").exists() and (book / "book.css").exists():
        shutil.rmtree(book)  # An earlier edition, which may have pages that this one lacks.

    def place(name: Path) -> Path:
        (book / name).parent.mkdir(parents=True, exist_ok=True)
        return book / name

    shutil.copyfile(HERE / "book.css", place(Path("book.css")))
    shutil.copytree(HERE / "scripts", book / "scripts", dirs_exist_ok=True)
    shutil.copyfile(LUNR, book / "scripts/lunr.js")
    search_index.write(search_entries(bodies, titles), book / "scripts/search_entries.js")
    for file in copies.union(*map(typeset.sources, bodies)):
        shutil.copyfile(file, place(typeset.plain_address(file).relative_to(ROOT)))
    for page, body in {**bodies, SEARCH: (HERE / "search.html").read_text("utf-8")}.items():
        text = frame.substitute(
            top=os.path.relpath(".", address(page).parent),
            title=titles.get(page, "Search"),
            contents=contents(page, body, titles),
            body=body,
        )
        place(address(page)).write_text(text, "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the book goes")
    book = parser.parse_args().folder
    if not shutil.which("pandoc"):
        raise BookError("The book needs pandoc: run `make deps book`.")
    if not LUNR.is_file():
        raise BookError(f"The book needs {LUNR}: run `make deps book`, or set LUNR_JS to a copy.")
    write(book)
    dead_links.check_book(book)
    print(f"The book opens at {book / 'index.html'}")


if __name__ == "__main__":
    try:
        main()
    except BookError as error:
        sys.exit(str(error))
