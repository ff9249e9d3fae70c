"""Writes the book, and reads it from the disk in Chromium as a student would."""
# mypy: allow-untyped-calls

import tempfile
import unittest
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from selenium.webdriver.chrome.webdriver import WebDriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

import browser
import listings
import website
from course import ROOT

CHAPTER = "lessons/07_shadow_map/index.html"
TECHNIQUE = ROOT / "lessons/07_shadow_map/shadow_map.cpp"
TECHNIQUE_IN_PANE = "section:has(#source-lessons_07_shadow_map_shadow_map_cpp)"
LISTING_NAME = "main .caption a[href*='shadow_map_cpp-']"


class BookTest(unittest.TestCase):
    book: Path
    chromium: WebDriver

    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.book = Path(scratch.name) / "livre à lire"
        website.write(cls.book)
        cls.chromium = browser.start()
        cls.addClassCleanup(cls.chromium.quit)
        cls.chromium.set_script_timeout(300)  # A busy machine is no fault of the book's.

    def setUp(self) -> None:
        browser.allow_scripts(self.chromium, True)
        browser.set_screen(self.chromium, 1366, 768)
        self.chromium.get((self.book / CHAPTER).as_uri())

    def find(self, selector: str) -> WebElement:
        return self.chromium.find_element(By.CSS_SELECTOR, selector)

    def evaluate(self, expression: str) -> Any:
        return self.chromium.execute_script(f"return {expression}")

    def wait_for(self, condition: str) -> None:
        WebDriverWait(self.chromium, 30, 0.02).until(lambda _: self.evaluate(condition), condition)

    def press(self, *keys: str) -> None:
        ActionChains(self.chromium, duration=0).send_keys(*keys).perform()

    def search(self, query: str) -> None:
        self.press("/", query, Keys.ENTER)
        self.wait_for("document.querySelector('#summary')?.textContent")

    def first_result(self, query: str) -> str:
        """Types over the query on the page of results."""
        self.find("header input").send_keys(Keys.CONTROL, "a", Keys.NULL, query)
        return unquote(self.find("#results a").get_attribute("href"))

    def copy(self, button: str) -> str:
        """Clicks a Copy button, and pastes into a new text area."""
        self.find(button).click()
        self.wait_for(f'document.querySelector("{button}").textContent == "Copied"')
        area = self.evaluate("document.body.appendChild(document.createElement('textarea'))")
        area.send_keys(Keys.CONTROL, "v")
        return str(area.get_property("value"))

    def test_a_search_leads_to_the_section_that_explains(self) -> None:
        self.search("peter-panning")
        self.find("#results a").click()
        self.wait_for("document.querySelector(':target')?.textContent == 'The shadow comes loose'")

    def test_a_search_finds_terms_symptoms_and_names(self) -> None:
        self.search("shadow")
        for query, place in {
            "glPolygonOffset": f"{CHAPTER}#surfaces-are-striped",
            "PCF": f"{CHAPTER}#edges-are-blocky",
            "zfail": "10_robust_volumes/index.html#counting-from-the-other-end",
            "penumbras": "04_soft_shadow/index.html#the-idea",
            "my shadow flickers": "03_planar_shadow/index.html#the-shadow-flickers",
            "colored shadows": "14_coloured_shadows/index.html",
            "findSilhouette": "10_robust_volumes/index.html",
            "silhouete": "10_robust_volumes/index.html",
        }.items():
            with self.subTest(query):
                self.assertIn(place, self.first_result(query))

    def test_a_query_stays_text(self) -> None:
        self.search("<xyzzy>*:^")
        self.assertEqual(self.find("#summary").text, "Nothing matches “<xyzzy>*:^”.")

    def test_a_copied_file_equals_the_file(self) -> None:
        self.assertEqual(self.copy(f"{TECHNIQUE_IN_PANE} button"), TECHNIQUE.read_text("utf-8"))

    def test_a_selected_file_keeps_its_blank_lines(self) -> None:
        code = f"document.querySelector('{TECHNIQUE_IN_PANE} code')"
        selected = self.evaluate(f"getSelection().selectAllChildren({code}), `${{getSelection()}}`")
        self.assertEqual(selected.rstrip(), TECHNIQUE.read_text("utf-8").rstrip())

    def test_a_copied_listing_equals_the_code(self) -> None:
        name = self.find(LISTING_NAME).text
        copied = self.copy("main .caption:has(a[href*='shadow_map_cpp-']) button")
        self.assertIn(listings.definition(TECHNIQUE, name), copied + "\n")

    def test_every_page_fits_a_phone_and_shows_its_files_as_they_are(self) -> None:
        self.chromium.get((self.book / "lessons/glossary.html").as_uri())  # a small page
        script = (website.HERE / "measure_page.js").read_text("utf-8")
        for page in sorted(self.book.rglob("*.html")):
            with self.subTest(page.relative_to(self.book).as_posix()):
                text = page.read_text("utf-8")
                found = self.chromium.execute_async_script(script, text, page.as_uri(), 360)
                self.assertEqual(found["spill"], 0)
                for url, shown in found["files"]:
                    plain = Path(unquote(urlsplit(url).path)).read_text("utf-8", errors="replace")
                    self.assertEqual(shown, plain.removesuffix("\n"), url)

    def test_the_keyboard_finds_its_way_back_from_the_source(self) -> None:
        for width, way_back in [(1366, [Keys.TAB, Keys.ENTER]), (360, [Keys.ESCAPE])]:
            browser.set_screen(self.chromium, width, 768)
            name = self.find(LISTING_NAME)
            name.send_keys(Keys.ENTER)
            self.wait_for("document.activeElement.matches('aside pre')")
            self.press(*way_back)
            self.assertEqual(self.chromium.switch_to.active_element, name)
            self.assertTrue(0 < self.evaluate("document.activeElement.getClientRects()[0].y") < 768)

    def test_the_first_stop_skips_the_bar_and_the_contents(self) -> None:
        self.press(Keys.TAB, Keys.ENTER, Keys.TAB)
        self.assertTrue(self.evaluate("document.activeElement.matches('main *')"))

    def test_a_zoomed_laptop_has_legible_source_beside_the_text(self) -> None:
        browser.set_screen(self.chromium, 1093, 614)  # 1366x768 at 125%
        text = self.find("main").rect
        self.assertGreaterEqual(self.find("aside").rect["x"] + 1, text["x"] + text["width"])
        for code in ("main pre", "aside pre"):
            size = self.find(code).value_of_css_property("font-size")
            self.assertGreaterEqual(float(size.removesuffix("px")), 12)

    def test_a_dark_screen_gets_a_dark_page(self) -> None:
        brightest = "Math.max(...getComputedStyle(document.body).backgroundColor.match(/\\d+/g))"
        self.assertGreater(self.evaluate(brightest), 200)
        browser.set_screen(self.chromium, 1366, 768, "dark")
        self.assertLess(self.evaluate(brightest), 60)

    def test_without_scripts_links_work_and_nothing_dead_is_shown(self) -> None:
        browser.allow_scripts(self.chromium, False)
        self.chromium.refresh()
        self.assertFalse(self.find("header input").is_displayed())
        self.assertEqual(self.chromium.find_elements(By.CSS_SELECTOR, ".caption button"), [])
        self.find(LISTING_NAME).click()
        self.assertTrue(self.find("aside span:target").is_displayed())


if __name__ == "__main__":
    unittest.main()
