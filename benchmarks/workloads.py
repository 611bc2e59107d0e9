"""What is timed: a Weka scheme on a data set, and its counterparts in Python."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

import pukeko

Maker = Callable[[Any], Any]
"""From a function that finds a library's class by name to an unfitted estimator."""


def write_words(path: Path, n_documents: int = 4000, n_words: int = 10_000) -> None:
    """Sparse documents of 100 words, drawn by Zipf's law with a tilt for each of two topics."""
    random = np.random.default_rng(0)
    shares = random.lognormal(0, 0.4, (2, n_words)) / np.arange(10, n_words + 10)
    topics = random.integers(0, 2, n_documents)
    shares /= shares.sum(axis=1, keepdims=True)
    rows = [sparse.csr_matrix(random.multinomial(100, shares[topic]) > 0) for topic in topics]
    y = pd.Categorical.from_codes(topics, ["a", "b"])
    pukeko.write(pukeko.Dataset(sparse.vstack(rows, dtype=float), y), path)


def write_texts(path: Path, n_documents: int = 5000, n_words: int = 10_000) -> None:
    """Likewise, but as strings of 15 words."""
    random = np.random.default_rng(0)
    shares = random.lognormal(0, 0.8, (2, n_words)) / np.arange(10, n_words + 10)
    topics = random.integers(0, 2, n_documents)
    drawn = [random.choice(n_words, (n_documents, 15), p=own / own.sum()) for own in shares]
    texts = [" ".join(f"w{word}" for word in drawn[k][i]) for i, k in enumerate(topics)]
    y = pd.Categorical.from_codes(topics, ["a", "b"])
    pukeko.write(pukeko.Dataset(pd.DataFrame({"text": texts}), y), path)


GENERATED = {
    "words": write_words,
    "texts": write_texts,
    "many.texts": partial(write_texts, n_documents=100_000),
}


class Workload(NamedTuple):
    data: str
    scheme: str
    exact: Maker | None = None
    """The same kind of algorithm in scikit-learn and, where it has the class, in intelex."""
    binned: Maker | None = None
    """An approximation with histograms: LightGBM's stumps, or intelex's forest."""
    scaling: str = "none"
    """What the scheme does to the columns, which is done for the Python peers beforehand."""
    folds: int = 0
    """If positive, cross-validate instead of training and predicting on all rows."""

    def is_binned_in(self, library: str) -> bool:
        return library == ("sklearnex" if "Forest" in self.scheme else "lightgbm")


def _svc(**options: Any) -> Maker:
    return lambda find: find("svm.SVC")(cache_size=1000, **options)


def _stump(find: Any) -> Any:
    return find("tree.DecisionTreeClassifier")(criterion="entropy", max_depth=1)


def _entropy_tree(find: Any) -> Any:
    return find("tree.DecisionTreeClassifier")(criterion="entropy", min_samples_leaf=2)


def _forest(criterion: str) -> Maker:
    options = {"criterion": criterion, "max_features": 5, "n_jobs": -1}
    return lambda find: find("ensemble.RandomForestClassifier")(**options)


def _binned_stumps(kind: str, rounds: int) -> Maker:
    options = {"num_leaves": 2, "learning_rate": 1.0, "verbose": -1}
    return lambda find: find(f"LGBM{kind}")(n_estimators=rounds, **options)


def _exact_stumps(kind: str, rounds: int) -> Maker:
    options = {"n_estimators": rounds, "max_depth": 1, "learning_rate": 1.0}
    return lambda find: find(f"ensemble.GradientBoosting{kind}")(**options)


