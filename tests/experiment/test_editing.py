import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import pukeko


def test_an_edit_takes_weights_groups_and_times_along():
    frame = pd.DataFrame({"x": np.arange(5.0)})
    data = pukeko.Dataset(
        frame, list("ababa"), [1, 0, 2, 3, 4], groups=pd.Series(list("vwxyz")), time=frame["x"]
    )
    edited = pukeko.edit(data, ["RemoveRange -R 1", "SubsetByExpression -E ATT1<4"])
    assert edited.X["x"].tolist() == edited.time.tolist() == [1, 2, 3]
    assert (edited.weights.tolist(), edited.groups.tolist()) == ([0, 2, 3], list("wxy"))


def test_sparse_rows_keep_their_names():
    X = sparse.csr_matrix(np.eye(3))
    X.feature_names = list("uvw")
    edited = pukeko.edit(pukeko.Dataset(X, list("aba")), "RemoveRange -R 2")
    assert edited.feature_names == list("uvw") and edited.X.toarray().tolist() == [
        [1, 0, 0],
        [0, 0, 1],
    ]


@pytest.mark.parametrize(
    "scheme",
    ["Normalize", "SMOTE", "RemoveMisclassified", 'MultiFilter -F SMOTE -F "MakeIndicator -N"'],
)
def test_what_learns_from_the_rows_is_no_edit(scheme, command):
    refusal = command("evaluate", "sample:iris", "-m", "J48", "--edit", scheme, fails=True)
    assert "FilteredClassifier" in refusal or "one by one" in refusal


def test_a_numeric_target_is_edited_alone():
    data, logarithm = pukeko.sample("diabetes"), "NumericTransform -M log -R"
    edited = pukeko.edit(data, f"{logarithm} last")
    np.testing.assert_allclose(edited.y, np.log(data.y))
    assert edited.X.equals(data.X)
    with pytest.raises(pukeko.OptionError, match="to the target alone"):
        pukeko.edit(data, f"{logarithm} 1,last")


def test_a_changed_target_does_not_go_with_a_test_file(command):
    words = [
        "evaluate",
        "sample:iris",
        "-m",
        "J48",
        "--edit",
        "MakeIndicator -N",
        "--test",
        "sample:iris",
    ]
    assert "would mean something else" in command(*words, fails=True)


def test_learners_that_do_not_fit_say_why():
    wine = pukeko.sample("wine")
    objections = pukeko.learners_for(-wine.X, wine.y.astype(str)).objection
    causes = {"SMOreg": "numbers", "Perceptron": "two classes", "OrdinalClassClassifier": "order"}
    causes |= {"NaiveBayesMultinomial": "negative", "NaiveBayesMultinomialText": "text"}
    assert all(cause in objections[name] for name, cause in causes.items())
    assert not objections[["J48", "Auto", "CostSensitiveClassifier"]].any()


def test_only_like_comparisons_are_joined():
    iris, wine = (
        pukeko.compare(["ZeroR", "OneR"], f"sample:{name}", runs=1) for name in ("iris", "wine")
    )
    both = pukeko.compare(["ZeroR", "OneR"], ["sample:iris", "sample:wine"], runs=1)
    assert str(iris.joined(wine)) == str(both)
    with pytest.raises(pukeko.OptionError, match="different names"):
        iris.joined(both)


def test_a_preview_keeps_the_group_of_each_row():
    X = pd.DataFrame({"size": np.arange(20.0)})
    data = pukeko.Dataset(X, ["a", "b"] * 10, groups=pd.Series(np.arange(20) // 4))
    shown = pukeko.preview(data, "Resample -Z 50")
    assert shown.groups.tolist() == (shown.X["size"] // 4).tolist()


def test_after_an_edit_the_target_stands_where_it_did(tmp_path):
    (path := tmp_path / "t.csv").write_text("y,a,b\np,1,5\nq,2,4\np,1,9\nq,2,2\n")
    edited = pukeko.edit(pukeko.read(path, "y"), "RemoveRange -R 1")
    assert pukeko.preview(edited, "Remove -R 2").feature_names == ["b"]


def test_and_its_classes_keep_the_order_that_costs_go_by():
    edited = pukeko.edit(pukeko.sample("iris"), "RemoveRange -R 1")
    costs = "[0 1 1; 1 0 1; 9 9 0]"
    result = pukeko.cross_validate(pukeko.from_weka("ZeroR"), edited.X, edited.y, cost=costs)
    assert (
        result.total_cost == (result.confusion.to_numpy() * [[0, 1, 1], [1, 0, 1], [9, 9, 0]]).sum()
    )
