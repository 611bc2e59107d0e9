"""Each evaluator against a plain or an independent computation. tests/cli has Weka's reports."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse, stats
from sklearn.metrics import normalized_mutual_info_score
from support import EVALUATORS, blobs, each, mixed_table, outputs, selector_for

import pukeko
from pukeko.meta import AttributeSelectedClassifier
from pukeko.selection import (
    AttributeSelection,
    ChiSquaredAttributeEval,
    ClassifierAttributeEval,
    ClassifierSubsetEval,
    CorrelationAttributeEval,
    InfoGainAttributeEval,
    OneRAttributeEval,
    PrincipalComponentsEval,
    Ranker,
    ReliefFAttributeEval,
    SymmetricalUncertAttributeEval,
    _near_rows,
)
from pukeko.selection._correlations import Pearsons
from pukeko.simple import NaiveBayes, OneR, ZeroRRegressor


def with_classes(n_rows=90, missing=0.05, seed=0):
    X, score = mixed_table(n_rows, seed, missing)
    return X, pd.qcut(score, [0, 0.2, 0.5, 1], ["low", "mid", "high"])


def scores(evaluator, X, y):
    """In the order of the columns."""
    found = AttributeSelection(evaluator).fit(X, y)
    return found.scores_.to_numpy()[found.get_support(indices=True).argsort()]


def differences(column):
    """ReliefF's, between all pairs of rows."""
    if column.dtype == "category":
        codes = column.cat.codes.to_numpy()
        unknown = (codes[:, None] < 0) | (codes < 0)
        return np.where(unknown, 1 - 1 / len(column.cat.categories), codes[:, None] != codes)
    x = ((column - column.min()) / (column.max() - column.min())).to_numpy()
    farthest = np.maximum(x, 1 - x)
    if_unknown = np.nan_to_num(np.fmax.outer(farthest, farthest), nan=1)
    gaps = np.abs(x[:, None] - x)
    return np.where(np.isnan(gaps), if_unknown, gaps)


def near_rows(X, among, k, sigma):
    """Each row's influence on each probe, and the differences in each column."""
    gaps = np.array([differences(X[name]) for name in X])
    distances = np.where(among & ~np.eye(len(X), dtype=bool), gaps.sum(axis=0), np.inf)
    ranks = distances.argsort(axis=1).argsort(axis=1)
    influences = ((ranks < k) & np.isfinite(distances)) * np.exp(-((ranks / sigma) ** 2))
    return influences / influences.sum(axis=1, keepdims=True), gaps


def untied(X):
    """With a column that no two rows share, and that makes their distances differ too."""
    return X.assign(
        **{name: np.random.default_rng(len(name)).random(len(X)) for name in ("u", "vv")}
    )


@pytest.mark.parametrize(("k", "sigma"), [(5, None), (6, 3), (40, None)])
def test_relief_for_classes(k, sigma, monkeypatch):
    monkeypatch.setattr(_near_rows, "_CELLS_PER_JOB", 3000)  # many batches
    X, y = with_classes(300 if k == 5 else 90)
    X, shares, expected = untied(X), y.value_counts(normalize=True), 0
    for label in shares.index:
        influences, gaps = near_rows(X, (y == label).to_numpy(), k, sigma or np.inf)
        factors = np.where(y == label, -1, shares[label] / (1 - shares[y].to_numpy()))
        expected += (gaps * influences).sum(axis=2) @ factors / len(X)
    assert_allclose(scores(ReliefFAttributeEval(n_neighbours=k, sigma=sigma), X, y), expected)


@pytest.mark.parametrize("by_rank", [False, True])
def test_relief_for_numbers(by_rank):
    X, y = mixed_table(80)
    X = untied(X)
    influences, gaps = near_rows(X, True, 10, 2 if by_rank else np.inf)
    differs = influences * differences(y)
    agrees = influences - differs
    expected = (gaps * (differs / differs.sum() - agrees / agrees.sum())).sum(axis=(1, 2))
    assert_allclose(scores(ReliefFAttributeEval(by_rank=by_rank), X, y), expected)


def test_relief_finds_columns_that_matter_only_together():
    X = np.random.default_rng(0).integers(0, 2, (200, 6)).astype(float)
    y = X[:, 1] != X[:, 4]
    for given in X, sparse.csr_array(X):
        chosen = AttributeSelection(ReliefFAttributeEval(n_probes=50), Ranker(n_columns=2))
        assert set(chosen.fit(given, y).get_support(indices=True)) == {1, 4}


