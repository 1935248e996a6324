"""Headless Chromium. Run as a script, this takes the picture in the README:

python tests/review/browser.py REPORT/index.html docs/report.png
"""

import os
import shutil
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1400,1000"
)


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

    def wait(self, condition):
        return WebDriverWait(self, 60, 0.02).until(lambda _: condition())

    def press(self, label):
        self.find_element(By.XPATH, f"//button[.='{label}']").click()

    def row(self, line):
        return self.one(f'li[data-line="{line}"]')

    def shape(self, line):
        return self.one(f'.line[data-line="{line}"]')

    def open(self, index, name=None):
        """Load a report and follow the link to the page called `name`."""
        self.get("about:blank")
        self.get(Path(index).resolve().as_uri())
        if name:
            self.follow(name)

    def follow(self, label):
        self.find_element(By.LINK_TEXT, label).click()
        self.wait(lambda: self.one("#title").text != "Reading order review" and self.one("#page").is_displayed())

    def save(self, folder):
        """Press the button, and return the file that the browser downloads into a new folder."""
        folder.mkdir()
        self.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(folder)})
        self.press("Save corrections")
        file = folder / "corrections.json"
        self.wait(lambda: list(folder.iterdir()) == [file] and file.stat().st_size)
        return file


if __name__ == "__main__":
    with Browser() as browser:
        browser.open(sys.argv[1])
        browser.follow(browser.one("#rows a").text)
        (browser.every("li.doubtful") or browser.every("li"))[0].click()
        browser.save_screenshot(sys.argv[2])
