"""The server, as the page uses it."""

import io
import json
import os
import shutil
import subprocess
import sys
import threading
import warnings
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from fastapi.testclient import TestClient
from support import mixed_table

import pukeko
from pukeko.core.runtime.threads import checkpoint
from pukeko.workbench import changes, guard
from pukeko.workbench.answers import answer
from pukeko.workbench.app import make_app
from pukeko.workbench.folder import Folder
from pukeko.workbench.models import views_of
from pukeko.workbench.opening import open_at_start
from pukeko.workbench.records import Run

pytestmark = pytest.mark.filterwarnings("ignore::pukeko.PukekoWarning")

ORIGIN = "http://127.0.0.1:8123"
FORMAT_1 = Path(__file__).with_name("format_1")


class Page:
    def __init__(self, folder):
        app = make_app(Folder(folder), "secret", 8123)
        self.client = TestClient(app, ORIGIN, headers={"x-token": "secret"})

    def get(self, path, **query):
        return self._checked(self.client.get(f"/api/{path}", params=query))

    def post(self, path, body=None):
        return self._checked(self.client.post(f"/api/{path}", json=body))

    def _checked(self, response):
        if response.status_code != 200:
            raise pukeko.PukekoError(response.json()["error"])
        return response.json() if "json" in response.headers["content-type"] else response.content

    def upload(self, name, content=None):
        content = Path(name).read_bytes() if content is None else content
        return self._checked(
            self.client.post("/api/files", params={"name": name}, content=content)
        )["id"]

    def open(self, source):
        source = source if source.startswith("sample:") else self.upload(source)
        return self.post("tables", {"source": source})["id"]

    def start(self, tables, kind="evaluation", **order):
        return self.post(
            "runs", {"order": {"kind": kind, **order}, "tables": tables, "title": "Run"}
        )["id"]

    def wait(self, id):
        while (run := self.get(f"runs/{id}", wait=2))["state"] == "running":
            pass
        return run

    def run(self, *given, **order):
        return self.wait(self.start(*given, **order))


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    X, score = mixed_table(90)
    X.insert(0, "order_id", np.arange(500, 590))
    X.insert(2, "it's $good", np.where(score > 0.5, "yes", "no"))
    X.assign(shop=np.arange(90) // 6, score=score).to_csv("my sales.csv", sep=";", index=False)
    with warnings.catch_warnings():
        yield Page(tmp_path / "work")


@pytest.fixture
def sales(page):
    table = page.open("my sales.csv")
    page.post(f"tables/{table}/choices", {"target": "it's $good", "reading": {"drop": ["score"]}})
    return table


@pytest.fixture
def stalling(monkeypatch):
    """OneR goes on until it is stopped."""
    has_begun = threading.Event()

    def stall(*_):
        has_begun.set()
        while True:
            checkpoint()
            threading.Event().wait(0.01)

    monkeypatch.setattr(pukeko.simple.OneR, "_fit", stall)
    return has_begun


# Repeating


@pytest.mark.parametrize(
    "order",
    [
        {"scheme": "J48 -M 3", "folds": 4, "seed": 7, "importance": True},
        {"scheme": "Bagging -I 3 -W J48", "method": "split", "percentage": 70.123456789},
        {"scheme": "NaiveBayes", "method": "test", "cost": '{"no": {"yes": 5}}', "cheapest": True},
        {"scheme": "Auto -fits 2"},
        {"scheme": "Auto -fits 1", "method": "test", "cost": '{"no": {"yes": 5}}'},
    ],
)
def test_the_command_and_the_script_give_the_result(order, page, sales, repeat):
    reading = {"drop": ["score"], "group": "shop", "missing": ["-999"]}
    page.post(f"tables/{sales}/choices", {"target": "it's $good", "reading": reading})
    page.post(f"tables/{sales}/drop-rows", [2, 3, 9])
    for scheme in "Standardize", "Resample -S 4":
        page.post(f"tables/{sales}/filter", {"scheme": scheme})
    test_file = page.upload("my sales.csv") if order.get("method") == "test" else None
    run = page.run([sales], **order, test_file=test_file)
    assert run["state"] == "done", run["error"]
    assert "Standardize" in run["command"] and "Auto" not in run["command"]
    assert all(run["found"]["text"] in printed for printed in repeat(run["command"], run["script"]))


def test_so_do_those_of_numbers_and_of_a_changed_target(page, repeat):
    numbers, classes = page.open("my sales.csv"), page.open("sample:iris")
    page.post(f"tables/{numbers}/choices", {"target": "age", "task": "regression"})
    merged = page.post(f"tables/{classes}/filter", {"scheme": "MakeIndicator -C last -V 1 -N"})
    assert merged["setup"]["edits"] and len(merged["classes"]) == 2
    for table, scheme in (numbers, "REPTree"), (classes, "Perceptron -I 5"):
        run = page.run([table], scheme=scheme)
        assert all(run["found"]["text"] in text for text in repeat(run["command"], run["script"]))


def test_so_do_those_of_a_comparison(page, sales, repeat):
    page.post(f"tables/{sales}/filter", {"scheme": "Discretize"})
    tables = [sales, page.open("sample:iris")]
    run = page.run(tables, "comparison", schemes=["ZeroR", "J48", "M5P"], folds=3, runs=2)
    by_command, by_script = repeat(run["command"], run["script"])
    assert run["found"]["exports"]["means.text"] in by_script
    assert [row["verdict"] for row in run["found"]["summary"]] == ["baseline", "win", "failed"] * 2
    means = [row["mean"] for row in run["found"]["summary"] if row["mean"]]
    assert all(f"{mean:.4f}" in by_command for mean in means)


def test_so_do_those_of_a_ranking_and_of_scores(page, sales, repeat):
    page.post(f"tables/{sales}/filter", {"scheme": "NominalToBinary"})
    run = page.run(
        [sales],
        "selection",
        selector='AttributeSelection -E InfoGainAttributeEval -S "Ranker -N 2"',
    )
    assert set(run["found"]["selected"]) == {"size", "sky=sun"}
    by_command, by_script = repeat(run["command"], run["script"])
    assert by_script in by_command and "sky=sun" in by_script

    model = page.run([sales], scheme="Logistic")["id"]
    Path(page.get(f"models/{model}")["name"]).write_bytes(page.get(f"models/{model}/file"))
    run = page.run([], "scoring", model=model, file=page.upload("my sales.csv"), keep=["order_id"])
    for repeated in (run["command"], ""), ("pukeko --version", run["script"]):
        repeat(*repeated)
        assert Path("predictions.csv").read_bytes() == page.get(f"runs/{run['id']}/predictions")
        Path("predictions.csv").unlink()


def test_an_upload_is_not_taken_for_a_sample(page):
    table = page.post("tables", {"source": page.upload("sample:x.csv", b"a,b\n1,p\n2,q\n")})["id"]
    assert "evaluate ./sample:x.csv" in page.run([table], scheme="ZeroR", folds=2)["command"]


# Filters and edits


@pytest.mark.parametrize(
    "scheme", ['AttributeSelection -E CorrelationAttributeEval -S "Ranker -N 8"', "Resample -Z 500"]
)
def test_a_filter_cannot_leak(scheme, page):
    random = np.random.default_rng(0)
    noise = pd.DataFrame(random.normal(size=(60, 800))).add_prefix("c")
    noise.assign(y=["a", "b"] * 30).to_csv("noise.csv", index=False)
    table = page.open("noise.csv")
    page.post(f"tables/{table}/filter", {"scheme": scheme})
    leaked = pukeko.preview(pukeko.read("noise.csv"), scheme)
    assert pukeko.cross_validate(pukeko.from_weka("IBk"), leaked.X, leaked.y).accuracy > 0.75
    assert page.run([table], scheme="IBk")["found"]["figures"]["accuracy"] < 0.65


def test_steps_are_told_apart_and_undone(page):
    table = page.open("sample:iris")
    for scheme in "RemoveWithValues -C 1 -S 5", "Normalize", "RemoveWithValues -C 1 -S 0.5":
        seen = page.post(f"tables/{table}/filter", {"scheme": scheme})
    assert (
        seen["setup"]["edits"] == ["RemoveWithValues -C 1 -S 5"]
        and len(seen["setup"]["filters"]) == 2
    )
    with pytest.raises(pukeko.PukekoError, match="not the file's"):
        page.post(f"tables/{table}/drop-rows", [1])
    with pytest.raises(pukeko.PukekoError, match="must come before"):
        page.post(f"tables/{table}/filter", {"scheme": "MakeIndicator -N"})
    assert [page.post(f"tables/{table}/undo")["rows"] for _ in range(4)] == [128, 128, 150, 150]


def test_removing_a_column_does_not_shift_what_a_filter_counts(page, sales):
    page.post(f"tables/{sales}/filter", {"scheme": "Discretize -R 3"})
    seen = page.post(f"tables/{sales}/drop-columns", ["size"])
    assert [(own["name"], own["kind"]) for own in seen["columns"][:2]] == [
        ("it's $good", "labels"),
        ("age", "labels"),
    ]


def test_a_removed_column_stays_removed_when_others_move(page, sales):
    page.post(f"tables/{sales}/filter", {"scheme": "Normalize"})
    before = page.post(f"tables/{sales}/drop-columns", ["sky"])["columns"]
    choices = {"target": "it's $good", "reading": {"drop": ["score", "size"]}}
    after = page.post(f"tables/{sales}/choices", choices)["columns"]
    assert {own["name"] for own in before} - {own["name"] for own in after} == {"size"}
    assert "sky" not in [own["name"] for own in after]


@pytest.mark.parametrize(
    ("scheme", "harmless", "shifting"),
    [
        ("Discretize -R 2", {"group": "g"}, {"drop": ["a"]}),
        ("AddExpression -E a2*2", {"group": "g"}, {"weight": "a"}),
        ("RemoveWithValues -C 2 -S 3", {"drop": ["g"]}, {"group": "a"}),
        ("RemoveRange -R 2", {"drop": ["a"]}, {"header": 0}),
    ],
)
def test_a_choice_cannot_shift_what_a_step_counts(scheme, harmless, shifting, page):
    Path("t.csv").write_text("a,b,c,g,y\n1,5,2,1,p\n2,4,8,1,q\n2,2,7,2,p\n1,9,3,2,q\n")
    path = f"tables/{page.open('t.csv')}"
    page.post(f"{path}/filter", {"scheme": scheme})
    assert page.post(f"{path}/choices", {"reading": harmless})["setup"]["reading"] == harmless
    with pytest.raises(pukeko.PukekoError, match="would shift"):
        page.post(f"{path}/choices", {"reading": shifting})


def test_whole_numbers_stay_numbers_through_steps(page, repeat):
    X = pd.DataFrame({"size": np.sin(np.arange(40)), "stars": np.arange(40) % 5 + 1})
    X.to_csv("stars.csv", index=False)
    path = f"tables/{(table := page.open('stars.csv'))}"
    page.post(f"{path}/choices", {"task": "regression"})
    for scheme in "RemoveWithValues -C last -S 3", "Normalize":
        seen = page.post(f"{path}/filter", {"scheme": scheme})
    assert (seen["rows"], seen["columns"][-1]["kind"]) == (24, "numbers")
    assert {own["name"]: own["objection"] for own in page.get(f"{path}/learners")}["M5P"] == ""
    run = page.run([table], scheme="REPTree", folds=3)
    assert all(run["found"]["text"] in text for text in repeat(run["command"], run["script"]))
    run = page.run([table], "selection", selector="AttributeSelection")
    by_command, by_script = repeat(run["command"], run["script"])
    assert by_script in by_command and "task='regression'" in run["script"]


def test_a_change_does_not_undo_one_that_overtook_it(page, sales, monkeypatch):
    def overtaken(*given, usual=changes.with_filter):
        page.post(f"tables/{sales}/drop-rows", [1])
        return usual(*given)

    monkeypatch.setattr(changes, "with_filter", overtaken)
    with pytest.raises(pukeko.PukekoError, match="meanwhile"):
        page.post(f"tables/{sales}/filter", {"scheme": "Normalize"})
    assert page.get(f"tables/{sales}")["rows"] == 89


def test_a_download_has_rescaled_dates_as_numbers_and_text_as_text(page):
    Path("t.csv").write_text("day,note,y\n2024-01-01,=1+1,p\n2024-01-02,@a,q\n2024-01-05,=1+1,p\n")
    path = f"tables/{page.open('t.csv')}"
    page.post(f"{path}/filter", {"scheme": "Normalize"})
    assert b"@attribute day numeric" in page.get(f"{path}/file", ending="arff")
    assert page.get(f"{path}/file", ending="csv").splitlines()[2] == b"0.25,'@a,q"
    page.post(f"{path}/filter", {"scheme": "ClassBalancer"})
    with pytest.raises(pukeko.PukekoError, match=r"^table\.csv cannot hold the row weights"):
        page.get(f"{path}/file", ending="csv")


def test_a_download_is_the_filtered_table(page, sales):
    page.post(f"tables/{sales}/filter", {"scheme": "Normalize"})
    Path("got.arff").write_bytes(page.get(f"tables/{sales}/file", ending="arff"))
    assert pukeko.read("got.arff", "it's $good").X["size"].max() == 1
    frame = pd.read_csv(io.BytesIO(page.get(f"tables/{sales}/file", ending="csv")))
    assert list(frame) == page.get(f"tables/{sales}/rows", start=0, count=1)["columns"]


def test_a_file_that_cannot_be_read_can_be_corrected(page):
    seen = page.post("tables", {"source": page.upload("é.csv", "a,b\né,1\nè,2\n".encode("cp1252"))})
    assert seen["problem"].startswith("é.csv, line 2")
    path = f"tables/{seen['id']}/choices"
    assert page.post(path, {"reading": {"encoding": "cp1252"}})["rows"] == 2
    with pytest.raises(pukeko.PukekoError, match="no column 'c'"):
        page.post(path, {"target": "c", "reading": {"encoding": "cp1252"}})
    assert page.get(f"tables/{seen['id']}")["target"] == "b"


def test_and_is_then_scored_as_it_was_corrected(page, repeat):
    Path("t.csv").write_bytes("a,b\né,p\nè,q\né,p\nè,q\n".encode("cp1252"))
    page.post(
        f"tables/{(table := page.open('t.csv'))}/choices", {"reading": {"encoding": "cp1252"}}
    )
    model = page.run([table], scheme="NaiveBayes", folds=2)["id"]
    run = page.run([], "scoring", model=model, file=page.upload("t.csv"))
    assert [row[0] for row in run["found"]["head"]["rows"]] == ["p", "q", "p", "q"]
    assert "--encoding cp1252" in run["command"] and "cp1252" in run["script"]


# Results


def test_a_threshold_moves_the_matrix_and_a_cell_has_its_rows(page, sales):
    run = page.run([sales], scheme="NaiveBayes")
    path, decision = f"runs/{run['id']}", {"positive": "yes", "threshold": 0.9}
    strict = page.get(f"{path}/matrix", **decision)["confusion"]
    assert strict[1][0] > run["found"]["figures"]["confusion"][1][0]
    cell = page.get(f"{path}/cell", actual="yes", predicted="no", **decision)
    rows = pd.DataFrame(cell["rows"], np.array(cell["index"], int) - 1, cell["columns"])
    assert len(rows) == strict[1][0] and (rows["probability_yes"] < 0.9).all()
    np.testing.assert_allclose(
        rows["size"], pd.read_csv("my sales.csv", sep=";")["size"][rows.index]
    )
    assert (
        page.get(f"{path}/curves")["area"] == run["found"]["figures"]["by_class"]["no"]["roc_area"]
    )


@pytest.mark.parametrize(
    ("scheme", "view"),
    [("J48", "tree"), ("JRip", "rules"), ("SMO", "weights"), ("RandomForest -I 3", "importances")],
)
def test_a_model_is_shown_through_its_filters(scheme, view, page, sales):
    page.post(f"tables/{sales}/filter", {"scheme": "Normalize"})
    views = page.get(f"models/{page.run([sales], scheme=scheme)['id']}/views")
    assert "size" in json.dumps(views[view])


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_every_learner_that_fits_can_be_shown(task):
    X, y = mixed_table(40)
    y = y if task == "regression" else pd.qcut(y, 3, list("abc"))
    fitting = pukeko.learners_for(X, y).query("objection == '' and family != 'auto'").index
    n_with_weights = 0
    for name in fitting.drop(["CostSensitiveClassifier", "MetaCost"], errors="ignore"):
        model = pukeko.from_weka(name, task).fit(X, y)
        views = json.loads(answer(views_of(model)).body)
        assert views["text"] == model.describe()
        if weights := views.get("weights"):
            assert len(weights["lines"]) == weights["n_lines"], name
            n_with_weights += 1
    assert n_with_weights >= 2


def test_points_have_their_labels_in_order(page, sales):
    page.post(f"tables/{sales}/filter", {"scheme": "Discretize -B 4"})
    (labels,) = page.get(f"tables/{sales}/points", column="size")["labels"]
    assert labels == page.get(f"tables/{sales}/histogram", column="size")["labels"]
    assert labels != sorted(labels)


def test_a_typed_row_gets_the_models_answer(page, sales):
    model = page.run([sales], scheme="Logistic")["id"]
    answers = [
        page.post(f"models/{model}/row", {"size": size, "sky": "fog"}) for size in ("-3", "3")
    ]
    assert [own["rows"][0][0] for own in answers] == ["no", "yes"]
    with pytest.raises(pukeko.PukekoError, match="'size' takes a number"):
        page.post(f"models/{model}/row", {"size": "1,5"})


def test_a_long_table_is_never_sent_whole(page):
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(30_000, 3))).add_prefix("c")
    X.to_parquet("long.parquet")
    table = page.open("long.parquet")
    run = page.run([table], scheme="LinearRegression", folds=2)["id"]
    answers = [
        page.get(f"tables/{table}"),
        page.get(f"tables/{table}/histogram", column="c0"),
        page.get(f"tables/{table}/points", column=["c0", "c1"]),
        page.get(f"runs/{run}"),
        page.get(f"runs/{run}/points"),
        last := page.get(f"tables/{table}/rows", start=29_999, count=20),
    ]
    assert max(len(json.dumps(own)) for own in answers) < 200_000
    assert last["rows"] == [X.iloc[-1].tolist()]


