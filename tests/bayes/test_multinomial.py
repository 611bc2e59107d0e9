import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.naive_bayes import MultinomialNB

import pukeko
from pukeko.bayes import NaiveBayesMultinomial, NaiveBayesMultinomialText
from pukeko.filters import StringToWordVector
from pukeko.meta import FilteredClassifier


@pytest.fixture(scope="module")
def texts():
    random = np.random.default_rng(0)
    y = random.integers(0, 3, 90)
    words = [random.poisson(4 + 2 * k, random.integers(1, 9)) for k in y]
    return pd.DataFrame({"text": [" ".join(f"w{n}" for n in row) for row in words]}), y


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_it_is_scikit_learns_model_with_a_smoothed_prior(form):
    random = np.random.default_rng(0)
    X, y, weights = random.poisson(1, (60, 8)), random.integers(0, 3, 60), random.random(60)
    prior = (np.bincount(y, weights) + 1) / (weights.sum() + 3)
    expected = MultinomialNB(class_prior=prior).fit(X, y, weights).predict_proba(X)
    assert_allclose(NaiveBayesMultinomial().fit(form(X), y, weights).predict_proba(X), expected)


def test_a_negative_count_is_refused_by_its_column():
    with pytest.raises(pukeko.DataError, match=r"'debt'.*Normalize"):
        NaiveBayesMultinomial().fit(pd.DataFrame({"age": [1, 2], "debt": [0, -1]}), ["a", "b"])


def test_without_pruning_the_text_form_is_the_filter_and_the_learner(texts):
    filtered = FilteredClassifier(NaiveBayesMultinomial(), filter=StringToWordVector(counts=True))
    direct = NaiveBayesMultinomialText(counts=True, min_count=1).fit(*texts)
    assert_allclose(direct.predict_proba(texts[0]), filtered.fit(*texts).predict_proba(texts[0]))


def test_each_class_prunes_its_own_dictionary():
    X = [["go go"], ["go"], ["stay rare"], ["stay"], ["stay"]]
    model = NaiveBayesMultinomialText().fit(X, list("aabbb"))
    assert model.vocabulary_ == ["go", "stay"]
    # The first class keeps go 3, and the second stay 4. The priors are 3 and 4.
    odds = (3 * 3 / 3) / (4 * 1 / 4)
    assert model.predict_proba([["go, rare"]])[0, 0] == pytest.approx(odds / (1 + odds))


@pytest.mark.parametrize("prune_every", [0, 20])
def test_a_stream_of_texts_gives_the_batchs_model(texts, prune_every):
    X, y = texts
    whole, streamed = (NaiveBayesMultinomialText(prune_every=prune_every) for _ in range(2))
    for rows in np.array_split(np.arange(90), 7):
        streamed.partial_fit(X.iloc[rows], y[rows], classes=[0, 1, 2])
    assert_allclose(streamed.predict_proba(X), whole.fit(X, y).predict_proba(X))


def test_a_table_without_text_is_pointed_out():
    with pytest.warns(pukeko.DataWarning, match="reads only text"):
        NaiveBayesMultinomialText().fit([[1], [2]], ["a", "b"])


def test_wekas_command_line_rounds_a_streams_numbers(command):
    def precisions(*flags):
        printed = command("weka", "NaiveBayesUpdateable", "-t", "sample:iris", "-no-cv", *flags)
        return {line.split()[1] for line in printed.splitlines() if line.startswith("  precision")}

    assert precisions() == {"0.01"} and "0.01" not in precisions("-force-batch-training")
