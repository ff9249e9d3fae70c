"""Renders a chapter's screenshots from the real program, as its figures.txt lists them."""

import re
import shlex
import tempfile
from pathlib import Path

import links
from course import ROOT, BookError, run

MAX_TOTAL_BYTES = 8_000_000
FRAME_MILLISECONDS = 80
ALT_TEXT = re.compile(r'!\[((?:`[^`]*`|[^]`])*)\]\(|\balt="([^"]*)"')
KEY = re.compile(r"`\S`|\bTab\b")


def listed(folder: Path) -> dict[str, dict[str, str]]:
    """Each picture's name, with its settings."""
    lines = (ROOT / "tests/lessons" / folder.name / "figures.txt").read_text("utf-8").splitlines()
    rows = [words for line in lines if (words := shlex.split(line, comments=True))]
    return {name: dict(word.split("=", 1) for word in words) for name, *words in rows}


def shoot(build: Path, folder: Path, settings: dict[str, str], file: Path) -> None:
    settings = {"LESSON": folder.name, "OUT": str(file), **settings}
    crop, zoom = settings.pop("CROP", "100%"), settings.pop("ZOOM", "100%")
    run(build / "tests/shot", *(f"{name}={value}" for name, value in settings.items()), folder=ROOT)
    resize = "-scale" if float(zoom.rstrip("%")) >= 100 else "-resize"
    run("convert", file, "-crop", crop, "+repage", resize, zoom, "-strip", file)


def animate(build: Path, folder: Path, settings: dict[str, str], file: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        times = range(0, int(settings["MS"]), FRAME_MILLISECONDS)
        frames = [Path(scratch) / f"{time}.png" for time in times]
        for time, frame in zip(times, frames):
            shoot(build, folder, {**settings, "MS": str(time)}, frame)
        delay = str(FRAME_MILLISECONDS // 10)
        run("convert", "-delay", delay, *frames, "+dither", "+remap", "-layers", "Optimize", file)


def render(folder: Path, build: Path) -> None:
    (folder / "figures").mkdir(exist_ok=True)
    for name, settings in listed(folder).items():
        file = folder / "figures" / name
        if file.suffix == ".gif":
            animate(build, folder, settings, file)
        else:
            colours = settings.pop("COLOURS", "64")
            shoot(build, folder, settings, file)
            if colours != "all":
                run("pngquant", "--force", "--strip", "--nofs", "--output", file, colours, file)
        print(file.relative_to(ROOT))


def check_alt_texts(page: Path) -> None:
    """Few readers ever see a picture's alt text, so a key must not be named there."""
    texts = map("".join, ALT_TEXT.findall(links.prose(page)))
    if hidden := [text for text in texts if KEY.search(text)]:
        advice = "name the key in an italic paragraph below the picture"
        raise BookError("\n  ".join([f"{page} hides a key in alt text; {advice}:", *hidden]))


def check(folder: Path) -> None:
    for page in folder.rglob("*.md"):
        check_alt_texts(page)
    figures = folder / "figures"
    pictures = {file.name for file in figures.iterdir() if file.suffix in (".png", ".gif")}
    if odd := pictures ^ set(listed(folder)):
        raise BookError(f"{folder.name}: figures.txt and the folder disagree about {sorted(odd)}")
    pages = [*folder.rglob("*.md"), *ROOT.glob("*.md"), *ROOT.glob("lessons/*.md")]
    shown = {(page.parent / target).resolve() for page in pages for target in links.targets(page)}
    if unused := [name for name in pictures if figures / name not in shown]:
        raise BookError(f"{folder.name}: no page shows {sorted(unused)}")


def check_total_size() -> None:
    files = [file for file in ROOT.glob("lessons/**/*") if file.suffix in (".png", ".gif", ".svg")]
    total = sum(file.stat().st_size for file in files)
    if total >= MAX_TOTAL_BYTES:
        raise BookError(f"the pictures take {total} bytes, and must stay under {MAX_TOTAL_BYTES}")