# Long and failed runs, and restarts


def test_a_long_run_blocks_nothing_and_can_be_cancelled(page, sales, stalling):
    long = page.start([sales], scheme="OneR")
    stalling.wait()
    assert page.run([sales], scheme="J48")["state"] == "done"
    assert page.get(f"runs/{long}")["progress"]["label"] == "Training"
    page.post(f"runs/{long}/stop")
    assert page.wait(long)["state"] == "cancelled"


def test_stopping_auto_keeps_its_best(page, sales, stalling, monkeypatch):
    from pukeko.auto.choices import CHOICES

    monkeypatch.setitem(
        CHOICES, "classification", [("bayes", 1e-3, "NaiveBayes"), ("bayes", 1e-3, "OneR")]
    )
    id = page.start([sales], scheme="Auto -time 1000")
    stalling.wait()
    assert "best so far" in page.get(f"runs/{id}")["progress"]["news"]
    page.post(f"runs/{id}/stop")
    assert "NaiveBayes" in page.wait(id)["command"]


def test_work_survives_a_failure_and_a_restart(page, sales, stalling, tmp_path):
    done, failed = (page.run([sales], scheme=scheme) for scheme in ("J48", "J48 -C 7"))
    assert "confidence" in failed["error"]
    lost = page.start([sales], scheme="OneR")
    stalling.wait()
    Path("my sales.csv").unlink()
    again = Page(tmp_path / "work")
    assert [run["state"] for run in again.get("start")["runs"]] == ["done", "failed", "failed"]
    assert again.get(f"runs/{done['id']}") == done and again.get(f"tables/{sales}")["rows"] == 90
    assert "server stopped" in again.get(f"runs/{lost}")["error"]
    page.post(f"runs/{lost}/stop")
    page.wait(lost)


