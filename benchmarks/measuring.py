"""Timing and weighing, and putting a table into the manual."""

import argparse
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

MOST_RUNS, PATIENCE = 10, 6.0
PUKEKO = Path(sys.executable).with_name("pukeko")
BESIDE_PEER = ("pukeko", "The peer", "Time over the peer's")
PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
ENVIRONMENT = {k: v for k, v in os.environ.items() if not k.startswith("OPENBLAS_")}
"""Without the settings that would tie OpenBLAS to an older processor."""


class Finished(NamedTuple):
    status: int
    output: str
    seconds: float
    megabytes: float


def best_of(job: Callable[[], Any], most_runs: int = MOST_RUNS) -> tuple[float, Any]:
    """The best time of at least two runs, and the last result. The first warms the caches."""
    times: list[float] = []
    while len(times) < most_runs and (len(times) < 2 or sum(times[1:]) < PATIENCE):
        start = time.perf_counter()
        result = job()
        times.append(time.perf_counter() - start)
    return min(times), result


@contextmanager
def watching(process: psutil.Process, interval: float) -> Iterator[list[float]]:
    """The megabytes that a process holds, sampled at intervals."""
    sizes, done = [process.memory_info().rss / 1e6], threading.Event()

    def watch() -> None:
        with suppress(psutil.Error):
            while not done.wait(interval):
                sizes.append(process.memory_info().rss / 1e6)
            sizes.append(process.memory_info().rss / 1e6)

    watcher = threading.Thread(target=watch)
    watcher.start()
    yield sizes
    done.set()
    watcher.join()


def run(command: Sequence[Any], **variables: str) -> Finished:
    start, pipes = time.perf_counter(), {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    child = psutil.Popen(list(map(str, command)), text=True, env=ENVIRONMENT | variables, **pipes)
    with watching(child, 0.025) as sizes:
        output = child.communicate()[0]
    return Finished(child.returncode, output, time.perf_counter() - start, max(sizes[1:] or sizes))


def succeed(command: Sequence[Any], **variables: str) -> Finished:
    if (finished := run(command, **variables)).status:
        raise SystemExit(f"Failed: {command}\n{finished.output}")
    return finished


def java(jars: Path) -> list[str]:
    return ["java", "--add-opens", "java.base/java.lang=ALL-UNNAMED", "-cp", f"{jars}/*"]


def generated_table_arguments(description: str, n_rows: int) -> argparse.Namespace:
    """The command line of a script that uses `beside_peer`."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--rows", type=int, default=n_rows)
    parser.add_argument("-k", default="", help="only rows whose title has this text")
    parser.add_argument("--write", action="store_true", help="put it in docs/performance.md")
    parser.add_argument("--one", nargs=3, help=argparse.SUPPRESS)
    return parser.parse_args()


def beside_peer(script: str, title: str, *arguments: Any) -> list[str]:
    """A row of a table. The script prints its seconds last, and before them any remark."""
    cells, times = [], []
    for library in ("pukeko", "peer"):
        finished = succeed([sys.executable, script, "--one", title, library, *arguments])
        *remark, seconds = finished.output.splitlines()[-1].split()
        times.append(float(seconds))
        cell = f"{times[-1]:.2f} s, {finished.megabytes:.0f} MB"
        cells.append(f"{cell}<br>{' '.join(remark)}" if remark else cell)
    return [title, *cells, f"**{times[0] / times[1]:.2f}**"]


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    yield f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|"
    yield from (f"| {' | '.join(row)} |" for row in rows)


def publish(lines: Iterable[str], section: str, write: bool) -> None:
    """Print the lines as they come and, if asked, put them between the section's marks."""
    text = ""
    for line in lines:
        print(line, flush=True)
        text += f"{line}\n"
    if write:
        PAGE.write_text(with_section(PAGE.read_text("utf-8"), section, text), "utf-8")


def with_section(page: str, section: str, text: str) -> str:
    """The page, with the text in place of whatever stands between the section's marks."""
    before, start, rest = page.partition(f"<!-- {section} -->\n")
    _, end, after = rest.partition("<!-- end -->")
    if not end:
        raise SystemExit(f"{PAGE} needs the lines <!-- {section} --> and <!-- end -->. Add them.")
    return before + start + text + end + after
