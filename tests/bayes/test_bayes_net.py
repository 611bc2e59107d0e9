import math
from itertools import product

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import pukeko
from pukeko.bayes import BayesNet
from pukeko.bayes._network.scores import Nodes
from pukeko.bayes._network.searches import ancestors
from pukeko.simple import NaiveBayes

NET = "weka.classifiers.bayes.net"


@pytest.fixture(scope="module")
def chain():
    """The class causes a, which causes b, which causes c. The last column is noise."""
    random, columns = np.random.default_rng(0), {}
    values = y = random.integers(0, 2, 600)
    for name in "abc":
        values = columns[name] = np.where(random.random(600) < 0.15, 1 - values, values)
    X = pd.DataFrame(columns | {"noise": random.integers(0, 3, 600)}).astype("category")
    return X, pd.Series(y, name="y")


def links(model):
    return {frozenset([node, parent]) for node, own in model.parents_.items() for parent in own}


def test_one_parent_is_naive_bayes(chain):
    expected = NaiveBayes().fit(*chain).predict_proba(chain[0])
    assert_allclose(BayesNet(alpha=1).fit(*chain).predict_proba(chain[0]), expected)


@pytest.mark.parametrize("score", ["bayes", "bdeu", "mdl"])
@pytest.mark.parametrize("search", ["k2", "hill_climber"])
def test_a_search_finds_the_chain(chain, search, score):
    model = BayesNet(search=search, max_parents=3, start_naive=False, score_type=score).fit(*chain)
    true_links = set(map(frozenset, ["ya", "ab", "bc"]))
    # A climb that first points two arcs at one node needs a third between their ends.
    spare = {frozenset("ac")} if search == "hill_climber" else set()
    assert links(model) - spare == true_links


def test_tan_links_the_columns_in_a_tree(chain):
    found = {link for link in links(BayesNet(search="tan").fit(*chain)) if "y" not in link}
    assert len(found) == 3 and found >= set(map(frozenset, ["ab", "bc"]))


def test_the_blanket_gives_every_column_a_say(chain):
    model = BayesNet(max_parents=1, start_naive=False, complete_blanket=True).fit(*chain)
    assert model.parents_["c"] == ["b", "y"] and model.parents_["noise"] == ["y"]


@pytest.mark.parametrize("score", ["bayes", "bdeu", "mdl", "entropy", "aic"])
def test_scores_follow_their_formulas(score):
    sizes = np.array([3, 2, 4])
    labels = np.random.default_rng(0).integers(0, sizes, (50, 3)).T.astype(np.int32).copy()
    prior, expected = 0.5 if score == "bayes" else 1 / 24, 0.0
    for first, second in product(range(2), range(4)):
        counts = np.bincount(labels[0, (labels[1] == first) & (labels[2] == second)], minlength=3)
        if score in ("bayes", "bdeu"):
            expected += sum(math.lgamma(prior + n) - math.lgamma(prior) for n in counts)
            expected += math.lgamma(3 * prior) - math.lgamma(3 * prior + counts.sum())
        else:
            expected += sum(n * math.log(n / counts.sum()) for n in counts if n)
    expected -= 16 * {"mdl": math.log(50) / 2, "aic": 1}.get(score, 0)
    nodes = Nodes(labels, sizes, score)
    assert nodes.score(0, [1, 2]) == pytest.approx(expected)
    assert nodes.scores_with_each(0, [1], np.array([2])) == nodes.score(0, [1, 2])


@pytest.mark.parametrize("seed", range(5))
def test_a_climb_closes_no_cycle_and_predicts_by_its_tables(seed):
    random = np.random.default_rng(seed)
    cells = (random.normal(size=(200, 3)) @ random.normal(size=(3, 6)) > 0).astype(int)
    frame = pd.DataFrame(cells, columns=list("abcdey")).astype("category")
    model = BayesNet(search="hill_climber", reverse_arcs=True, start_naive=False, max_parents=2)
    model.fit(frame.drop(columns="y"), frame["y"])
    assert not ancestors([own.tolist() for own in model._parents]).diagonal().any()

    def joint(row):
        lines = {n: tuple(row[parent] for parent in own) or 0 for n, own in model.parents_.items()}
        return math.prod(table.loc[lines[n], row[n]] for n, table in model.tables_.items())

    both = [joint(dict(frame.iloc[0].astype(str)) | {"y": label}) for label in "01"]
    assert_allclose(model.predict_proba(frame[:1])[0], np.array(both) / sum(both))
    assert model.to_dot().count("->") == len(links(model))


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (
            f"-D -Q {NET}.search.local.K2 -- -P 1 -S BAYES "
            f"-E {NET}.estimate.SimpleEstimator -- -A 0.5",
            {"max_parents": 1},
        ),
        (f"-Q {NET}.search.local.K2 -- -R", {"max_parents": 100_000, "random_order": True}),
        (
            "-Q HillClimber -- -P 1 -R -E SimpleEstimator -- -A 2",
            {"search": "hill_climber", "reverse_arcs": True, "alpha": 2},
        ),
    ],
)
def test_wekas_flags(flags, expected):
    model = pukeko.from_weka(f"BayesNet {flags}")
    assert model.get_params() == BayesNet(**expected).get_params()
    assert pukeko.from_weka(pukeko.to_weka(model)).get_params() == model.get_params()


def test_another_search_is_refused_by_name():
    with pytest.raises(pukeko.OptionError, match=r"global\.K2"):
        pukeko.from_weka(f"BayesNet -Q {NET}.search.global.K2")