def test_a_folder_of_format_1_opens_whole(tmp_path):
    """It is as a user left it, and is never written again."""
    page = Page(shutil.copytree(FORMAT_1, tmp_path / "old"))
    start = page.get("start")
    assert [run["kind"] for run in start["runs"]] == [
        "evaluation",
        "comparison",
        "selection",
        "scoring",
    ]
    assert all(page.get(f"runs/{run['id']}")["state"] == "done" for run in start["runs"])
    table, run = page.get(f"tables/{start['tables'][0]['id']}"), start["runs"][0]["id"]
    assert (table["rows"], table["setup"]["filters"]) == (39, ["Normalize"])
    matrix = page.get(f"runs/{run}/matrix", positive="yes", threshold=0.5)["confusion"]
    assert matrix == page.get(f"runs/{run}")["found"]["figures"]["confusion"]
    assert page.post(f"models/{run}/row", {"size": "3"})["rows"][0][0] == "yes"


def test_other_folders_are_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(pukeko.FileError, match="holds other files"):
        Folder(tmp_path)
    (tmp_path / "workbench.json").write_text('{"format": 2}')
    with pytest.raises(pukeko.FileError, match="Upgrade pukeko"):
        Folder(tmp_path)


def test_the_file_named_at_the_start_is_opened_once(page, tmp_path):
    for _ in range(2):
        open_at_start(Folder(tmp_path / "work"), "my sales.csv")
    (table,) = page.get("start")["tables"]
    assert str(tmp_path / "my sales.csv") in page.run([table["id"]], scheme="ZeroR")["script"]