HEADLINE = [
    Workload("letter", 'SMO -C 10 -K "RBFKernel -G 5"', _svc(C=10, gamma=5), scaling="range"),
    Workload("spambase", "SMO", _svc(kernel="linear"), scaling="range"),
    Workload(
        "waveform5000",
        'SMO -K "PolyKernel -E 2 -L"',
        _svc(kernel="poly", degree=2, coef0=1, gamma=1),
        scaling="range",
    ),
    Workload(
        "abalone",
        'SMOreg -K "RBFKernel -G 1"',
        lambda find: find("svm.SVR")(gamma=1, epsilon=0.001, cache_size=1000),
        scaling="range",
    ),
    Workload(
        "pendigits",
        "Logistic -R 1.0",
        lambda find: find("linear_model.LogisticRegression")(C=0.5, solver="newton-cholesky"),
        scaling="deviation",
    ),
    Workload("elevators", "LinearRegression -S 1 -C"),
    Workload("waveform5000", "SimpleLogistic"),
    Workload("waveform5000", "MultilayerPerceptron -N 50"),
    Workload("spambase", "VotedPerceptron -I 5 -E 2"),
    Workload(
        "spambase",
        "AdaBoostM1 -I 200",
        lambda find: find("ensemble.AdaBoostClassifier")(_stump(find), n_estimators=200),
        _binned_stumps("Classifier", 200),
    ),
    Workload(
        "waveform5000",
        "LogitBoost -I 50",
        _exact_stumps("Classifier", 50),
        _binned_stumps("Classifier", 50),
    ),
    Workload(
        "cal.housing",
        "AdditiveRegression -I 200",
        _exact_stumps("Regressor", 200),
        _binned_stumps("Regressor", 200),
    ),
    Workload("letter", "J48", _entropy_tree),
    Workload(
        "letter",
        "Bagging -num-slots 2",
        lambda find: find("ensemble.BaggingClassifier")(_entropy_tree(find), n_jobs=-1),
    ),
    Workload(
        "pendigits",
        "RandomForest -num-slots 2",
        _forest("entropy"),
        _forest("gini"),  # with any other criterion, intelex hands the work to scikit-learn
    ),
    Workload(
        "pendigits",
        "MultiClassClassifier -M 1 -W J48",
        lambda find: find("multiclass.OutputCodeClassifier")(
            _entropy_tree(find), code_size=2, n_jobs=-1
        ),
    ),
    Workload("spambase", 'Stacking -X 5 -M "Logistic -R 1.0" -B J48 -B NaiveBayes -B SMO'),
    Workload(
        "pendigits",
        "IBk -K 5",
        lambda find: find("neighbors.KNeighborsClassifier")(algorithm="brute", n_jobs=-1),
        scaling="range",
    ),
]
FURTHER = [
    Workload("waveform5000", "LMT"),
    Workload("letter", "HoeffdingTree"),
    Workload("spambase", "JRip"),
    Workload("letter", "PART"),
    Workload("letter", "DecisionTable"),
    Workload("cal.housing", "M5Rules"),
    Workload(
        "diabetes",
        "Bagging -W AdaBoostM1",
        lambda find: find("ensemble.BaggingClassifier")(
            find("ensemble.AdaBoostClassifier")(_stump(find), n_estimators=10)
        ),
        folds=10,
    ),
    Workload("words", "SMO", _svc(kernel="linear")),
    Workload("stock", 'GaussianProcesses -L 0.1 -K "RBFKernel -G 1"'),
    Workload("spambase", "SGD"),
    Workload("texts", "SGDText -E 20"),
    Workload("texts", "NaiveBayesMultinomialText"),
    Workload("words", "NaiveBayesMultinomial"),
    Workload(
        "many.texts",
        "FilteredClassifier -F StringToWordVector -W NaiveBayesMultinomial",
        lambda find: find("pipeline.make_pipeline")(
            find("feature_extraction.text.CountVectorizer")(
                lowercase=False, binary=True, max_features=1500
            ),
            find("naive_bayes.MultinomialNB")(),
        ),
    ),
    Workload("spambase", "BayesNet -Q TAN"),
    Workload("waveform5000", "BayesNet -Q HillClimber -P 2"),
    Workload("stock", "KStar"),
    Workload("ionosphere", "LWL"),
    Workload("stock", "LWL"),
    Workload("letter", "RandomSubSpace -num-slots 2"),
    Workload("spambase", "IterativeClassifierOptimizer -W LogitBoost -- -I 50"),
    Workload(
        "waveform5000",
        'AttributeSelectedClassifier -E ReliefFAttributeEval -S "Ranker -N 10" -W NaiveBayes',
    ),
]
WORKLOADS = HEADLINE + FURTHER
