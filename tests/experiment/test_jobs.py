import numpy as np
import pytest

import pukeko
from pukeko.evaluation.methods import CrossValidation, OnTestSet, OnTrainingSet, Rows, Split
from pukeko.experiment.jobs import Job, Training, run
from pukeko.simple import NaiveBayes, ZeroRClassifier
from pukeko.trees import J48

IRIS = pukeko.sample("iris")
EVEN, ODD = (Rows(IRIS.X[start::2], IRIS.y[start::2]) for start in (0, 1))


@pytest.fixture
def fits(monkeypatch):
    """The number of rows in each fit of ZeroR."""
    sizes, fit = [], ZeroRClassifier._fit

    def counted(self, table):
        sizes.append(len(table))
        fit(self, table)

    monkeypatch.setattr(ZeroRClassifier, "_fit", counted)
    return sizes


def test_each_method_tests_its_own_rows():
    methods = [OnTrainingSet(), OnTestSet(ODD), Split(80), CrossValidation(3)]
    trials = list(run(Job(J48(), IRIS, methods)).trials)
    assert [trial.method for trial in trials] == methods
    assert [trial.result.total for trial in trials] == [150, 75, 30, 150]
    assert [len(trial.folds) for trial in trials] == [1, 1, 1, 3]


def test_all_rows_train_once_and_only_if_that_is_needed(fits):
    outcome = run(Job(ZeroRClassifier(), IRIS, [CrossValidation(3)]))
    assert outcome.model is None and len(list(outcome.trials)) == 1 and fits == [100, 100, 100]
    fits.clear()
    job = Job(ZeroRClassifier(), IRIS, [OnTrainingSet(), OnTestSet(ODD)], wants_model=True)
    assert len(list(run(job).trials)) == 2 and fits == [150]


def test_the_model_is_a_copy_and_is_ready_before_any_fold(fits):
    job = Job(ZeroRClassifier(), IRIS, wants_model=True)
    assert run(job).model.__sklearn_is_fitted__() and fits == [150]
    assert not job.model.__sklearn_is_fitted__()


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"methods": [CrossValidation(151)]}, "cannot be cut"),
        ({"methods": [OnTestSet(Rows(IRIS.X[:0], IRIS.y[:0]))]}, "no rows"),
        ({"cost": "[0 1; 1 0]"}, "3 classes"),
        ({"training": Training.ROW_BY_ROW}, "cannot learn row by row"),
    ],
)
def test_a_fault_is_found_before_any_training(fits, parts, message):
    with pytest.raises(pukeko.PukekoError, match=message):
        run(Job(ZeroRClassifier(), IRIS, wants_model=True, **parts))
    assert not fits


def test_a_fitted_model_is_tested_as_it_is():
    model = J48().fit(EVEN.X, EVEN.y)
    (trial,) = run(Job(model, None, [OnTestSet(ODD)])).trials
    assert trial.result.predictions.tolist() == model.predict(ODD.X).tolist()
    with pytest.raises(pukeko.OptionError, match="only be tested on a test set"):
        run(Job(model, None))


def test_resumed_training_is_a_partial_fit():
    model, twin = (NaiveBayes().fit(EVEN.X, EVEN.y) for _ in range(2))
    before = model.predict_proba(IRIS.X)
    after = run(Job(model, ODD, [], wants_model=True, training=Training.RESUMED)).model
    expected = twin.partial_fit(ODD.X, ODD.y).predict_proba(IRIS.X)
    assert np.array_equal(after.predict_proba(IRIS.X), expected)
    assert not np.allclose(before, expected)
