"""Starts a headless Chromium that stays off the network, and sets the screen that it stands for."""
# mypy: allow-untyped-calls

import os
import shutil

from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver

from course import BookError

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
FLAGS += ["--disable-background-networking", "--disable-component-update"]


def program(name: str) -> str:
    path = shutil.which(name)
    if not path:
        raise BookError(f"The book's test needs {name}: run `make deps test-slow`.")
    return path


def start() -> WebDriver:
    options = Options()
    options.binary_location = program("chromium")
    for flag in FLAGS:
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium's sandbox refuses to run as root.
    return WebDriver(service=Service(program("chromedriver")), options=options)


def set_screen(browser: WebDriver, width: int, height: int, scheme: str = "light") -> None:
    size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    preference = {"name": "prefers-color-scheme", "value": scheme}
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [preference]})


def allow_scripts(browser: WebDriver, allowed: bool) -> None:
    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not allowed})
