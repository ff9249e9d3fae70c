"""Where the lessons are, and how to run a program on their behalf."""

import subprocess
from pathlib import Path
from typing import Optional, Union

ROOT = Path(__file__).resolve().parents[2]
YOUR_SCENE = ROOT / "lessons/your_scene"  # a chapter with no keys, and no printed answers


class BookError(Exception):
    """A fault in a chapter, with a message for its author."""


def lesson_folders(prefix: str = "") -> list[Path]:
    folders = [*sorted(ROOT.glob("lessons/[0-9][0-9]_*")), YOUR_SCENE]
    chosen = [folder for folder in folders if folder.name.startswith(prefix)]
    if not chosen:
        raise BookError(f"there is no lesson '{prefix}'")
    return chosen


def run(*command: Union[str, Path], folder: Optional[Path] = None) -> str:
    """Returns the command's output, or raises with its errors."""
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise BookError(f"{' '.join(map(str, command))} failed:\n{result.stderr}")
    return result.stdout