def test_an_upload_goes_with_the_last_that_needs_it(page, sales):
    run = page.run([sales], scheme="ZeroR")["id"]
    counts = []
    for path in f"tables/{sales}", f"runs/{run}":
        page.client.delete(f"/api/{path}")
        counts.append(len(page.get("start")["files"]))
    assert counts == [1, 0]


def test_a_scheme_needs_the_upload_that_it_names(page, sales):
    costs = page.upload("my costs.txt", b'{"no": {"yes": 99}}')
    table = page.post("tables", {"source": costs})["id"]
    run = page.run([sales], scheme='CostSensitiveClassifier -C "my costs.txt"')
    page.client.delete(f"/api/tables/{table}")
    assert "needs my costs.txt" in page.client.delete(f"/api/files/{costs}").json()["error"]
    again = page.post("runs", {"order": run["order"], "like": run["id"], "title": "Again"})
    assert page.wait(again["id"])["headline"] == run["headline"] != ""


def test_a_model_file_outlives_its_scores(page, sales):
    saved = page.get(f"models/{page.run([sales], scheme='ZeroR')['id']}/file")
    model = page.upload("mine.pukeko", saved)
    run = page.run([], "scoring", model=model, file=page.upload("my sales.csv"))
    page.client.delete(f"/api/runs/{run['id']}")
    assert run["state"] == "done" and page.get(f"models/{model}")["name"] == "mine.pukeko"


