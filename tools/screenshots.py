"""Take the manual's pictures of the workbench and of a report. It needs Chromium."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from pages import DOCS
from playwright.sync_api import Page, sync_playwright

PUKEKO = [sys.executable, "-m", "pukeko"]
SAMPLE = "sample:breast_cancer"


def click(page: Page, name: str, role: str) -> None:
    page.get_by_role(role, name=name, exact=True).click()


def take(page: Page, name: str, awaited: str) -> None:
    page.locator(awaited).first.wait_for(state="attached")
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)  # for the other charts
    page.screenshot(path=DOCS / "images" / f"{name}.png")


def workbench(page: Page) -> None:
    click(page, "Histograms", "tab")
    take(page, "workbench-data", ".bars")
    for scheme in "NaiveBayes", "J48", "AdaBoostM1 -I 50":
        click(page, "Model", "link")
        page.locator(".chooser").first.wait_for()
        page.get_by_label("Weka line").first.fill(scheme)
        click(page, "Run", "button")
        click(page, "Curves", "tab")
    page.get_by_label(re.compile("^J48 on")).first.check()
    take(page, "workbench-results", ".js-line")
    click(page, "Playground", "link")
    page.get_by_label("Lesson").select_option("A kernel's margins")
    take(page, "workbench-playground", ".contour")


def main() -> None:
    with sync_playwright() as driver, tempfile.TemporaryDirectory() as folder:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 785})
        page.set_default_timeout(120_000)  # a learner may have to be compiled
        words = [*PUKEKO, "workbench", SAMPLE, "--no-browser", "--folder", folder]
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
            try:
                page.goto(server.stdout.readline())
                workbench(page)
            finally:
                server.kill()
        flags = ["-m", "AdaBoostM1 -I 50", "--report", "report.html"]
        words = [*PUKEKO, "evaluate", SAMPLE, *flags]
        subprocess.run(words, check=True, cwd=folder, stdout=subprocess.DEVNULL)
        page.set_viewport_size({"width": 800, "height": 990})
        page.goto(Path(folder, "report.html").as_uri())
        take(page, "report", "img")


if __name__ == "__main__":
    main()
