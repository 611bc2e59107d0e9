import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy

import pukeko
from pukeko.simple import NaiveBayes
from pukeko.trees import HoeffdingTree
from pukeko.trees._hoeffding.replay import foretold_weight

IRIS = pukeko.sample("iris")


def untidy(n, seed=0):
    random = np.random.default_rng(seed)
    y = random.integers(0, 3, n)
    X = pd.DataFrame(random.normal(size=(n, 3)) + y[:, None]) * [1, 0.004, 1e4]
    X.columns = ["plain", "fine", "wide"]
    X["rare"] = (random.random(n) < 0.05) * random.exponential(3, n)
    X["kind"] = pd.Categorical((y + random.integers(0, 3, n)) % 4)
    return X.mask(random.random(X.shape) < 0.05), pd.Categorical(y), random.uniform(0.5, 2, n)


def test_it_prints_wekas_tree_for_iris():
    # Ties go by the hashes of the names.
    X = IRIS.X.set_axis(["sepallength", "sepalwidth", "petallength", "petalwidth"], axis=1)
    y = "Iris-" + IRIS.y.astype(str).str.removeprefix("Iris-")
    assert HoeffdingTree(grace=50, tie=0.7).fit(X, y).describe().splitlines() == [
        "",
        "petallength <= 2.118: Iris-setosa (50.000) NB1 NB adaptive1",
        "petallength > 2.118: ",
        "|   petallength <= 4.718: Iris-virginica (25.000) NB2 NB adaptive2",
        "|   petallength > 4.718: Iris-virginica (25.000) NB3 NB adaptive3",
    ]


@pytest.mark.parametrize("flags", ["-L 0", "-L 1 -S 0", "-L 2"])
def test_batches_give_the_tree_of_one_fit_also_across_a_file(flags, tmp_path):
    X, y, weights = untidy(600)
    whole, parts = (pukeko.from_weka(f"HoeffdingTree -G 40 -H 0.6 {flags}") for _ in range(2))
    whole.fit(X, y, weights)
    for start in range(0, 600, 37):
        rows = slice(start, start + 37)
        parts.partial_fit(X[rows], y[rows], sample_weight=weights[rows])
        if start == 296:
            pukeko.save(parts, tmp_path / "tree.pukeko")
            parts = pukeko.load(tmp_path / "tree.pukeko")
    assert whole.n_leaves_ > 3
    assert parts.describe() == whole.describe()
    np.testing.assert_allclose(parts.predict_proba(X), whole.predict_proba(X), atol=1e-9)


@pytest.mark.parametrize("seed", range(3))
def test_the_bounds_foretell_as_naive_bayes_does_row_by_row(seed):
    table = NaiveBayes()._encode_examples(*untidy(120, seed))
    bayes = NaiveBayes()._train(table.take(np.arange(0)))
    fast, plain = foretold_weight(bayes, table), 0.0
    for i in range(len(table)):
        row = table.take(np.array([i]))
        plain += row.weights[0] * (bayes._classify(row)[0] == row.y[0])
        bayes._update(row)
    assert fast == pytest.approx(plain)


def two_columns(n):
    """Both tell the class, but the second errs on every fifth row."""
    y = np.arange(n) % 2
    X = pd.DataFrame({"sure": y, "unsure": y ^ (np.arange(n) % 5 == 4)})
    return X.astype("category"), y


def plain_first_split(X, y, grace, risk, tie):
    """With two classes, whose counters start at 1, the weight after n rows is n + 2."""
    for n in range(grace - 1, len(y), grace + 1):
        left = []
        for name in X:
            cells = np.histogram2d(X[name][:n].astype(int), y[:n], 2)[0]
            cells += cells > 0
            left.append(cells.sum(axis=1) @ entropy(cells, base=2, axis=1) / cells.sum())
        bound = np.sqrt(np.log(1 / risk) / (2 * (n + 2)))
        if abs(left[0] - left[1]) > bound or bound < tie:
            return n
    raise AssertionError


@pytest.mark.parametrize(
    ("grace", "risk", "tie"),
    [(4, 1e-7, 0), (4, 0.1, 0), (4, 1e-30, 0), (4, 1e-30, 1.5), (50, 0.1, 0)],
)
def test_a_leaf_splits_as_soon_as_the_bound_allows(grace, risk, tie):
    X, y = two_columns(120)
    n, tree = (
        plain_first_split(X, y, grace, risk, tie),
        HoeffdingTree(grace=grace, risk=risk, tie=tie),
    )
    assert tree.fit(X[: n - 1], y[: n - 1]).n_nodes_ == 1
    assert tree.fit(X[:n], y[:n]).feature_importances_.tolist() == [1, 0]


def test_two_branches_need_their_share():
    assert HoeffdingTree(grace=10, min_share=0.7).fit(*two_columns(120)).n_nodes_ == 1


def test_leaves_answer_by_counts_or_by_bayes():
    X, y = pd.DataFrame({"sky": list("ssrr")}), ["go", "go", "go", "stay"]

    def go(**options):
        return HoeffdingTree(**options).fit(X, y).predict_proba(X[:1])[0, 0]

    assert go(leaves="counts") == go(leaves="bayes", bayes_after=6) == pytest.approx(4 / 6)
    assert go(leaves="bayes") == go(leaves="bayes", bayes_after=5) == pytest.approx(18 / 23)


def test_a_row_without_the_tested_value_gets_the_counts_of_the_test():
    X, y = two_columns(150)
    tree = HoeffdingTree(grace=100, print_leaves=True).fit(X, y)
    query = X[:1].assign(sure=np.nan)
    assert tree.predict_proba(query)[0].tolist() == pytest.approx([51 / 101, 50 / 101])
    assert tree.describe().count("Naive Bayes Classifier") == 2
