"""What is found, what is not, and that each remedy settles its finding."""

import json
import shlex
import warnings

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.model_selection import GroupKFold, KFold

import pukeko
from pukeko.io.samples import CREDITS
from pukeko.simple import NaiveBayes, ZeroRClassifier

pytestmark = pytest.mark.filterwarnings("ignore::pukeko.PukekoWarning")
N = 400


def noise(n_rows=N, seed=1):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal(size=(n_rows, 4)).round(4), columns=list("abcd"))
    return frame.assign(y=random.choice(["no", "yes"], n_rows))


def having(frame, **columns):
    return frame.assign(**columns)[[*frame.columns[:-1], *columns, frame.columns[-1]]]


def subjects(name="who"):
    rows = noise(40).loc[np.repeat(np.arange(40), 5)].reset_index(drop=True)
    rows[list("abcd")] += noise(200, seed=2)[list("abcd")] * 0.02
    return having(rows, **{name: np.repeat([f"s{k}" for k in range(40)], 5)})


def found(data, *y, **options):
    return [(own.kind, *own.columns) for own in pukeko.inspect(data, *y, **options).findings]


def warned(job):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = job()
    return result, [own.message.finding for own in caught if own.category is pukeko.FindingWarning]


ROWS, OTHER = noise(), noise(seed=2)
IS_YES = ROWS["y"] == "yes"


@pytest.mark.parametrize("name", CREDITS)
def test_the_samples_raise_no_false_alarm(name, tmp_path):
    blank_pixels = [("constant", "pixel_0_0", "pixel_4_0", "pixel_4_7")]
    pukeko.write(pukeko.sample(name), tmp_path / "sample.csv")
    for data in f"sample:{name}", tmp_path / "sample.csv":
        assert found(data) == (blank_pixels if name == "digits" else [])


@pytest.mark.parametrize(
    "cells",
    [
        ROWS["y"],
        IS_YES.astype(int),
        IS_YES ^ (ROWS.index % 50 == 0),
        IS_YES + 0.1 * OTHER["a"],
        IS_YES * np.exp(OTHER["a"]),
        OTHER["a"].where(IS_YES),
        ROWS["y"] + (ROWS.index % 7).astype(str),
    ],
    ids=["copy", "coded", "slips", "noisy", "amount", "missing", "finer"],
)
def test_a_column_gives_the_class_away(cells):
    assert found(having(ROWS, z=cells)) == [("leak", "z")]


def test_a_near_copy_of_a_rare_class_and_a_sparse_one():
    y = np.arange(N) % 12 == 0
    assert found(having(ROWS.assign(y=y), z=y ^ (ROWS.index % 97 == 1))) == [("leak", "z")]
    words = sparse.random(N, 800, 0.02, random_state=1)
    assert found(sparse.hstack([words, y[:, None] * 1.0]), y) == [("leak", "x800")]
    assert found(words, y) == []


@pytest.mark.parametrize("is_sorted", [False, True])
@pytest.mark.parametrize(
    "recode", [lambda y: 3 - y, np.exp, lambda y: y + 0.05 * OTHER["b"], lambda y: pd.cut(y, 4)]
)
def test_a_column_gives_a_number_away(recode, is_sorted):
    rows = having(ROWS.assign(y=OTHER["a"]), z=recode(OTHER["a"]))
    assert found(rows.sort_values("y") if is_sorted else rows) == [("leak", "z")]


def test_strong_columns_trends_and_luck_are_no_leaks():
    assert found(having(ROWS, z=IS_YES ^ (ROWS.index % 10 == 0))) == []
    assert found(ROWS.assign(y=ROWS["a"] + 0.3 * OTHER["a"])) == []
    growth = np.exp(0.3 * OTHER[["a", "b"]]).cumsum()
    assert found(ROWS.assign(a=growth["a"], y=growth["b"])[:40]) == []
    assert found(np.random.default_rng(1).normal(size=(24, 3000)), np.arange(24) % 2) == []