def test_the_run_of_another_server_is_left_to_it(page, tmp_path):
    run = Run(
        order={"kind": "evaluation", "scheme": "J48"}, setups={}, title="", process=os.getppid()
    )
    Folder(tmp_path / "work").keep(run)
    assert page.get(f"runs/{run.id}")["state"] == "running"
    assert page.client.delete(f"/api/runs/{run.id}").status_code == 400
    run.made = datetime(2000, 1, 1, tzinfo=UTC)  # so the number is that of a later process
    Folder(tmp_path / "work").keep(run)
    assert "server stopped" in page.get(f"runs/{run.id}")["error"]


def test_a_run_that_cannot_be_kept_says_why(page, sales, monkeypatch):
    def keep(folder, record, usual=Folder.keep):
        if record.state != "running":
            raise pukeko.FileError("No space left.")
        usual(folder, record)

    monkeypatch.setattr(Folder, "keep", keep)
    assert page.run([sales], scheme="ZeroR")["error"] == "No space left."


# Guards


@pytest.mark.parametrize(
    "headers",
    [
        {"x-token": ""},
        {"x-token": "secrets"},
        {"host": "elsewhere.example:8123"},
        {"origin": "http://elsewhere.example"},
        {"origin": "http://127.0.0.1:9"},
        {"origin": "null"},
    ],
)
def test_other_pages_cannot_drive_it(headers, page):
    response = page.client.post("/api/tables", json={"source": "sample:iris"}, headers=headers)
    assert response.status_code == 403 and not page.get("start")["tables"]


