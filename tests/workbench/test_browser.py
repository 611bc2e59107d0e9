"""Each screen in a real browser, against the real command."""

import os
import re
import shutil
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect, sync_playwright
from support import blobs

import pukeko

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
MARKUP = "<img src=x onerror=alert(1)><a href='x'>$b$</a>"
PATIENCE = 180_000  # milliseconds, since a learner may have to be compiled

pytestmark = [
    pytest.mark.skipif(not (CHROMIUM or os.environ.get("NEEDS_BROWSER")), reason="needs chromium"),
    pytest.mark.xdist_group("browser"),
    pytest.mark.filterwarnings("ignore::pukeko.PukekoWarning"),
]
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="module")
def address(serve, tmp_path_factory):
    return serve(tmp_path_factory.mktemp("work"))[1]


@pytest.fixture
def blank(browser, tmp_path, monkeypatch):
    """A page that must have no fault in a script, and must ask nothing of any other server."""
    monkeypatch.chdir(tmp_path)
    X, y = blobs(160, 3)
    frame = pd.DataFrame(X.round(3), columns=[MARKUP, "b", "c"]).assign(
        y=np.array([MARKUP, "fine"])[y]
    )
    frame.to_csv("odd.csv", index=False)
    page, faults = browser.new_page(viewport={"width": 1024, "height": 800}), []
    page.set_default_timeout(PATIENCE)
    page.on("pageerror", lambda error: faults.append(error))
    page.on(
        "dialog",
        lambda dialog: dialog.accept() if dialog.type == "confirm" else faults.append(dialog),
    )
    page.on(
        "request",
        lambda own: urlsplit(own.url).hostname in ("127.0.0.1", None) or faults.append(own),
    )
    yield page
    is_too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    n_foreign = page.locator("main img, svg a").count()
    page.close()
    assert (faults, is_too_wide, n_foreign) == ([], False, 0)


@pytest.fixture
def page(blank, address):
    """With odd.csv newly opened."""
    blank.goto(f"{address}#data")
    with blank.expect_response("**/api/tables?") as opened:
        blank.get_by_label("Choose a file…").set_input_files("odd.csv")
    expect(
        blank.get_by_role("heading", name=opened.value.json()["name"], exact=True)
    ).to_be_visible()
    return blank


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def type_scheme(page, scheme):
    expect(page.locator(".chooser").first).to_be_visible()
    page.get_by_label("Weka line").first.fill(scheme)


def run(page, scheme):
    click(page, "Model", "link")
    expect(page.get_by_role("heading", name="Test")).to_be_visible()
    type_scheme(page, scheme)
    click(page, "Run")
    expect(page.get_by_role("heading", name=scheme, exact=True)).to_be_visible()
    click(page, "Figures", "tab")


def downloaded(page, locator):
    with page.expect_download() as download:
        locator.click()
    download.value.save_as(download.value.suggested_filename)
    return download.value.suggested_filename


def repeats(page):
    return [
        page.locator(f"[data-repeat='{title}']").text_content()
        for title in ("Command line", "Python script")
    ]


def chart(page, name):
    (found := page.get_by_role("img", name=name, exact=True)).locator("svg").first.wait_for()
    return found


def test_a_dropped_file_is_read_once_its_encoding_is_given(blank, address):
    blank.goto(f"{address}#data")
    expect(blank.get_by_role("button", name="Choose a file…")).to_be_visible()
    dropped = blank.evaluate_handle(
        """(bytes) => {
            const dropped = new DataTransfer();
            dropped.items.add(new File([new Uint8Array(bytes)], "old.csv"));
            return dropped;
        }""",
        list(("x;y\n" + "1,5;Süd\n2,5;Nord\n" * 10).encode("cp1252")),
    )
    blank.dispatch_event("main", "drop", {"dataTransfer": dropped})
    (named := blank.locator(".named").get_by_label("Encoding")).fill("cp1252")
    named.press("Enter")
    click(blank, "Columns", "tab")
    blank.get_by_title("Look at y").click()
    expect(chart(blank, "Histogram of y")).to_contain_text("Süd")


