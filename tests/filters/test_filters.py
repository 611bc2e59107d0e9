import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import SelectKBest
from support import FILTERS, blobs, each, example, mixed_table

import pukeko
from pukeko import filters
from pukeko.filters.columns._cuts import _pays
from pukeko.functions import SMO
from pukeko.meta import FilteredClassifier

TEXTS = pd.DataFrame(
    {"text": ["wheat and corn fell", "corn rose, corn fell", "oil rose again", "oil and gas"] * 3}
)
TOPICS = ["farm", "farm", "fuel", "fuel"] * 3


@each([kind for kind in FILTERS if hasattr(kind(), "transform")])
def test_later_rows_all_pass_and_have_the_stated_names(kind):
    X, score = mixed_table()
    fitted = example(kind).fit(X, score > 0)
    output, names = fitted.transform(X.tail(7)), fitted.get_feature_names_out().tolist()
    if sparse.issparse(output):
        assert (output.shape[0], output.feature_names) == (7, names)
    else:
        assert output.index.equals(X.tail(7).index) and output.columns.tolist() == names
    assert type(pukeko.from_weka(pukeko.to_weka(fitted))) is kind


def test_word_counts_match_scikit_learn():
    ours, peer = filters.StringToWordVector(counts=True).fit(TEXTS), CountVectorizer()
    assert_allclose(ours.transform(TEXTS).toarray(), peer.fit_transform(TEXTS["text"]).toarray())
    assert ours.vocabulary_ == peer.get_feature_names_out().tolist()


def test_words_reach_smo_sparse_and_new_text_is_read():
    model = FilteredClassifier(SMO(), filter=filters.StringToWordVector()).fit(TEXTS, TOPICS)
    assert sparse.issparse(model.estimator_.support_vectors_)
    assert model.predict(pd.DataFrame({"text": ["new corn", "more oil"]})).tolist() == TOPICS[1:3]


def test_a_foreign_transformer_is_a_filter():
    X, y = blobs()
    model = FilteredClassifier(SMO(), filter=SelectKBest(k=2)).fit(X, y)
    assert_allclose(model.estimator_.coef_, SMO().fit(model.filter_.transform(X), y).coef_)


def test_equal_frequency_shares_out_the_rows():
    X = np.random.default_rng(0).exponential(size=(100, 1))
    bins = filters.Discretize(n_bins=4, strategy="frequency").fit_transform(X)
    assert np.bincount(bins[:, 0].astype(int)).tolist() == [25] * 4


@pytest.mark.parametrize(
    "scheme", ["ClassBalancer", "SpreadSubsample -M 1", "supervised.instance.Resample -B 1"]
)
def test_row_filters_even_out_the_classes(scheme):
    _, y, weights = pukeko.from_weka(scheme).fit_apply(np.zeros((40, 1)), [0] * 30 + [1] * 10)
    assert weights[y == 0].sum() == pytest.approx(weights[y == 1].sum())


@pytest.mark.parametrize(("copies", "names"), [(1, {"no", "some", "savings"}), (5, {"account"})])
def test_a_few_labels_that_recur_are_not_cut_into_words(copies, names):
    X = pd.DataFrame({"account": pd.Categorical(["no savings", "some savings"] * copies)})
    assert set(pukeko.filters.StringToWordVector().fit(X).get_feature_names_out()) == names


@pytest.mark.parametrize(("left_over", "pays"), [(0.0, True), (0.1 + 0.2 - 0.1 - 0.2, False)])
def test_what_subtraction_leaves_of_a_class_costs_a_cut_as_in_weka(left_over, pays):
    # The cut saves 8 bits. It costs 5.3 + log₂ 25 − 3 · 1.5, and 1 for each class on the right.
    tally = np.array([[4.0, 0, 0], [left_over, 2, 2]])
    assert _pays(tally, 1.5, 0.5, 5.3) == pays


WEATHER = pd.DataFrame(
    {
        "id": [1.0, 2.0, 3.0, 4.0],
        "sky": pd.Categorical(["sun", "fog", None, "sun"], ["sun", "fog", "Hail"]),
        "wind": [0.0, 2.5, -1.0, np.nan],
    }
)


@pytest.mark.parametrize(
    ("scheme", "name", "cells"),
    [
        ("NumericToBinary -R 3", "wind_binarized", ["0", "1", "1", None]),
        ("MakeIndicator -C 2 -V 2,3", "sky", [0, 1, None, 0]),
        ("OrdinalToNumeric", "sky", [0, 1, None, 0]),
        ("MergeTwoValues -C 2", "sky", ["sun_Hail", "fog", None, "sun_Hail"]),
        ("RenameNominalValues -R sky -N FOG:sun -I", "sky", ["sun", "sun", None, "sun"]),
        ("ReplaceMissingWithUserConstant -R 9 -N dark", "sky", ["sun", "fog", "dark", "sun"]),
        ("NumericCleaner -min 0 -min-default NaN -decimals 0", "wind", [0, 3, None, None]),
        ("NumericTransform -R last -M sqrt", "wind", [0, 2.5**0.5, None, None]),
        ("Copy -R 3", "Copy of wind", [0, 2.5, -1, None]),
        ("Reorder -R 3,1,3", "wind_2", [0, 2.5, -1, None]),
        ("RenameAttribute -find (.)i -replace $1a -R 3", "wand", [0, 2.5, -1, None]),
    ],
)
def test_a_column_after_a_filter(scheme, name, cells):
    column = pukeko.from_weka(scheme).fit_transform(WEATHER)[name].astype(object)
    assert column.where(column.notna(), None).tolist() == cells


def test_a_filter_that_changes_the_classes_is_refused_inside_a_learner():
    model = pukeko.from_weka('FilteredClassifier -F "SwapValues -C last" -W ZeroR')
    with pytest.raises(pukeko.OptionError, match="changes the classes"):
        model.fit(WEATHER, pd.Categorical(list("abab"), ordered=True))


def test_missing_values_count_as_the_highest_in_the_quartiles():
    X = np.array([[1, 2, 3, 4, 5, 6, np.nan]]).T
    assert filters.InterquartileRange().fit(X).quartiles_.tolist() == [[2, 4, 6]]
