"""Auto, on budgets in fits, or on a clock that the test winds."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from support import blobs, mixed_table, outputs, plane

import pukeko
from pukeko.auto import AutoClassifier, AutoRegressor, choices
from pukeko.auto.families import FAMILIES
from pukeko.auto.plan import Shape, ground_options
from pukeko.auto.portfolio import Portfolio
from pukeko.auto.preparation import preparation
from pukeko.core.data.ties import with_ties
from pukeko.core.runtime import clock, threads
from pukeko.functions import Logistic
from pukeko.meta._ensemble.bags import at_most


@pytest.fixture
def portfolio(monkeypatch):
    def use(*schemes, family="linear"):
        entries = [(family, 1e-3, scheme) for scheme in schemes]
        for task in choices.CHOICES:
            monkeypatch.setitem(choices.CHOICES, task, entries)

    return use


@pytest.fixture
def ticking(monkeypatch):
    """Time passes only when it is read, by a millisecond, and there is one thread."""
    moments = iter(np.arange(1, 10**6) / 1000)
    monkeypatch.setattr(clock, "monotonic", lambda: float(next(moments)))
    with threads.using_threads(1):
        yield


def untidy(n_rows=300, seed=0):
    random = np.random.default_rng(seed)
    moods, days = random.choice(["great", "awful"], n_rows), random.integers(0, 700, n_rows)
    X = pd.DataFrame(
        {
            "customer_id": np.arange(n_rows) + 1000,
            "joined": pd.Timestamp("2020-01-06") + pd.to_timedelta(days, "D"),
            "shop": [f"s{k}" for k in random.integers(0, 50, n_rows)],
            "income": np.where(days % 5, np.exp(2 * random.normal(size=n_rows)), np.nan),
            "note": [f"it was {mood} on visit {k}" for k, mood in enumerate(moods)],
        }
    )
    return X, pd.Series(np.where((moods == "awful") | (days % 7 > 4), "yes", "no"), name="churn")


@pytest.fixture(scope="module")
def fitted():
    return AutoClassifier(n_fits=5).fit(*untidy())


def test_it_takes_a_table_as_it_is_and_says_what_it_did(fitted):
    assert fitted.score(*untidy(seed=1)) > 0.97
    text = fitted.describe()
    deeds = {"ids": "customer_id", "dates in": "joined", "words of": "note", "labels of": "shop"}
    deeds |= {"kernels, in": "income", "kernels, of": "income"}
    assert all(f"{deed}: {name!r}." in text for deed, name in deeds.items())
    assert "optimistic" in text and fitted.best_readable_ in text
    assert set(fitted.importances_.index[:2]) == {"note", "joined"}
    assert fitted.importances_["customer_id"] == 0


def test_the_leaderboards_schemes_can_be_pasted(fitted):
    board = fitted.leaderboard_
    assert len(board) == 6 and board["weight"].sum() == pytest.approx(1)
    assert board["score"].is_monotonic_increasing
    for scheme, accuracy in zip(board["scheme"], board["accuracy"]):
        model = pukeko.from_weka(scheme).fit(*untidy())
        assert model.score(*untidy(seed=1)) == pytest.approx(accuracy, abs=0.1)


def test_its_file_needs_no_trust(fitted, tmp_path):
    pukeko.save(fitted, tmp_path / "model.pukeko")
    again, (X, _) = pukeko.load(tmp_path / "model.pukeko"), untidy(seed=1)
    assert_array_equal(again.predict_proba(X), fitted.predict_proba(X))
    assert again.leaderboard_.equals(fitted.leaderboard_)


@pytest.mark.parametrize("tie", [None, "groups", "time"])
@pytest.mark.parametrize("flags", ["-S 7", "-measure kappa"])
def test_the_recipe_of_a_timed_search_trains_to_the_same_model(flags, tie, ticking):
    X, y = untidy(120)
    given = {"sample_weight": np.linspace(1, 3, 120)} | ({tie: np.arange(120) // 3} if tie else {})
    model = pukeko.from_weka(f"Auto -time 2 {flags}").fit(X, y, **given)
    again = pukeko.from_weka(model.describe().splitlines()[-1]).fit(X, y, **given)
    assert len(model.leaderboard_) > 2 and again.score_ == model.score_
    assert_array_equal(again.predict_proba(X), model.predict_proba(X))


def test_a_budget_in_fits_goes_on_to_variations_and_can_be_repeated(portfolio):
    portfolio("GradientBoostedTrees -I 30", family="boosting")
    X, y = mixed_table(60)
    first, second = (AutoRegressor(n_fits=4, n_jobs=n_jobs).fit(X, y) for n_jobs in (1, 2))
    assert first.leaderboard_["scheme"].nunique() == 5
    assert pukeko.to_weka(first.recipe_) == pukeko.to_weka(second.recipe_)
    assert_allclose(first.predict(X), second.predict(X), atol=1e-9)


@pytest.mark.parametrize("seconds", [0.5, 3])
@pytest.mark.parametrize("time", [None, np.arange(400)])
def test_it_keeps_to_its_time(seconds, time, ticking):
    start = clock.now()
    model = AutoRegressor(time_limit=seconds).fit(*plane(400), time=time)
    assert 0.5 * seconds < clock.now() - start < 1.1 * seconds + 0.5
    assert "the budget was spent" in model.describe()


def test_it_stops_when_more_cannot_help(portfolio):
    portfolio("Logistic -R 1")
    assert "more was not helping" in AutoClassifier(time_limit=1e6).fit(*blobs(80)).describe()


def test_compiling_takes_none_of_the_time(monkeypatch):
    moments = iter([100.0, 150.0, 151.0])
    monkeypatch.setattr(clock, "monotonic", lambda: next(moments))
    monkeypatch.setattr(clock, "_COMPILING", compiling := clock._Compiling())
    compiling.on_start(None)
    assert clock.now() == 100
    compiling.on_end(None)
    assert clock.now() == 101


@pytest.mark.parametrize(
    ("error", "said"), [(MemoryError(), "ran out of memory"), (KeyError("x"), "KeyError: 'x'")]
)
def test_a_member_that_fails_is_reported_and_skipped(error, said, portfolio, monkeypatch):
    def fail(*_):
        raise error

    portfolio("Logistic", "NaiveBayes", family="bayes")
    monkeypatch.setattr(Logistic, "_fit", fail)
    model = AutoClassifier(n_fits=2).fit(*blobs())
    assert (
        f"=== Skipped ===\n\nLogistic\n    {'It ' * ('memory' in said)}{said}" in model.describe()
    )
    assert model.score(*blobs()) > 0.7
    with pytest.warns(pukeko.FitWarning, match="No candidate got through"):
        AutoClassifier(n_fits=1).fit(*blobs())


def test_ctrl_c_keeps_the_best_so_far_but_ends_an_evaluation(portfolio, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    portfolio("NaiveBayes", "Logistic", "J48")
    monkeypatch.setattr(Logistic, "_fit", interrupt)
    model = AutoClassifier().fit(*blobs())
    assert model.leaderboard_["scheme"].tolist() == ["NaiveBayes", "ZeroR"]
    assert "it was interrupted" in model.describe() and model.score(*blobs()) > 0.7
    with pytest.raises(KeyboardInterrupt):
        pukeko.cross_validate(AutoClassifier(), *blobs(), folds=2)


def test_rounds_stop_where_the_held_out_loss_does(portfolio):
    portfolio("GradientBoostedTrees -I 5000 -M 1", family="boosting")
    X, y = blobs(200, spread=5)
    scheme = AutoClassifier(n_fits=1).fit(X, y).leaderboard_.set_index("family").scheme["boosting"]
    assert pukeko.from_weka(scheme).n_estimators < 200


def test_it_finds_nothing_in_noise():
    random = np.random.default_rng(9)
    X, _ = untidy(200)
    model = AutoClassifier(n_fits=4).fit(X, random.choice(["a", "b"], 200))
    loss_on_new_coins = -np.log(model.predict_proba(untidy(seed=1)[0])).mean()
    assert abs(np.array([model.score_, loss_on_new_coins]) - np.log(2)).max() < 0.05


def test_wide_sparse_rows_stay_sparse():
    X = sparse.random_array((400, 50_000), density=4e-4, format="csr", random_state=0)
    y = np.arange(400) % 2
    X = sparse.hstack([sparse.csr_array(y[:, None] + 0.0), X], format="csr")
    model = AutoClassifier(n_fits=2).fit(X, y)
    assert model.score(X, y) == 1 and "Not measured, above 1,000 columns" in model.describe()
    assert not {"network", "process"} & set(model.leaderboard_["family"])


@pytest.mark.parametrize("task", choices.CHOICES)
def test_the_portfolio_is_diverse_and_every_scheme_in_it_runs(task):
    families = {family for family, _, _ in choices.CHOICES[task]}
    assert families >= set(FAMILIES) - {"baseline", "bayes"}
    X, y = mixed_table(60)
    y = y if task == "regression" else pd.qcut(y, 3, list("abc"))
    offer = Portfolio(Shape(60, 7, 7, 3 * (task != "regression")), 10, False, 1)
    candidates = list(offer.candidates())
    varied = offer.variations(dict.fromkeys(candidates, 1.0), 15, np.random.default_rng(0))
    assert len(candidates) == len(choices.CHOICES[task]) and len(varied) == 15
    for _, learner in candidates + varied:
        learner = learner._limited_to(3) if hasattr(learner, "_growth") else learner
        assert np.isfinite(outputs(learner.fit(X, y), X)).all()


def test_a_large_table_gets_fewer_folds_and_then_fewer_rows():
    table = AutoRegressor()._encode_examples(np.zeros((200_000, 20)), np.zeros(200_000), None)
    plans = [ground_options(table, seconds, 2) for seconds in (1, 30, 3000)]
    assert [plan["n_folds_used"] for plan in plans] == [2, 2, 8]
    assert [plan["most_rows"] for plan in plans] == [25_000, None, None]
    readable = [
        own
        for own in Portfolio(Shape.of(table), 0.05, False, 1).candidates()
        if own.family == "readable"
    ]
    assert readable and all("Resample" in pukeko.to_weka(own.learner) for own in readable)


@pytest.mark.parametrize(
    ("flags", "n_tried"), [("-time 1000 -fits 2", {2}), ("-time 0.1 -fits 9", {1, 2})]
)
def test_of_two_budgets_the_smaller_holds(flags, n_tried, ticking):
    assert len(pukeko.from_weka(f"Auto {flags}").fit(*blobs()).leaderboard_) - 1 in n_tried


def test_train_needs_no_model(command, portfolio, tmp_path):
    portfolio("J48", "NaiveBayes", family="readable")
    text = command("train", "sample:iris", "-o", tmp_path / "iris.pukeko")
    assert "Leaderboard" in text and "the best so far has log_loss" in command.errors
    assert "setosa" in command("predict", tmp_path / "iris.pukeko", "sample:iris")
    assert "Recipe" in command("show", tmp_path / "iris.pukeko")
    refusal = command(
        "train", "sample:iris", "-m", "J48", "-o", tmp_path / "a", "--scheduler", "x", fails=True
    )
    assert "J48 trains on one machine" in refusal


@pytest.mark.parametrize("time", [None, np.arange(60_000)[::-1] % 30_000])
def test_a_sample_keeps_a_rare_class_at_its_weight(time):
    X, y = np.arange(60_000.0)[:, None], np.arange(60_000) % 2000 == 7
    table = with_ties(AutoClassifier()._encode_examples(X, y, None), None, time)
    sample = at_most(2000, table, 1)
    assert len(sample) == 2000 and np.bincount(sample.classes)[1] == 30
    assert_allclose(sample.class_weights(), table.class_weights() / 30)
    common = table.with_target(np.arange(60_000) % 2.0)
    assert at_most(2000, common, 1).has_even_weights()


def test_a_rare_class_of_a_large_table_is_learned(portfolio, ticking):
    portfolio("J48 -A -M 1 -U", "NaiveBayes", family="bayes")
    X = np.random.default_rng(0).normal(size=(60_000, 20))
    y = np.arange(60_000) % 2000 == 7
    X[y, 0] += 10
    model = AutoClassifier(time_limit=0.2, n_fits=2, measure="f_measure").fit(X, y)
    assert "Took" in model.describe() and model.score_ == 1
    assert_array_equal(model.predict(X), y)


def test_enough_of_a_rare_class_is_held_out():
    X, rows = np.zeros((400_000, 1)), np.arange(400_000)
    plans = [
        ground_options(AutoClassifier()._encode_examples(X, y, None), 30, 2)
        for y in (rows % 2, rows < 40)
    ]
    assert plans[0]["cv"] > 30 and plans[1]["cv"] == 8


@pytest.mark.parametrize("sampler", ["SMOTE -P 300", "Resample -Z 300"])
def test_copies_of_rows_do_not_lend_a_label_its_target(sampler):
    random = np.random.default_rng(0)
    X = pd.DataFrame({"x": random.normal(size=400), "shop": random.integers(0, 150, 400)})
    X["shop"] = X["shop"].astype("category")
    table = AutoClassifier()._encode_examples(X, random.random(400) < 0.4, None)
    own = pukeko.from_weka(f'MultiFilter -F "{sampler}" -F Standardize')
    rows = preparation(table, own)._train(table)
    assert len(rows) > 800
    assert np.corrcoef(rows.columns[1], rows.y)[0, 1] < 0.15


def test_a_counting_column_that_the_target_follows_is_not_dropped_unasked(command, tmp_path):
    random = np.random.default_rng(0)
    rows = pd.DataFrame({"dose": range(60), "age": random.normal(size=60)})
    noise = random.normal(size=60)
    rows.assign(effect=noise).to_csv(path := tmp_path / "a.csv", index=False)
    train = "train", path, "-m", "Auto -fits 1", "-o", tmp_path / "a.pukeko"
    assert "Left out as ids: 'dose'" in command(*train) and "--drop" not in command.errors
    rows.assign(effect=rows["dose"] / 10 + noise).to_csv(path, index=False)
    assert "'dose' counts up row by row" in command(*train, fails=True)
    assert "Left out as ids" not in command(*train, "--numbers", "dose")
    assert pukeko.load(tmp_path / "a.pukeko").importances_.index[0] == "dose"
    command(*train, "--drop", "dose")
    with pytest.raises(pukeko.DataError, match="shuffle the rows"):
        AutoClassifier(n_fits=1).fit(rows, rows["dose"] // 20)
    AutoClassifier(n_fits=1).fit(rows.rename(columns={"dose": "case"}), rows["dose"] // 20)


def test_show_tells_of_the_labels_and_words_in_its_file(fitted, command, tmp_path):
    pukeko.save(fitted, tmp_path / "model.pukeko")
    text = command("show", tmp_path / "model.pukeko")
    assert "TargetScores: the labels in 'shop', and the words that recur in 'note'" in text


def test_it_claims_to_keep_groups_together_only_where_it_can():
    X, y = blobs(40)
    for groups, is_said in (np.zeros(40), False), (np.arange(40) // 4, True):
        text = AutoClassifier(n_fits=1).fit(X, y, groups=groups).describe()
        assert ("keeping groups together" in text) == is_said


def test_a_wide_table_is_screened_inside_the_folds():
    random = np.random.default_rng(0)
    X, noise = random.normal(size=(80, 1500)), random.normal(size=80)
    model = AutoRegressor(n_fits=1).fit(X, X[:, 700] - X[:, 3])
    assert "the 600 of the 1,500 columns" in model.describe()
    kept = (set(step.get_feature_names_out()) for step in model.estimator_._filters)
    assert all(len(names) == 600 and {"x3", "x700"} <= names for names in kept)
    assert model.leaderboard_["scheme"].str.contains("GaussianProcesses").any()
    assert AutoRegressor(n_fits=1).fit(X, noise).score_ > 0.9 * noise.std()


def test_least_squares_is_passed_over_where_there_are_too_many_terms():
    def schemes(n_terms):
        offer = Portfolio(Shape(150, n_terms, n_terms, 0), 0.1, False, 1)
        return " ".join(pukeko.to_weka(own.learner) for own in offer.candidates())

    assert "LinearRegression" in schemes(100) and "LinearRegression" not in schemes(1000)
