import json

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import BaggingClassifier
from support import blobs

import pukeko
from pukeko.functions import Logistic
from pukeko.meta import CostSensitiveClassifier

X, CODES = blobs()
Y = pd.Categorical.from_codes(CODES, ["good", "bad"], ordered=True)
BY_LABEL = {"bad": {"good": 5}}


@pytest.mark.parametrize(
    "cost",
    [
        BY_LABEL,
        {("bad", "good"): 5},
        json.dumps(BY_LABEL),
        "[0 1; 5 0]",
        np.array([[0, 1], [5, 0]]),
        pd.DataFrame([[0, 5], [1, 0]], ["bad", "good"], ["bad", "good"]),
        "wekas.cost",
    ],
)
def test_every_form_means_the_same(cost, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wekas.cost").write_text("% Rows Columns\n2 2\n% Costs\n0 1\n5 0\n")
    result = pukeko.cross_validate(Logistic(), X, Y, cost=cost)
    counts = result.confusion
    assert result.total_cost == counts.loc["good", "bad"] + 5 * counts.loc["bad", "good"]
    assert result.average_cost == result.total_cost / 200


@pytest.mark.parametrize(
    "flags", ["CostSensitiveClassifier", "CostSensitiveClassifier -M", "MetaCost"]
)
def test_learning_with_costs_lowers_them(flags):
    aware = pukeko.from_weka(f'{flags} -cost-matrix "[0 1; 5 0]" -W Logistic')
    costs = [pukeko.cross_validate(m, X, Y, cost=BY_LABEL).total_cost for m in (aware, Logistic())]
    assert costs[0] < 0.9 * costs[1]


def test_labels_that_a_wrapper_has_recoded_are_not_guessed():
    with pytest.raises(pukeko.OptionError, match="recoded"):
        BaggingClassifier(CostSensitiveClassifier(Logistic(), cost=BY_LABEL)).fit(X, Y)


def test_the_command_takes_costs(command):
    words = "sample:iris", "-m", "ZeroR", "--cost", '{"virginica": {"setosa": 3}}', "--json"
    assert json.loads(command("evaluate", *words))["total_cost"] == 50 + 3 * 50
