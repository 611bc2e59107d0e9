import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from support import mixed_table

import pukeko
from pukeko.selection import AttributeSelection, CorrelationAttributeEval

pytestmark = pytest.mark.filterwarnings("ignore::pukeko.FindingWarning")


def test_a_ranking_is_repeated_on_each_folds_training_rows():
    X, y = mixed_table()
    found = pukeko.select(
        X, y, evaluator="CorrelationAttributeEval", search="Ranker -N 2", folds=4, seed=3
    )
    fold = pukeko.cross_validate(pukeko.from_weka("ZeroR", "regression"), X, y, None, 4, 3).fold
    ranker = AttributeSelection(CorrelationAttributeEval())
    scores = pd.DataFrame([ranker.fit(X[fold != k], y[fold != k]).scores_ for k in set(fold)])
    figures = found.figures
    assert found.selected == ["size", "sky"] == figures.index[figures["selected"]].tolist()
    assert_allclose(figures["score"], ranker.fit(X, y).scores_)
    assert_allclose(figures["mean_score"], scores.mean()[figures.index])
    assert_allclose(figures["score_sd"], scores.std(ddof=0)[figures.index])
    assert_allclose(
        figures["mean_rank"], scores.rank(axis=1, ascending=False).mean()[figures.index]
    )


def test_a_subset_comes_with_each_columns_own_merit():
    X, y = mixed_table(missing=0)
    found = pukeko.select(X, y)
    selector = AttributeSelection().fit(X, y)
    assert (found.selected, found.merit) == (selector.scores_.index.tolist(), selector.merit_)
    assert found.figures.loc["size", "score"] == pytest.approx(X["size"].corr(y))
    assert found.figures["folds_selected"].head(2).to_dict() == {"size": 10, "sky": 10}


def test_folds_in_time_never_choose_by_the_last_rows():
    y = np.arange(90.0) % 7
    X = pd.DataFrame({"late": np.where(np.arange(90) >= 60, y, 0.0)})
    options = {"evaluator": "CorrelationAttributeEval", "folds": 2}
    assert pukeko.select(X, y, **options).figures["mean_score"].item() > 0.1
    assert pukeko.select(X, y, time=np.arange(90), **options).figures["mean_score"].item() == 0


def test_the_command_takes_a_table_as_it_is(command, tmp_path):
    X, y = mixed_table()
    notes = [f"a remark on row {row}" for row in range(len(X))]
    X.assign(score=y, note=notes, who=np.arange(len(X)) % 9).to_csv(tmp_path / "t.csv", index=False)
    words = "select", tmp_path / "t.csv", "--target", "score", "--group", "who", "--folds", 3
    text = command(*words)
    assert "keeping groups together" in text and "'note' (free text)" in text
    found = json.loads(command(*words, "-e", "ReliefFAttributeEval", "-s", "Ranker -P 2", "--json"))
    assert found["columns"][0]["column"] == found["selected"][0] == "size"
    assert found["columns"][-1]["column"] == "age" and found["columns"][-1]["score"] is None
    assert found["free_text"] == ["note"]


def test_names_stay_text_in_a_notebook():
    X, y = mixed_table()
    page = pukeko.select(X.rename(columns={"size": "<b>"}), y.rename("<i>"), folds=0)._repr_html_()
    assert "<b>" not in page and "<i>" not in page and "&lt;b&gt;" in page


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["-e", "InfoGainAttributeEval"], "needs classes"),
        (["-e", "J48"], "an evaluator is needed"),
        (["-s", "Ranker"], "cannot guide Ranker"),
        (["--folds", 1], "at least 2"),
        (["-e", "PrincipalComponents", "--folds", 3], "other columns in each fold"),
    ],
)
def test_refusals(command, words, message):
    assert message in command("select", "sample:diabetes", *words, fails=True)