def test_data(page):
    click(page, "Histograms", "tab")
    expect(chart(page, "Histogram of y")).to_contain_text(f"{MARKUP[:9]}…{MARKUP[-8:]}")
    click(page, "Scatter matrix", "tab")
    expect(chart(page, "Scatter matrix")).to_contain_text(MARKUP)

    click(page, "Rows", "tab")
    page.get_by_label("2", exact=True).check()
    click(page, "Drop the ticked rows")
    expect(page.get_by_label("Applied once")).to_contain_text("RemoveRange -R 2")
    expect(page.get_by_text("Rows 1 to")).to_be_visible()
    page.get_by_role("region", name="Rows").press("End")
    expect(page.get_by_text("to 159 of 159")).to_be_visible()

    click(page, "Add a filter…")
    type_scheme(page, "Discretize -B 0")
    expect(page.get_by_role("alert").filter(has_text="must be")).to_be_visible()
    type_scheme(page, "Discretize -B 3")
    click(page, "Apply")
    expect(page.get_by_label("Refitted in each fold")).to_contain_text("Discretize -B 3")
    data = pukeko.read(downloaded(page, page.get_by_role("button", name="ARFF")))
    assert (len(data.y), data.X["b"].nunique()) == (159, 3)
    click(page, "Undo")
    expect(page.get_by_label("Refitted in each fold")).to_contain_text("None yet")

    click(page, "Select attributes", "tab")
    click(page, "Rank the columns")
    expect(chart(page, "Scores of the columns")).to_contain_text("✓")
    click(page, "Select in each fold")
    expect(page.get_by_label("Refitted in each fold")).to_contain_text("AttributeSelection")

    click(page, "Reading", "tab")
    page.get_by_label("Read as labels").fill("nothing")
    page.get_by_label("Read as labels").blur()
    expect(page.get_by_role("alert").filter(has_text="no column 'nothing'")).to_be_visible()
    click(page, "Columns", "tab")
    (target := page.get_by_label("Target").first).select_option("c")
    expect(page.get_by_role("alert").filter(has_text="classes")).to_be_visible()
    expect(target).to_have_value("y")
    click(page, "Undo")
    expect(page.get_by_label("Refitted in each fold")).to_contain_text("None yet")
    target.select_option("c")
    expect(page.get_by_text("c (target)")).to_be_visible()


def test_model_by_keyboard(page):
    click(page, "Model", "link")
    type_scheme(page, "ZeroR")
    page.get_by_role("button", name="ZeroR").press("Enter")
    page.get_by_label("Search").fill("m5p")
    expect(page.get_by_role("dialog")).to_contain_text("It predicts numbers, but 'y' has classes")
    page.get_by_label("Search").fill("adaboostm1")
    page.keyboard.press("Enter")
    line = page.get_by_label("Weka line")
    expect(line).to_have_value("AdaBoostM1")

    line.fill('AdaBoostM1 -W SMO -- -K "RBFKernel -G 0.5"')
    expect(page.get_by_label("gamma")).to_have_value("0.5")
    page.get_by_label("gamma").fill("-1")
    page.keyboard.press("Tab")
    expect(page.locator(".option", has=page.get_by_label("gamma"))).to_contain_text("must be")
    click(page, "Run")
    expect(page.get_by_text("Correct the scheme first")).to_be_visible()
    page.get_by_label("gamma").fill("2")
    page.keyboard.press("Tab")
    expect(line).to_have_value('AdaBoostM1 -W SMO -- -K "RBFKernel -G 2"')

    (folds := page.get_by_label("Folds", exact=True)).fill("")
    page.keyboard.press("Tab")
    expect(folds).to_have_value("10")
    page.get_by_label("A test file").press("Space")
    click(page, "Run")
    expect(page.get_by_text("upload a test file first")).to_be_visible()
    with page.expect_response("**/api/page?"):
        page.get_by_label("Cross-validation").press("Space")


