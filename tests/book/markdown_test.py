"""What the tools make of a chapter's listings and pictures."""

import tempfile
import unittest
from pathlib import Path

import figures
import listings
import typeset
from course import BookError

FUNCTION = "// Cuts.\nvoid clip() {\n  cut();\n}\n"
SOURCE = f"namespace clip {{\n\n{FUNCTION}\n}}  // namespace clip\n"


class MarkdownTest(unittest.TestCase):
    def chapter(self, text: str) -> Path:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        folder = Path(scratch.name)
        (folder / "clip.cpp").write_text(SOURCE, "utf-8")
        (folder / "README.md").write_text(text, "utf-8")
        return folder / "README.md"

    def test_a_listing_is_the_named_definition_or_the_whole_file(self) -> None:
        for names, code in [(" clip", FUNCTION), ("", SOURCE)]:
            marker = f"<!-- listing: clip.cpp{names} -->\n"
            stale = self.chapter(f"{marker}```cpp\nold\n```\n")
            self.assertEqual(listings.refreshed(stale, Path()), f"{marker}```cpp\n{code}```\n")

    def test_only_a_wholly_italic_paragraph_is_a_caption(self) -> None:
        picture = "![Stripes](a.png)\n\n"
        captioned = typeset.pandoc(picture + "*With `z`, it is\nstriped.*\n", Path())
        self.assertIn("<figcaption>With <code>z</code>, it is striped.</figcaption>", captioned)
        self.assertNotIn("<figure>", typeset.pandoc(picture + "*Acne* is not *shimmer*\n", Path()))

    def test_a_key_in_alt_text_is_refused(self) -> None:
        for hidden in ["![With `]`, stripes](a.png)", "![After\nTab](a.png)", '<img alt="`z` on">']:
            with self.subTest(hidden), self.assertRaisesRegex(BookError, "hides a key"):
                figures.check_alt_texts(self.chapter(hidden))
        figures.check_alt_texts(self.chapter("![Stripes](a.png)\n\n*With `z`, it is striped.*\n"))


if __name__ == "__main__":
    unittest.main()