def test_the_page_itself_needs_the_token_in_its_address(page):
    assert [page.client.get(path).status_code for path in ("/", "/?token=secret")] == [403, 200]
    assert (
        "default-src 'self'" in page.client.get("/?token=secret").headers["content-security-policy"]
    )


@pytest.mark.parametrize(
    "order",
    [
        {"scheme": "J48", "cost": "PATH"},
        {"scheme": "CostSensitiveClassifier -C PATH"},
        {"scheme": "EnsembleSelection -C PATH"},
        {"scheme": 'SGDText -stopwords-handler "WordsFromFile -stopwords PATH"'},
        {"scheme": 'AttributeSelectedClassifier -E "ClassifierSubsetEval -H PATH"'},
    ],
)
@pytest.mark.parametrize("path", ["mine.txt", "{}/mine.txt"])
def test_a_scheme_reads_no_file_of_the_machine(order, path, page, sales, tmp_path):
    Path("mine.txt").write_text("[0 1; 5 0]")
    given = {name: text.replace("PATH", path.format(tmp_path)) for name, text in order.items()}
    assert "only uploads" in page.run([sales], **given)["error"]


def test_nor_does_a_filter_the_playground_or_a_tables_name(page, sales):
    Path("mine.txt").write_text("[0 1; 5 0]")
    drawing = {"points": [[0, 0, 0], [1, 1, 1]], "extent": [0, 1, 0, 1]}
    requests = {
        f"tables/{sales}/filter": {
            "scheme": 'StringToWordVector -stopwords-handler "WordsFromFile -stopwords mine.txt"'
        },
        "playground/boundary": {"scheme": "CostSensitiveClassifier -C mine.txt", **drawing},
    }
    for path, body in requests.items():
        with pytest.raises(pukeko.PukekoError, match="only uploads"):
            page.post(path, body)
    with pytest.raises(pukeko.PukekoError, match="no longer"):
        page.post("tables", {"source": "my sales.csv"})
    Path("my sales.cost").write_text("[0 1; 1 0]")
    assert "needs costs" in page.run([sales], scheme="CostSensitiveClassifier")["error"]


