"""Every meta learner, over members that are not pukeko's."""

import numpy as np
import pytest
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from support import META_LEARNERS, each, example, mixed_table, table_for, with_member

import pukeko
from pukeko.functions import SMOreg
from pukeko.meta import AdaBoostM1, BaggingClassifier, LogitBoost
from pukeko.meta._ensemble.base import Ensemble

pytestmark = pytest.mark.filterwarnings("ignore::pukeko.FitWarning")


def tree(role):
    return (DecisionTreeClassifier if role == "classifier" else DecisionTreeRegressor)(max_depth=3)


def by_name(role):
    steps = (SimpleImputer(), ["size"]), (OneHotEncoder(handle_unknown="ignore"), ["sky"])
    return make_pipeline(make_column_transformer(*steps), tree(role))


def without_weights(role):
    kind = KNeighborsClassifier if role == "classifier" else KNeighborsRegressor
    return make_pipeline(by_name(role)[0], kind(3))


@each(META_LEARNERS)
@pytest.mark.parametrize("member", [tree, by_name, without_weights])
def test_a_foreign_member_learns(kind, member):
    model, (X, y) = with_member(example(kind), member), table_for(kind)
    if "filter" in kind._options:
        model.filter = pukeko.filters.AllFilter()
    if "search" in kind._options:
        model.search = pukeko.selection.BestFirst(start=["size", "sky"])
    if "ranges" in kind._options:
        model.ranges = None
    if "size" in kind._options:
        model.size = X.shape[1]
    try:
        model._validate()
    except pukeko.OptionError as refusal:
        assert kind._refuses_some_members and model._base()._name in str(refusal)
        return
    model.fit(X, y, np.random.default_rng(0).uniform(0.5, 2, len(y)))
    assert model.score(X, y) > 0.6
    if isinstance(model, Ensemble):  # a lazy learner keeps no member
        assert type(model.estimators_[0]) is type(member(model._members[0]._role))


def test_a_committee_needs_a_member_with_a_seed():
    committee = pukeko.meta.RandomCommitteeClassifier(KNeighborsClassifier())
    with pytest.raises(pukeko.OptionError, match="takes none"):
        committee.fit([[0], [1]], ["a", "b"])


@pytest.mark.parametrize(("asked", "n_inputs"), [("from_dtype", 4), (None, 7)])
def test_a_member_gets_labels_only_if_it_is_set_to_read_them(asked, n_inputs):
    member = HistGradientBoostingClassifier(max_iter=2, categorical_features=asked)
    model = BaggingClassifier(member, n_estimators=1).fit(*table_for(BaggingClassifier))
    assert model.estimators_[0].n_features_in_ == n_inputs


def test_a_member_of_the_wrong_task_is_refused_with_both_names():
    with pytest.raises(pukeko.OptionError, match=r"AdaBoostM1.*SMOreg is a regressor"):
        AdaBoostM1(SMOreg()).fit([[0], [1]], ["a", "b"])


def test_a_failure_names_the_member_and_the_round():
    with pytest.raises(pukeko.PukekoError, match="LogisticRegression failed as round 1 of AdaB"):
        AdaBoostM1(LogisticRegression()).fit([[0], [np.nan]], ["a", "b"])


@pytest.mark.parametrize("scheme", ["Bagging -W J48", "RandomForest -I 3", "AdaBoostM1", "OneR"])
def test_thousands_of_labels(scheme):
    X, score = mixed_table(6000)
    X["town"] = [f"t{i % 3000}" for i in range(6000)]
    assert pukeko.from_weka(scheme).fit(X, score > 0.5).score(X, score > 0.5) > 0.7


def test_out_of_bag_error_is_near_the_cross_validated_one():
    X, y = table_for(BaggingClassifier, 400)
    model = BaggingClassifier(n_estimators=30, oob_score=True).fit(X, y)
    expected = pukeko.cross_validate(model, X, y).error_rate
    assert model.oob_error_ == pytest.approx(expected, abs=0.04)
    assert model.oob_error_ > 1 - model.score(X, y)


def test_stages_are_the_shorter_models():
    X, y = table_for(LogitBoost)
    stages = list(LogitBoost(n_estimators=5).fit(X, y).staged_predict(X))
    assert (stages[1] == LogitBoost(n_estimators=2).fit(X, y).predict(X)).all()


def test_a_raced_stream_keeps_few_rows():
    model = pukeko.from_weka("RacedIncrementalLogitBoost -C 50 -M 100 -V 50")
    for seed in range(20):
        X, y = table_for(LogitBoost, seed=seed)
        model.partial_fit(X, y)
    assert len(model._validation) + len(model._recent) <= 200 and model.score(X, y) > 0.75
