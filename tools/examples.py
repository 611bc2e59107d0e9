"""Run the Python examples of the manual, and rewrite their outputs and plots.

An example's output is the text block right below it, and its plot the image right below that.
"""

import contextlib
import io
import re
import tempfile
from pathlib import Path

import matplotlib
from matplotlib import pyplot
from pages import DOCS, ROOT

PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
EXAMPLE = re.compile(
    r"```python\n(?P<code>.*?)```\n(?:```text\n(?P<output>.*?)```\n)?(?P<image>!\[[^\n]*\n)?",
    re.DOTALL,
)


def with_outputs(page: Path, images: Path) -> str:
    """The page, with what its examples print today. Their plots are saved under `images`."""
    matplotlib.use("agg")
    names = {"__name__": "example"}

    def run(example: re.Match[str]) -> str:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(compile(example["code"], page.name, "exec"), names)
        if example["image"]:
            assert pyplot.gcf().axes, f"Nothing was drawn for {example['image']}"
            pyplot.savefig(images / re.findall(r"images/(.*)\)", example["image"])[0], dpi=80)
        pyplot.close("all")
        lines = "".join(f"{line.rstrip()}\n" for line in printed.getvalue().splitlines())
        output = "" if example["output"] is None else f"```text\n{lines}```\n"
        return f"```python\n{example['code']}```\n{output}{example['image'] or ''}"

    style = {"figure.figsize": (5.5, 3.4), "figure.constrained_layout.use": True}
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        pyplot.rc_context(style),
    ):
        return EXAMPLE.sub(run, page.read_text("utf-8"))


def write() -> None:
    for page in PAGES:
        page.write_text(with_outputs(page, DOCS / "images"), encoding="utf-8")
