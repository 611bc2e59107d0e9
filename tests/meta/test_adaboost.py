import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier
from support import blobs

import pukeko
from pukeko.core.learner import UNCLASSIFIED
from pukeko.meta import AdaBoostM1
from pukeko.trees import DecisionStumpClassifier


def test_two_classes_match_samme():
    X, y = blobs(300)
    stump = DecisionTreeClassifier(criterion="entropy", max_depth=1)
    peer = AdaBoostClassifier(stump, n_estimators=25).fit(X, y)
    for member in (None, stump):
        ours = AdaBoostM1(member, n_estimators=25).fit(X, y)
        np.testing.assert_allclose(ours.estimator_weights_, peer.estimator_weights_)
        assert (ours.predict(X) == peer.predict(X)).all()


def test_stages_and_margins_agree_with_predict():
    X, y = blobs()
    model = AdaBoostM1(n_estimators=15, resample=True).fit(X, y)
    stages = list(model.staged_predict(X))
    assert len(stages) == len(model.estimators_) and (stages[-1] == model.predict(X)).all()
    assert ((model.margins(X, y) > 0) == (stages[-1] == y)).all()


def test_stopping_at_once_says_what_to_try():
    with pytest.warns(pukeko.FitWarning, match="stopped at once.*stronger base learner"):
        AdaBoostM1().fit(*blobs(n_classes=8))


def test_redrawing_outlasts_a_bad_member():
    X, y = blobs(60, spread=3)
    plain, patient = (
        AdaBoostM1(n_estimators=100, resample=True, redraw=redraw).fit(X, y)
        for redraw in (False, True)
    )
    assert len(plain.estimators_) < len(patient.estimators_)


def test_an_unclassified_row_is_no_error_but_gains_weight_and_votes_for_the_first_class():
    class Silent(DecisionStumpClassifier):
        """Says "b" below 4, and nothing from there on."""

        def _classify(self, table):
            return np.where(table.columns[0] < 4, 1, UNCLASSIFIED)

    X, y = [[0], [1], [2], [3], [4]], list("abbbb")
    model = AdaBoostM1(Silent(), n_estimators=2).fit(X, y)
    # At odds of 4, the first row and the last come to weigh 4 each, of 11.
    np.testing.assert_allclose(model.estimator_errors_, [1 / 5, 4 / 11])
    assert model.predict(X).tolist() == list("bbbba")