def test_results(page, repeat):
    click(page, "Add a filter…")
    type_scheme(page, "Standardize")
    click(page, "Apply")
    expect(page.get_by_label("Refitted in each fold")).to_contain_text("Standardize")
    run(page, "Logistic")
    run(page, "J48 -M 10")
    cell = page.get_by_role("button", name=re.compile("of fine called fine"))
    cell.click()
    expect(page.get_by_role("dialog").locator("tbody tr")).to_have_count(int(cell.text_content()))
    click(page, "Close")
    expect(page.get_by_text("Refitted in each fold: Standardize")).to_be_visible()

    click(page, "Curves", "tab")
    with page.expect_response("**/matrix?positive=fine*"):
        page.get_by_label("Positive class").select_option("fine")
    page.get_by_label("Threshold").fill("0")
    page.get_by_label(re.compile("^Logistic on")).first.check()
    expect(chart(page, "ROC curve").locator(".js-line")).to_have_count(2)
    expect(cell).to_have_text("80")

    click(page, "Errors", "tab")
    chart(page, "Errors").locator(".point").last.click(force=True)
    expect(page.get_by_role("rowheader", name="prediction", exact=True)).to_be_in_viewport()
    click(page, "Close")
    click(page, "Model", "tab")
    expect(tree := page.get_by_label("The tree", exact=True)).to_contain_text("<=")
    n_leaves = tree.locator(".leaf").count()
    tree.get_by_role("button").first.press("Enter")
    expect(tree).to_have_text(re.compile(rf"^[^+]+ \+ {n_leaves} leaves$"))
    click(page, "Tree by size", "tab")
    expect(chart(page, "The tree by size")).to_contain_text("All rows")
    click(page, "Tree", "tab")
    click(page, "Importance", "tab")
    click(page, "Measure on held-out rows")
    expect(page.get_by_role("heading", name="held-out accuracy")).to_be_visible()
    expect(chart(page, "Importance of the columns")).to_contain_text(MARKUP[:20])

    click(page, "Text", "tab")
    text = page.locator("pre").text_content()
    click(page, "Repeat", "tab")
    assert "Standardize" in text and all(text in printed for printed in repeat(*repeats(page)))


def test_auto_and_cancelling(page, repeat):
    click(page, "Model", "link")
    page.get_by_label("Seconds").fill("600")
    click(page, "Run Auto")
    expect(page.get_by_text("the best so far has")).to_be_visible()
    click(page, "Stop, and keep the best so far")
    click(page, "Auto", "tab")
    expect(page.get_by_role("columnheader", name="scheme")).to_be_visible()
    click(page, "Text", "tab")
    text = page.locator("pre").text_content()
    click(page, "Repeat", "tab")
    assert "EnsembleSelection" in text and all(
        text in printed for printed in repeat(*repeats(page))
    )

    click(page, "Model", "link")
    type_scheme(page, "MultilayerPerceptron -N 100000000")
    click(page, "Run")
    click(page, "Cancel")
    expect(page.get_by_text("This run was cancelled")).to_be_visible()


def test_compare(page, repeat):
    click(page, "Compare", "link")
    click(page, "Remove J48")
    click(page, "Add a learner…")
    type_scheme(page, "OneR")
    click(page, "Add")
    expect(page.get_by_label("Learners")).to_contain_text("OneR")
    for box in page.get_by_role("checkbox").all()[:-1]:
        box.uncheck()
    page.get_by_label("Runs").fill("2")
    click(page, "Compare")
    expect(page.locator("td.win").first).to_contain_text("▲")
    expect(page.get_by_role("cell", name="0.5000 ± 0.0000")).to_be_visible()
    means = pd.read_csv(downloaded(page, page.get_by_label("Export the means as CSV")))
    assert means["model"].tolist() == ["ZeroR", "NaiveBayes", "OneR"]
    assert all(f"{mean:.4f}" in text for text in repeat(*repeats(page)) for mean in means["mean"])


