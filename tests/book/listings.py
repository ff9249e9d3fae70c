"""Fills a chapter's listings from the code, and its key table from --help."""

import difflib
import re
from pathlib import Path

from course import YOUR_SCENE, BookError, run

MARKER = re.compile(r"<!-- listing: (\S+)([^\n]*?) -->")  # a file, then any names in it
LISTING = re.compile(MARKER.pattern + r"\n(?:```cpp\n.*?```\n)?", re.S)
DIFFERENCE = re.compile(r"<!-- difference: (\S+) (\S+) -->\n(?:```diff\n.*?```\n)?", re.S)
KEYS = re.compile(r"<!-- keys -->\n(?:\|.*\n)*")


def definition(source: Path, name: str) -> str:
    """The function, type or constant `name`, in any namespace, with the comment above it."""
    lines = source.read_text("utf-8").splitlines(keepends=True)
    head = re.compile(rf"(?:\w[^(=]*[ &*:])?{re.escape(name)}(?:\(| \{{| = |\{{|\[| : )")
    for first, line in enumerate(lines):
        if line.startswith("namespace ") or not head.match(line):
            continue
        depth = 0
        for last in range(first, len(lines)):
            code = re.sub(r"\"(?:\\.|[^\"])*\"|'.'|//.*", "", lines[last]).rstrip()
            depth += sum(map(code.count, "({")) - sum(map(code.count, ")}"))
            if depth == 0 and code.endswith((";", "}")):
                break
        while first > 0 and lines[first - 1].startswith(("//", "template")):
            first -= 1
        return "".join(lines[first : last + 1])
    raise BookError(f"{source} does not define {name}")


def excerpt(source: Path, names: list[str]) -> str:
    """Those definitions, or with no names the whole file."""
    if not source.is_file():
        raise BookError(f"a listing quotes {source}, but there is no such file")
    return "\n".join(definition(source, name) for name in names) or source.read_text("utf-8")


def difference(before: Path, after: Path) -> str:
    """What changes between two programs, but for the comment on their first line."""
    old, new = (file.read_text("utf-8").splitlines(keepends=True)[1:] for file in (before, after))
    lines = list(difflib.unified_diff(old, new, n=1))[3:]
    return "".join(" ...\n" if line.startswith("@@") else line for line in lines)


def key_table(program: Path) -> str:
    """The lesson's own keys. Those that all lessons share stand once, in lessons/README.md."""
    rows = ["| Key | Effect | At the start |", "|---|---|---|"]
    for line in run(program, "--help").partition("\nSettings:\n")[2].splitlines():
        if line == "Faults:":
            rows.append("| | **Faults** | |")
            continue
        keys = " ".join(f"`{key}`" for key in line[:10].split())
        label, _, value = line[10:].partition(": ")
        rows.append(f"| {keys} | {label} | {value} |")
    return "\n".join(rows) + "\n"


def refreshed(chapter: Path, build: Path) -> str:
    def listing(marker: re.Match[str]) -> str:
        code = excerpt(chapter.parent / marker[1], marker[2].split())
        return f"<!-- listing: {marker[1]}{marker[2]} -->\n```cpp\n{code}```\n"

    def diff(marker: re.Match[str]) -> str:
        lines = difference(chapter.parent / marker[1], chapter.parent / marker[2])
        return f"<!-- difference: {marker[1]} {marker[2]} -->\n```diff\n{lines}```\n"

    def keys(_: re.Match[str]) -> str:
        return "<!-- keys -->\n" + key_table(build / "bin" / chapter.parent.name)

    return KEYS.sub(keys, DIFFERENCE.sub(diff, LISTING.sub(listing, chapter.read_text("utf-8"))))


def check(chapter: Path, build: Path) -> None:
    text = chapter.read_text("utf-8")
    if chapter.parent != YOUR_SCENE and not KEYS.search(text):
        raise BookError(f"{chapter} has no <!-- keys --> table")
    if "```cpp" in LISTING.sub("", text):
        raise BookError(f"{chapter} has C++ with no <!-- listing: ... --> marker, which could drift")
    fresh = refreshed(chapter, build)
    if fresh != text:
        changes = difflib.unified_diff(text.splitlines(), fresh.splitlines(), lineterm="", n=1)
        raise BookError(f"{chapter} is stale; run `make docs`:\n" + "\n".join(changes))