def test_relief_takes_a_date_as_a_number():
    X, y = with_classes(missing=0)
    dated = X.assign(age=pd.to_datetime(X["age"], unit="D"))
    assert_allclose(*(scores(ReliefFAttributeEval(), untied(own), y) for own in (dated, X)))


def test_correlation():
    X, score = mixed_table(missing=0)
    X["size"] *= -1

    def strength(labels, numbers):
        indicators = pd.get_dummies(labels, dtype=float)
        return indicators.mean() @ indicators.corrwith(numbers).abs()

    of_numbers = [X[name].corr(score) for name in ("size", "age")]
    of_labels = [strength(X[name], score) for name in ("sky", "windy")]
    assert of_numbers[0] < 0
    assert_allclose(scores(CorrelationAttributeEval(), X, score), of_numbers + of_labels)

    y = with_classes(len(X), missing=0)[1]
    sky = pd.get_dummies(X["sky"], dtype=float)
    both = sum(sky[label].mean() * strength(y, sky[label]) for label in sky)
    found = scores(CorrelationAttributeEval(), X[["size", "sky"]].assign(same=1.0), y)
    assert_allclose(found, [strength(y, X["size"]), both, 0])


def test_the_scores_of_tables_of_counts():
    X, y = with_classes(missing=0)
    X = X[["sky", "windy"]]
    chi = [stats.chi2_contingency(pd.crosstab(X[n], y), correction=False).statistic for n in X]
    assert_allclose(scores(ChiSquaredAttributeEval(), X, y), chi)
    shared = [normalized_mutual_info_score(X[name], y) for name in X]
    assert_allclose(scores(SymmetricalUncertAttributeEval(), X, y), shared)


@pytest.mark.filterwarnings("ignore::pukeko.FindingWarning")
def test_a_learners_score_is_its_cross_validation():
    X, y = with_classes()

    def accuracies(model, subsets):
        return np.array([pukeko.cross_validate(model, X[n], y, folds=5).accuracy for n in subsets])

    alone, without = [[name] for name in X], [X.columns.drop(name) for name in X]
    assert_allclose(scores(OneRAttributeEval(cv=5), X, y), 100 * accuracies(OneR(), alone))
    once = ClassifierAttributeEval(NaiveBayes(), threshold=-1)
    gains = accuracies(NaiveBayes(), alone) - (y == "high").mean()
    assert_allclose(scores(once, X, y), gains, atol=1e-12)
    losses = accuracies(NaiveBayes(), [X.columns]) - accuracies(NaiveBayes(), without)
    assert_allclose(scores(once.set_params(leave_out=True), X, y), losses, atol=1e-12)


def test_a_subset_is_tested_on_the_file(tmp_path):
    (X, y), test = with_classes(), with_classes(seed=1)
    pukeko.write(pukeko.Dataset(*test), path := tmp_path / "test.csv")
    judge = ClassifierSubsetEval(NaiveBayes(), test_file=str(path))
    for ignore_file, (test_X, test_y) in (False, test), (True, (X, y)):
        found = AttributeSelection(judge.set_params(ignore_file=ignore_file)).fit(X, y)
        model = NaiveBayes().fit(found.transform(X), y)
        assert found.merit_ == pytest.approx(model.score(found.transform(test_X), test_y))
    with pytest.raises(pukeko.OptionError, match="is not a file"):
        AttributeSelection(ClassifierSubsetEval(test_file="nowhere.arff")).fit(X, y)


def test_a_split_keeps_groups_together():
    """Each group has one class, which only its name tells."""
    groups = np.arange(200) % 20
    X, y = pd.DataFrame({"name": pd.Categorical(groups)}), groups % 2
    model = AttributeSelectedClassifier(
        evaluator=ClassifierSubsetEval(OneR(), split=True, percentage=50)
    )
    assert model.fit(X, y).selector_.merit_ > 0.9
    assert model.fit(X, y, groups=groups).selector_.merit_ < 0.7


