"""Headless Chromium, and a real desk for it to talk to."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1440,1000"
)


@contextmanager
def running_desk(ordered, *options):
    """Yield the process of `review`, with the `address` that it printed. It is killed at the end."""
    words = [sys.executable, "-m", "kraken_readorder", "review", ordered, "--no-browser", *options]
    with subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE, text=True) as process:
        try:
            process.address = process.stdout.readline().strip()
            yield process
        finally:
            process.kill()


class Browser(webdriver.Chrome):
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = CHROMIUM
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        as_root = hasattr(os, "geteuid") and os.geteuid() == 0
        for flag in FLAGS.split() + ["--no-sandbox"] * as_root:
            options.add_argument(flag)
        super().__init__(options=options, service=webdriver.ChromeService(DRIVER))

    def one(self, selector):
        return self.find_element(By.CSS_SELECTOR, selector)

    def every(self, selector):
        return self.find_elements(By.CSS_SELECTOR, selector)

    def wait(self, condition, seconds=60):
        return WebDriverWait(self, seconds, 0.02).until(lambda _: condition())

    def settle(self):
        self.wait(lambda: self.execute_script("return document.body.ariaBusy") == "false")

    def open(self, address, name=None):
        """Load a desk or a report's index.html, and follow the link to the page called `name`."""
        self.get("about:blank")
        self.get(address.resolve().as_uri() if isinstance(address, Path) else address)
        self.settle()
        if name:
            self.execute_script("[...document.links].find((a) => a.text === arguments[0]).click()", name)
            self.wait(self.one("#page").is_displayed)
            self.settle()

    def press(self, *keys, holding=None):
        """One key after the other, each when the last has been dealt with."""
        for key in keys:
            chain = webdriver.ActionChains(self, 0)
            (chain.key_down(holding).send_keys(key).key_up(holding) if holding else chain.send_keys(key)).perform()
            self.settle()

    def click(self, element, x=0, y=0):
        """`x` and `y` count from the element's middle."""
        element = self.one(element) if isinstance(element, str) else element
        self.execute_script("arguments[0].closest('#text') && arguments[0].scrollIntoView({block: 'nearest'})", element)
        webdriver.ActionChains(self, 0).move_to_element_with_offset(element, x, y).click().perform()
        self.settle()

    def row(self, line):
        return self.one(f'li[data-line="{line}"]')

    def shape(self, line):
        return self.one(f'.blank[data-line="{line}"]')

    def streams(self):
        """The role and the line ids of each stream, as the text shows them."""
        found = self.execute_script(
            """return [...document.querySelectorAll(".stream")].map((stream) =>
              [stream.dataset.role, [...stream.querySelectorAll("li")].map((row) => row.dataset.line)])"""
        )
        return list(map(tuple, found))

    def wait_for_pictures(self):
        self.wait(lambda: self.execute_script("return [...document.images].every((image) => image.complete)"))