def test_predict(page):
    run(page, "NaiveBayes")
    click(page, "Use this model")
    name = downloaded(page, page.get_by_role("button", name="Save the model"))
    page.get_by_label("Open a model file…").set_input_files(name)
    expect(page.get_by_role("button", name="Close")).to_be_visible()
    model, row = pukeko.load(name), pd.DataFrame({MARKUP: [np.nan], "b": [2.5], "c": [np.nan]})
    page.get_by_label("b", exact=True).fill("2.5")
    expect(page.get_by_text(f"{model.predict_proba(row).max():.1%}")).to_be_visible()

    page.get_by_label("Upload…").set_input_files("odd.csv")
    expect(page.get_by_label("File to score")).not_to_have_value("")
    click(page, "Score")
    scores = pd.read_csv(downloaded(page, page.get_by_role("button", name="Download")))
    assert scores["prediction"].tolist() == model.predict(pd.read_csv("odd.csv")).tolist()


def test_playground(page):
    click(page, "Playground", "link")
    lesson, board = page.get_by_label("Lesson"), chart(page, "The boundary")
    lesson.select_option("Margins and support vectors")
    expect(page.get_by_label("Weka line")).to_have_value("SMO -C 20")
    expect(board.locator(".contourlevel")).to_have_count(3)
    status = page.get_by_role("status").filter(has_text="support vectors")
    before = status.text_content()
    page.get_by_label("Slide C", exact=True).fill("1")
    expect(status).not_to_have_text(before)

    shown = {
        "RBF centres": ".shapelayer path",
        "A network learns": "[aria-label='The network'] svg",
    }
    for name, part in shown.items():
        lesson.select_option(name)
        expect(page.locator(part).first).to_be_attached()
    for name in "The boundary", "Error by step", "The network":
        expect(chart(page, name)).to_be_in_viewport(ratio=1)
    steps = {"Perceptron updates": "was wrong", "Winnow updates": "was wrong"}
    for name, text in (
        steps | {"Error against bags": "With 2 bag", "Boosting's row weights": "round 2"}
    ).items():
        with page.expect_response("**/steps?"):
            lesson.select_option(name)
        click(page, "Next")
        expect(page.get_by_role("status").filter(has_text=text)).to_be_visible()

    click(page, "Clear")
    expect(page.get_by_text("nothing to tell apart")).to_be_visible()
    page.get_by_role("application").click(position={"x": 150, "y": 150})
    click(page, "B")
    page.get_by_role("application").press("Enter")
    expect(page.get_by_text("0.0% of the points are wrong")).to_be_visible()
    page.get_by_text(re.compile("^From odd")).click()
    click(page, "Load up to 300 rows")
    expect(board.locator(".point")).to_have_count(160)


def test_work_outlives_a_reload_and_the_server(blank, serve, tmp_path):
    process, address = serve(tmp_path / "work", "odd.csv")
    blank.goto(address)
    sockets = psutil.Process(process.pid).net_connections()
    assert {own.laddr.ip for own in sockets} == {"127.0.0.1"}
    run(blank, "OneR")
    with blank.expect_response("**/api/page?"):
        click(blank, "Dark")
    accuracy = blank.locator(".figures b").first.text_content()
    blank.reload()
    expect(blank.locator(".figures b").first).to_have_text(accuracy)
    process.kill()
    process.wait()
    click(blank, "Errors", "tab")
    expect(blank.get_by_text("The workbench has stopped").first).to_be_visible()
    blank.goto(serve(tmp_path / "work")[1])
    expect(blank.locator(".figures b").first).to_have_text(accuracy)
    expect(blank.locator("html")).to_have_attribute("data-theme", "dark")
