"""How long a user of the workbench waits, in a real browser: the median of several tries, warm."""

import argparse
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import pandas as pd
from measuring import ENVIRONMENT, PUKEKO, publish, table
from playwright.sync_api import Browser, Page, sync_playwright

TRIES, N_ROWS = 7, 1_000_000

# Milliseconds from an action in the page until a condition holds and a frame has been drawn.
TIMED = """async () => {{
    const start = performance.now();
    {action};
    while (!({condition})) await new Promise((go) => setTimeout(go, 1));
    await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
    return performance.now() - start;
}}"""


@contextmanager
def opened(browser: Browser, file: Path) -> Iterator[tuple[Page, float]]:
    """The page once it lists the columns, and the seconds since the command."""
    page, start = browser.new_page(), time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        words = [PUKEKO, "workbench", file, "--no-browser", "--folder", folder]
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT) as server:
            try:
                page.goto(server.stdout.readline(), wait_until="commit")
                timed(page, "", found("tbody"))  # Playwright's own waits look only twice a second
                yield page, time.perf_counter() - start
            finally:
                page.close()
                server.kill()


def timed(page: Page, action: str, condition: str) -> float:
    return page.evaluate(TIMED.format(action=action, condition=condition)) / 1000


def usual(measure: Callable[[int], float]) -> str:
    """The first try warms up."""
    return f"{median([measure(k) for k in range(TRIES + 1)][1:]):.2f} s"


def found(selector: str) -> str:
    return f"document.querySelector({selector!r})"


def on_a_small_table(browser: Browser, file: Path) -> Iterator[list[str]]:
    def start(_: int) -> float:
        with opened(browser, file) as (_, seconds):
            return seconds

    def run(_: int) -> float:
        page.get_by_role("link", name="Model").click()
        page.locator(".chooser", has_text="J48").wait_for()
        return timed(page, f"{found('[name=Run]')}.click()", found(".matrix button"))

    def slide(k: int) -> float:
        slider, image = (
            found("[aria-label='Slide gamma']"),
            f"{found('.plane image')}?.href.baseVal",
        )
        move = f"{slider}.value = {90 + 4 * k}; {slider}.dispatchEvent(new Event('input'))"
        action = f"const before = {image}; {move}"
        return timed(page, action, f"{image} !== before")

    yield [f"From the command to the columns of {file.stem}", usual(start), "3 s"]
    with opened(browser, file) as (page, _):
        yield ["From a click on Run to the matrix of ten folds of J48", usual(run), "0.3 s"]
        page.get_by_role("link", name="Playground").click()
        page.locator(".plane image").wait_for()
        yield ["From moving an RBF SVM's gamma to its new boundary", usual(slide), "0.1 s"]


def on_a_long_table(browser: Browser, file: Path) -> Iterator[list[str]]:
    def scroll(k: int) -> float:
        first = f"{found('.grid tbody th')}.textContent"
        action = f"const before = {first}; {found('.grid')}.scrollTop += {400_000 + k}"
        return timed(page, action, f"{first} !== before")

    with opened(browser, file) as (page, seconds):
        yield [
            f"From the command to the columns of a CSV file of {N_ROWS:,} rows by 20",
            f"{seconds:.1f} s",
            "",
        ]
        page.get_by_role("tab", name="Rows").click()
        page.locator(".grid tbody").wait_for()
        yield ["Scrolling it to other rows", usual(scroll), ""]
        for tab, part in ("Histograms", "figure:nth-child(6) .bars"), ("Scatter matrix", ".point"):
            seconds = timed(page, f"{found(f'[name={tab!r}]')}.click()", found(part))
            yield [f"Its {tab.lower()}, once", f"{seconds:.2f} s", ""]
        sizes = "performance.getEntriesByType('resource').filter(own => own.name.includes('/api/'))"
        sent = page.evaluate(f"{sizes}.reduce((sum, own) => sum + own.transferSize, 0)")
        yield ["The data sent to the browser for all that", f"{sent / 1e3:.0f} kB", ""]


def rows(browser: Any, data: Path) -> Iterator[list[str]]:
    yield from on_a_small_table(browser, data / "credit.g.arff")
    with tempfile.TemporaryDirectory() as folder:
        numbers = np.random.default_rng(0).normal(size=(N_ROWS, 19)).round(3)
        frame = (
            pd.DataFrame(numbers).add_prefix("x").assign(y=np.where(numbers[:, 0] > 0, "a", "b"))
        )
        frame.to_csv(long := Path(folder, "long.csv"), index=False)
        yield from on_a_long_table(browser, long)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that has credit.g.arff")
    parser.add_argument("--write", action="store_true", help="put it in docs/performance.md")
    given = parser.parse_args()
    with sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=shutil.which("chromium"))
        publish(
            table(["Wait", "Time", "Aim"], rows(chromium, given.data)), "workbench", given.write
        )