def test_subjects_are_found_by_their_rows_or_by_name():
    rows = subjects()
    assert found(rows) == found(rows.sample(frac=1, random_state=1)) == [("subject", "who")]
    assert found(rows.assign(who=rows.index // 5)) == [("subject", "who")]
    assert found(rows.drop(columns="who")) == [("near_duplicates",)]
    assert found(having(ROWS, patient_id=ROWS.index // 4)) == [("subject", "patient_id")]
    assert found(having(ROWS, region_id=ROWS.index % 20)) == []


def test_groups_settle_subjects_and_the_copies_within_them():
    rows = subjects()
    X, y = rows.drop(columns="y"), rows["y"]
    assert found(rows, groups="who") == found(X[list("abcd")], y, groups=X["who"]) == []
    by_subject = list(GroupKFold(4).split(X, y, X["who"]))
    assert not pukeko.cross_validate(NaiveBayes(), X, y, folds=by_subject).findings
    assert pukeko.cross_validate(NaiveBayes(), X, y, folds=KFold(4, shuffle=True)).findings
    twice = pd.concat([ROWS, ROWS], ignore_index=True)
    assert found(twice, groups=twice.index % N) == []
    assert found(twice, groups=twice.index // 2) == [("duplicates",)]


def test_copies_are_told_from_rows_that_are_equal_by_nature():
    copied = pd.concat([ROWS, ROWS[:30]])
    assert "30 of the 430 rows" in pukeko.inspect(copied).findings[0].sentence
    assert found(pd.concat([ROWS, ROWS[:1]])) == []
    assert found((ROWS[list("abcd")] > 0).assign(y=ROWS["y"])) == []
    assert found(ROWS.round()) == []
    weighed = having(ROWS, grams=ROWS.index * 7 % 401)
    assert found(pd.concat([weighed] * 3)) == [("duplicates",)]
    iris = pukeko.sample("iris")
    again = np.r_[0:150, 0:150:10]
    assert found(iris.X.iloc[again], iris.y.iloc[again]) == [("duplicates",)]
    words = sparse.random(N, 50, 0.2, random_state=1, format="csr")
    assert found(words[copied.index], copied["y"].to_numpy()) == [("duplicates",)]


def test_ids_in_a_frame(tmp_path):
    assert found(having(ROWS, order_no=ROWS.index * 7 % 401)) == [("id", "order_no")]
    assert found(having(ROWS, n=ROWS.index + 1).sort_values("n")) == [("id", "n")]
    assert found(having(ROWS, day=ROWS.index, area=ROWS.index * 7 % 401)) == []
    having(ROWS, id=ROWS.index).to_csv(tmp_path / "ids.csv", index=False)
    assert found(tmp_path / "ids.csv") == found(tmp_path / "ids.csv", numbers=["id"]) == []


@pytest.mark.parametrize(
    ("cells", "mark", "is_found"),
    [
        (OTHER["a"], -999, True),
        (OTHER["a"], 9999, True),
        (np.exp(OTHER["a"]) * 30_000, -999, True),
        (ROWS.index % 5, 99, True),
        (ROWS.index % 60 + 18, -1, True),
        (ROWS.index % 80 + 18, 99, False),
        (ROWS.index % 15, -1, False),
        (ROWS.index % 40 * 20, 999, False),
    ],
)
def test_marks_lie_far_from_the_other_numbers(cells, mark, is_found):
    rows = having(ROWS, z=np.where(ROWS.index % 23 == 0, mark, cells))
    assert found(rows) == ([("missing_mark", "z")] if is_found else [])


def test_dates_that_lost_their_format():
    days = 44927 + ROWS.index * 7 % 365
    (finding,) = pukeko.inspect(having(ROWS, z=days)).findings
    assert "2023-01-01 to 2023-12-31" in finding.sentence
    assert found(having(ROWS, born=days - 20_000)) == [("excel_date", "born")]
    assert found(having(ROWS, salary=days, z=days - 20_000)) == []


def test_ticks_are_not_constant_and_a_class_is_rare_for_its_folds():
    rows = having(ROWS, one=1, none=np.nan, tick=np.where(OTHER["a"] > 0, "x", None))
    assert found(rows) == [("constant", "one", "none")]
    rare = ROWS.assign(y=ROWS["y"].mask(ROWS.index < 3, "maybe"))
    assert (found(rare), found(rare, folds=3)) == ([("rare_class", "y")], [])


@pytest.fixture
def troubled(tmp_path):
    rows = subjects("the subject")
    rows.loc[:2, "y"] = "maybe"
    rows.loc[::9, "a"], rows.loc[::11, "b"] = -999, np.nan
    more = {"it's known": rows["y"].str.upper(), "unit": "kg", "date": 45000 + rows.index % 50}
    having(rows, **more).to_csv(tmp_path / "troubled.csv", index=False, na_rep="NA")
    return tmp_path / "troubled.csv"


def test_each_flag_and_keyword_settles_its_finding_when_pasted(command, troubled):
    findings = pukeko.inspect(troubled).findings
    kinds = ["leak", "subject", "missing_mark", "excel_date", "rare_class", "constant"]
    assert [own.kind for own in findings] == kinds
    for finding in findings:
        words = ["evaluate", troubled, "-m", "ZeroR", "--json", *shlex.split(finding.flag)]
        left = [own["kind"] for own in json.loads(command(*words))["findings"]]
        assert finding.kind not in left
        assert finding.flag in str(finding)
        assert [own[0] for own in found(troubled, **eval(f"dict({finding.keyword})"))] == left


def test_every_job_says_the_same_once_and_weka_nothing(command, troubled, tmp_path):
    findings, data = pukeko.inspect(troubled).findings, pukeko.read(troubled)
    result, said = warned(lambda: pukeko.cross_validate(ZeroRClassifier(), data.X, data.y))
    assert result.findings == tuple(said) == findings
    result, said = warned(lambda: pukeko.compare(["ZeroR", "OneR"], {"t": data}, runs=2))
    assert result.findings["t"] == tuple(said) == findings
    with warnings.catch_warnings():
        warnings.simplefilter("always")
        command("train", troubled, "-m", "ZeroR", "-o", tmp_path / "model")
        assert command.errors.count("Warning:") == len(findings)
        command("weka", "weka.classifiers.rules.ZeroR", "-t", troubled)
        assert not command.errors
    pukeko.write_report(result, tmp_path / "page.html")
    assert "looks like a subject" in (tmp_path / "page.html").read_text("utf-8")


def on_test_set(train, test):
    parts = (part for rows in (train, test) for part in (rows.drop(columns="y"), rows["y"]))
    return [(own.kind, *own.columns) for own in pukeko.evaluate_test(NaiveBayes(), *parts).findings]


def test_a_test_set_is_held_against_the_training_rows():
    assert on_test_set(ROWS, OTHER) == on_test_set(ROWS.round(), OTHER.round()) == []
    assert on_test_set(ROWS, pd.concat([OTHER, ROWS[:20]], ignore_index=True)) == [("overlap",)]
    moved = OTHER.assign(a=np.nan, b=OTHER["b"] + 100)
    assert on_test_set(ROWS, moved) == [("emptied", "a"), ("out_of_range", "b")]
    assert on_test_set(ROWS, OTHER[:1].assign(a=np.nan, b=4.0)) == []


def scored(model, rows, path):
    rows.to_csv(path, index=False)
    chunks, said = warned(lambda: list(pukeko.predict_file(model, path)))
    return len(chunks), [(own.kind, *own.columns) for own in said]


def test_a_saved_model_judges_the_whole_file(tmp_path, monkeypatch):
    monkeypatch.setattr("pukeko.io.delimited.text.PIECE", 5000)
    pukeko.save(NaiveBayes().fit(ROWS[list("abcd")], ROWS["y"]), tmp_path / "model")
    model, path = pukeko.load(tmp_path / "model"), tmp_path / "new.csv"
    moved = pd.concat([OTHER.assign(a=np.nan, b=100.5)] * 3)
    n_chunks, said = scored(model, moved, path)
    assert n_chunks > 1
    assert said == [("emptied", "a"), ("out_of_range", "b")]
    assert scored(model, pd.concat([moved, OTHER[:1]]), path)[1] == []
    del model._extents  # as in format 1
    assert scored(model, moved[:9], path)[1] == []


def test_a_stream_remembers_the_range_of_all_its_batches(tmp_path):
    model, later = NaiveBayes(), OTHER.assign(b=OTHER["b"] + 100)
    model.partial_fit(ROWS[list("abcd")], ROWS["y"])
    assert scored(model, later, tmp_path / "new.csv")[1] == [("out_of_range", "b")]
    model.partial_fit(later[list("abcd")], later["y"])
    assert scored(model, later, tmp_path / "new.csv")[1] == []