@pytest.mark.skipif(os.name == "nt", reason="No file there has such a name.")
def test_nor_is_a_models_id_a_path(page, sales):
    Path("C:mine").write_bytes(page.get(f"models/{page.run([sales], scheme='ZeroR')['id']}/file"))
    assert page.client.get("/api/models/C:mine/file").status_code == 404


def test_it_reads_an_upload_by_its_name(page, sales):
    page.upload("costs.txt", b'{"no": {"yes": 99}}')
    run = page.run([sales], scheme="CostSensitiveClassifier -C costs.txt")
    assert np.array(run["found"]["figures"]["confusion"])[:, 1].sum() == 0


def test_an_upload_has_a_limit_and_stays_in_the_folder(page, monkeypatch, tmp_path):
    page.upload("../../../../out.csv", b"a,b\n1,2\n")
    assert [path.is_relative_to(tmp_path / "work") for path in tmp_path.rglob("*out.csv")] == [True]
    monkeypatch.setattr(guard, "MOST_UPLOAD_BYTES", 10)
    with pytest.raises(pukeko.PukekoError, match="over the limit"):
        page.upload("my sales.csv")
    assert len(page.get("start")["files"]) == 1


def test_the_page_is_served_before_the_library_is_imported():
    code = "import sys, pukeko.workbench.app, pukeko.workbench.opening; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "starlette" in modules and not {"numpy", "sklearn", "pandas"} & set(modules)
