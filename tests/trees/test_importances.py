"""`feature_importances_` and `coef_` line up with the columns that were given."""

import numpy as np
import pandas as pd
import pytest
from sklearn import ensemble
from sklearn.decomposition import PCA
from sklearn.feature_selection import RFE, SelectFromModel
from sklearn.tree import DecisionTreeClassifier
from support import LEARNERS, each, example, mixed_table, plane

import pukeko
from pukeko.functions.linear import FunctionLearner
from pukeko.meta import BaggingClassifier, FilteredClassifier

pytestmark = pytest.mark.filterwarnings("ignore::pukeko.PukekoWarning")


def untidy_table():
    """Only `sky` tells, and it stands behind columns that learners drop or widen."""
    X, _ = mixed_table(150, missing=0)
    X.insert(0, "note", [f"row number {i} of them" for i in range(150)])
    X.insert(1, "same", 1.0)
    X.insert(2, "hue", pd.Categorical(np.resize(list("abcd"), 150)))
    return X, X["sky"] == "sun"


@pytest.mark.parametrize(
    "scheme",
    [
        *["J48", "REPTree", "RandomTree -K 9", "DecisionStump", "RandomForest -I 5 -K 9"],
        *["Bagging", "AdaBoostM1", "LogitBoost", "MultiBoostAB", "Vote -B J48 -B REPTree"],
        *["AttributeSelectedClassifier", "ClassificationViaRegression -W M5P -- -R", "Decorate"],
        "RandomSubSpace -P 0.9",
        "CostSensitiveClassifier -cost-matrix {} -W J48",
        "FilteredClassifier -F NominalToBinary",
        'FilteredClassifier -F "Remove -R 2,3"',
        "FilteredClassifier -F StringToWordVector",
        'FilteredClassifier -F "MultiFilter -F \\"Discretize -D\\" -F NominalToBinary"',
    ],
)
def test_the_column_that_tells_gets_the_credit(scheme):
    X, y = untidy_table()
    shares = pd.Series(pukeko.from_weka(scheme).fit(X, y).feature_importances_, X.columns)
    assert shares.sum() == pytest.approx(1) and shares.idxmax() == "sky"
    assert shares["note"] == shares["same"] == 0


def test_words_and_products_are_credited_to_their_columns():
    X, y = untidy_table()
    X = X.drop(columns="sky").assign(note=X["note"] + np.where(y, " good", " bad"))
    words = pukeko.from_weka("FilteredClassifier -F StringToWordVector").fit(X, y)
    assert words.feature_importances_.tolist() == [1, 0, 0, 0, 0, 0]
    X, _ = plane(n_columns=3)
    products = pukeko.from_weka("FilteredClassifier -F PolynomialExpansion")
    assert products.fit(X, X[:, 0] * X[:, 2] > 0).feature_importances_.tolist() == [0.5, 0, 0.5]


def test_boosted_stumps_agree_with_scikit_learn():
    X, y = plane(n_columns=4)
    ours = pukeko.from_weka("AdditiveRegression -I 20 -S 0.5", "regression").fit(X, y)
    theirs = ensemble.GradientBoostingRegressor(n_estimators=20, learning_rate=0.5, max_depth=1)
    np.testing.assert_allclose(ours.feature_importances_, theirs.fit(X, y).feature_importances_)
    y = y > 3
    stump = DecisionTreeClassifier(max_depth=1, criterion="entropy")
    theirs = ensemble.AdaBoostClassifier(stump, n_estimators=10).fit(X, y)
    ours = pukeko.from_weka("AdaBoostM1").fit(X, y)
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_)


def test_foreign_members_count_by_column_and_not_by_indicator():
    X, y = untidy_table()
    model = BaggingClassifier(DecisionTreeClassifier()).fit(X, y)
    assert model.feature_importances_.tolist() == (X.columns == "sky").tolist()


def test_what_is_not_made_of_trees_has_none():
    X, y = plane()
    models = [pukeko.from_weka("Bagging -W Logistic"), pukeko.from_weka("Stacking -B J48")]
    for model in [*models, FilteredClassifier(filter=PCA())]:
        with pytest.raises(AttributeError, match="importance=True"):
            _ = model.fit(X, y > 3).feature_importances_


@each([kind for kind in LEARNERS if issubclass(kind, FunctionLearner) and hasattr(kind, "coef_")])
def test_every_column_has_a_term(kind):
    X, y = untidy_table()
    model = example(kind).fit(X, y if kind._role == "classifier" else y + X["size"])
    sources = [term.partition("=")[0] for term in model.terms_]
    assert list(dict.fromkeys(sources)) == list(X.columns)
    assert model.coef_.shape[-1] == len(model.terms_) and not model.coef_[..., 0].any()


@each([kind for kind in LEARNERS if issubclass(kind, FunctionLearner)])
def test_a_column_that_is_ignored_shifts_no_name(kind):
    X, y = untidy_table()
    X["size"], y = X["size"].abs(), y if kind._role == "classifier" else y + X["age"]
    with_text, without = (example(kind).fit(own, y) for own in (X, X.drop(columns="note")))
    assert with_text.describe() == without.describe()


@pytest.mark.parametrize("scheme", ["Logistic -R 1", "M5P"])
def test_selectors_are_not_misled_by_a_constant_column(scheme):
    X, _ = plane(n_columns=4)
    X[:, 0] = 1
    model = pukeko.from_weka(scheme, "regression" if scheme == "M5P" else "classification")
    y = X[:, 2] if scheme == "M5P" else X[:, 2] > 0
    for selector in (RFE(model, n_features_to_select=1), SelectFromModel(model)):
        assert selector.fit(X, y).get_support().tolist() == [False, False, True, False]


def test_a_selector_fails_on_labels_and_works_on_their_indicators():
    X, y = untidy_table()
    X, selector = X[["same", "size", "age", "sky"]], SelectFromModel(pukeko.from_weka("Logistic"))
    with pytest.raises((IndexError, ValueError)):
        selector.fit(X, y).transform(X)
    indicators = pukeko.filters.NominalToBinary().fit_transform(X)
    assert "sky=sun" in selector.fit(indicators, y).get_feature_names_out()
