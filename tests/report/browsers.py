"""Chromium and Firefox, as the system has them, through WebDriver."""

import base64
import os
import shutil
from contextlib import contextmanager

import pypdfium2
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.print_page_options import PrintOptions
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

PROGRAMS = {
    "chromium": (["chromium"], "chromedriver"),
    "firefox": (["firefox-esr", "firefox"], "geckodriver"),
}
CHROMIUM_FLAGS = [
    "--hide-scrollbars",
    "--disable-background-networking",
    "--disable-component-update",
]
if hasattr(os, "geteuid") and os.geteuid() == 0:
    CHROMIUM_FLAGS.append("--no-sandbox")  # It does not start for root otherwise.
DESKTOP, PHONE = (1280, 900), (390, 844)


def programs_of(name):
    """The browser and its driver, or None where either is missing."""
    names, driver = PROGRAMS[name]
    browser = os.environ.get(f"VOC_TEST_{name.upper()}") or next(
        filter(None, map(shutil.which, names)), None
    )
    return (browser, shutil.which(driver)) if browser and shutil.which(driver) else None


@contextmanager
def launch(name):
    kind, (program, driver) = "Chrome" if name == "chromium" else "Firefox", programs_of(name)
    options = getattr(webdriver, f"{kind}Options")()
    options.binary_location, options.enable_bidi = program, True
    for flag in ("--headless", *(CHROMIUM_FLAGS if name == "chromium" else ())):
        options.add_argument(flag)
    with getattr(webdriver, kind)(options, getattr(webdriver, f"{kind}Service")(driver)) as session:
        yield Browser(session)


class Browser:
    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script

    def open(self, path, size=DESKTOP, address=""):
        self.driver.get("about:blank")
        self.resize(*size)
        self.driver.get(path.as_uri() + address)
        return self

    def resize(self, width, height):
        context = self.driver.current_window_handle
        self.driver.browsing_context.set_viewport(
            context=context, viewport={"width": width, "height": height}
        )

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        """Of the elements that are drawn."""
        drawn = (
            "[...document.querySelectorAll(arguments[0])].filter((each) => each.checkVisibility())"
        )
        return self.run(f"return {drawn}.map((each) => each.textContent.trim())", selector)

    def click(self, selector):
        self.run("arguments[0].scrollIntoView({block: 'center'})", element := self.find(selector))
        element.click()

    def choose(self, name, text):
        """With the event that a user's choice raises, which ChromeDriver leaves out."""
        self.run(
            "arguments[0].scrollIntoView({block: 'center'})", element := self.find(f"[name={name}]")
        )
        Select(element).select_by_visible_text(text)
        if self.driver.name != "firefox":
            self.run("arguments[0].dispatchEvent(new Event('input', {bubbles: true}))", element)

    def chosen(self, name):
        return self.run("return arguments[0].selectedOptions[0].text", self.find(f"[name={name}]"))

    def is_in_view(self, selector):
        top = self.run(
            "return arguments[0].getBoundingClientRect().top / innerHeight", self.find(selector)
        )
        return 0 <= top < 1

    def wait_for(self, condition):
        WebDriverWait(self.driver, 20).until(lambda _: condition())

    def printed(self):
        options = PrintOptions()
        options.page_width, options.page_height, options.background = 21, 29.7, True
        return pypdfium2.PdfDocument(base64.b64decode(self.driver.print_page(options)))
