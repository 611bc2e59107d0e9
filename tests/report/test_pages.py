import base64
import html
import os
import re
import shlex
import shutil
import subprocess

import pandas as pd
import pytest
from matplotlib.figure import Figure
from support import blobs

import pukeko
from pukeko import plots
from pukeko.functions import SMO

SCRIPT = "<script>document.title='ran'</script>"
LABELS = ["$x^{$ <b>", "_[/bold]\x1b[2J"]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    X, y = blobs(n_columns=2)
    frame = pd.DataFrame(X, columns=[SCRIPT, "$a$"]).assign(**{"<i>y": [LABELS[k] for k in y]})
    pukeko.write(frame, "d.arff")
    return "d.arff"


def texts_in_pictures(page):
    images = re.findall(r'src="data:image/svg\+xml;base64,([^"]+)"', page)
    drawn = "".join(base64.b64decode(html.unescape(image)).decode() for image in images)
    return [html.unescape(text) for text in re.findall(r"<text[^>]*>([^<]*)<", drawn)]


@pytest.mark.parametrize(
    ("words", "drawn"),
    [
        (["evaluate", "-m", "J48 -M 20"], ["ROC curves", "Confusion matrix", LABELS[0]]),
        (["evaluate", "-m", "AdaBoostM1"], ["Error by round", "the others, to test"]),
        (["evaluate", "-m", "M5P", "--target", "$a$"], ["Residuals", "predicted $a$"]),
        (["compare", "-m", "ZeroR", "-m", "J48", "--runs", "1"], ["accuracy", "J48"]),
        (["bias-variance", "-m", "J48", "--iterations", "4"], ["variance", "J48"]),
    ],
)
def test_a_page_is_whole_and_names_stay_text(command, data, tmp_path, words, drawn):
    assert "\x1b" not in command(*words, data, "--report", "r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert not re.search(r"<script|<b>|<i>|(src|href)=\"(?!data:)", page)
    assert f"pukeko {words[0]} -m" in page and set(drawn) <= set(texts_in_pictures(page))


def test_notebooks_get_escaped_tables(data):
    rows = pukeko.read(data)
    shown = pukeko.cross_validate(SMO(), rows.X, rows.y)._repr_html_()
    assert "<table" in shown and "&lt;b&gt;" in shown and "<b>" not in shown and "<i>" not in shown


def test_the_boundary_rings_the_support_vectors():
    X, y = blobs(40, 2)
    model = SMO().fit(X, y)
    ax = plots.decision_boundary(model, X, y, ax=Figure().subplots())
    assert (ax.collections[-1].get_offsets() == X[model.support_]).all()
    assert list(ax.collections[-2].levels) == [-1, 0, 1]


@pytest.mark.skipif(not (CHROMIUM or os.environ.get("NEEDS_BROWSER")), reason="needs chromium")
def test_a_browser_shows_every_picture_and_runs_nothing(command, data, tmp_path):
    command("evaluate", data, "-m", "J48 -M 20", "--report", "r.html")
    (tmp_path / "frame.html").write_text(
        """<iframe src="r.html" onload="const page = this.contentDocument;
        document.body.textContent = `${page.title}|${page.scripts.length}|` +
            [...page.images].map(image => image.naturalWidth > 100)"></iframe>"""
    )
    flags = shlex.split(
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync --allow-file-access-from-files --dump-dom"
    )
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    words = [CHROMIUM, *flags, f"--user-data-dir={tmp_path / 'profile'}", tmp_path / "frame.html"]
    shown = subprocess.run(words, capture_output=True, text=True, timeout=120).stdout
    assert "<i>y, by J48 -M 20|0|true,true,true,true" in html.unescape(shown)
