import numpy as np
import pandas as pd
import pytest
from imblearn import over_sampling, under_sampling
from imblearn.pipeline import make_pipeline
from numpy.testing import assert_allclose, assert_array_equal
from support import FILTERS, blobs, each, example, mixed_table, table_for

import pukeko
from pukeko import filters
from pukeko.bayes import NaiveBayesUpdateable
from pukeko.functions import Logistic
from pukeko.meta import FilteredClassifier
from pukeko.trees import J48

SAMPLERS = [kind for kind in FILTERS if hasattr(kind, "fit_resample")]


@each(SAMPLERS)
def test_every_row_gets_a_prediction(kind):
    X, y = table_for(J48)
    assert len(FilteredClassifier(J48(), filter=example(kind)).fit(X, y).predict(X)) == len(X)


def test_smote_gives_wekas_rows():
    iris = pukeko.sample("iris")
    X, y = filters.SMOTE().fit_resample(iris.X, iris.y)
    assert y.value_counts().tolist() == [100, 50, 50]
    assert_allclose(
        X[150:152], [[5.1, 3.5, 1.4, 0.265887], [4.9, 3.09637, 1.493987, 0.105281]], atol=1e-6
    )


def test_smote_stays_between_the_rows_of_the_rare_class():
    X, y = blobs(90)
    y = (y == 0) & (np.arange(90) < 30)
    new_X, new_y = filters.SMOTE(percentage=250).fit_resample(X, y)
    assert_array_equal(new_X[:90], X)
    assert new_y[90:].tolist() == [True] * 37
    assert (new_X[90:] >= X[y].min(axis=0)).all() and (new_X[90:] <= X[y].max(axis=0)).all()


def test_the_folds_part_the_rows():
    rows = np.arange(23.0)[:, None]
    parts = [
        pukeko.from_weka(f"RemoveFolds -N 3 -S 5 -F {fold}").fit_resample(rows)[0] for fold in "123"
    ]
    assert_array_equal(np.sort(np.concatenate(parts), axis=0), rows)


def test_a_sampler_works_in_a_pipeline_of_imbalanced_learn():
    X, y = blobs()
    piped = make_pipeline(filters.SMOTE(), Logistic()).fit(X, y)
    by_hand = Logistic().fit(*filters.SMOTE().fit_resample(X, y))
    assert_allclose(piped.predict_proba(X), by_hand.predict_proba(X))


@pytest.mark.filterwarnings("ignore::pukeko.PukekoWarning")
@pytest.mark.parametrize(
    "sampler",
    [
        over_sampling.SMOTE(),
        over_sampling.SMOTENC(categorical_features="auto"),
        over_sampling.RandomOverSampler(),
        under_sampling.RandomUnderSampler(),
    ],
    ids=lambda sampler: type(sampler).__name__,
)
def test_a_sampler_of_imbalanced_learn_is_a_filter(sampler, tmp_path):
    X, score = mixed_table(missing=0)
    y = pd.Series(np.where(score > 2, "rare", "usual"))
    constant = FilteredClassifier(pukeko.from_weka("ZeroR"), filter=sampler).fit(X, y)
    assert_allclose(constant.predict_proba(X), np.full((len(X), 2), 0.5))

    model = FilteredClassifier(NaiveBayesUpdateable(), filter=sampler).fit(X, y)
    assert model.score(X, y) > 0.75
    pukeko.save(model, path := tmp_path / "model.pukeko")
    with pytest.raises(pukeko.FileError, match="imblearn"):
        pukeko.load(path)