def test_components_take_the_place_of_the_columns():
    X, y = with_classes()
    selector = AttributeSelection(PrincipalComponentsEval(), Ranker(n_columns=2))
    expected = pukeko.filters.PrincipalComponents(n_components=2).fit_transform(X)
    pd.testing.assert_frame_equal(selector.fit_transform(X), expected)
    with pytest.raises(pukeko.OptionError, match="makes new columns"):
        selector.get_support()
    model = pukeko.from_weka("AttributeSelectedClassifier -E PrincipalComponents").fit(X, y)
    assert len(model.feature_importances_) == 4
    assert model.feature_importances_.sum() == pytest.approx(1)


@each(EVALUATORS)
def test_a_model_with_it_is_the_same_after_loading(kind, tmp_path):
    X, y = with_classes(60)
    model = AttributeSelectedClassifier(evaluator=selector_for(kind).evaluator).fit(X, y)
    pukeko.save(model, tmp_path / "model.pukeko")
    again = pukeko.load(tmp_path / "model.pukeko")
    assert_array_equal(outputs(again, X), outputs(model, X))
    assert again.describe() == model.describe()


def test_a_subsets_merit_is_described_once_and_by_name():
    iris = pukeko.sample("iris")
    assert AttributeSelection().fit(iris.X, iris.y).describe().splitlines()[1:] == [
        "Merit of the subset: 0.8874",
        "",
        "petal length (cm)",
        "petal width (cm)",
    ]


def test_the_default_search_suits_the_evaluator():
    selector = AttributeSelection(InfoGainAttributeEval())
    assert pukeko.to_weka(selector).endswith("-S weka.attributeSelection.Ranker")
    assert selector.set_params(search__n_columns=2).fit(*blobs()).get_support().sum() == 2


EXPLORERS = [
    "CfsSubsetEval -P 1 -E 1",
    "ClassifierAttributeEval -execution-slots 1 -B weka.classifiers.rules.ZeroR -F 5 -T 0.01 -R 1"
    " -E DEFAULT --",
    "ClassifierSubsetEval -B weka.classifiers.rules.ZeroR -T"
    ' -H "Click to set hold out or test instances" -E DEFAULT',
    "OneRAttributeEval -S 1 -F 10 -B 6",
    "PrincipalComponents -R 0.95 -A 5",
    "ReliefFAttributeEval -M -1 -D 1 -K 10",
    "WrapperSubsetEval -B weka.classifiers.rules.ZeroR -F 5 -T 0.01 -R 1 -E DEFAULT --",
]
RANKER = "Ranker -T -1.7976931348623157E308 -N -1"
SUBSETS = ["BestFirst -D 1 -N 5", "GreedyStepwise -T -1.7976931348623157E308 -N -1 -num-slots 1"]


@pytest.mark.parametrize("evaluator", EXPLORERS, ids=lambda text: text.split()[0])
@pytest.mark.parametrize("numeric", [False, True])
def test_the_explorers_default_strings_mean_the_defaults(evaluator, numeric):
    X, y = mixed_table(40) if numeric and "OneR" not in evaluator else with_classes(40)
    for search in SUBSETS if "Subset" in evaluator else [RANKER]:
        pasted = {"evaluator": evaluator, "search": search}
        full = {key: f"weka.attributeSelection.{text}" for key, text in pasted.items()}
        bare = {key: text.split()[0] for key, text in pasted.items()}
        pd.testing.assert_frame_equal(
            *(pukeko.select(X, y, folds=0, **o).figures for o in (full, bare))
        )


def test_correlations_of_labels_are_those_of_their_indicators():
    random = np.random.default_rng(0)
    a, b = random.integers(0, 4, (2, 60))
    X = pd.DataFrame({"a": pd.Categorical(a), "b": pd.Categorical(b), "x": a + random.random(60)})
    y = b + random.random(60)
    found = Pearsons(ZeroRRegressor()._encode_examples(X, y, None), missing_as_value=False)

    def rho(first, second):
        return abs(np.corrcoef(first, second)[0, 1])

    pairs = [(a == k, b == m) for k in range(4) for m in range(4)]
    with_b = sum((p & q).mean() * rho(p, q) for p, q in pairs)
    with_x, with_y = (sum((a == k).mean() * rho(a == k, z) for k in range(4)) for z in (X["x"], y))
    assert found.with_column(0)[1:] == pytest.approx([with_b, with_x])
    assert found.with_column(2)[0] == pytest.approx(with_x)
    assert found.with_target[[0, 2]] == pytest.approx([with_y, rho(X["x"], y)])
