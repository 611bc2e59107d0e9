"""What many tests need: every exported learner, and small seeded tables."""

import json
import zipfile
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest
from sklearn.utils import get_tags

import pukeko
from pukeko.core.data.encoding import encode
from pukeko.core.model.component import LEARNER_ROLES
from pukeko.core.options import Nested
from pukeko.functions._text_learner import TextLearner
from pukeko.schemes.registry import components

LEARNERS = [kind for kind in components() if kind._role in LEARNER_ROLES]
META_LEARNERS = [
    kind
    for kind in LEARNERS
    if any(isinstance(kind._options.get(name), Nested) for name in ("estimator", "estimators"))
]
FILTERS = [kind for kind in components() if kind._role == "filter"]
EVALUATORS = [kind for kind in components() if kind._role == "evaluator"]


def selector_for(kind):
    """The filter that this class of evaluator guides, with a real learner if it takes one."""
    learner = {"estimator": pukeko.simple.NaiveBayes()} if "estimator" in kind._options else {}
    return pukeko.selection.AttributeSelection(kind(**learner))


def example(kind):
    """An unfitted learner or filter of this class."""
    task = "classification" if kind._role == "classifier" else "regression"
    flags = kind._example_flags
    return pukeko.from_weka(f"{kind._weka_name} {flags}", task) if flags else kind()


def with_member(model, make):
    """The meta learner over the member that `make` gives for a role."""
    name = "estimators" if "estimators" in model._options else "estimator"
    member = make(model._options[name].role)
    return model.set_params(**{name: [member] if name == "estimators" else member})


def each(kinds):
    return pytest.mark.parametrize("kind", kinds, ids=lambda kind: kind.__name__)


def mixed_table(n_rows=120, seed=0, missing=0.05):
    """Numbers and labels with holes, and a score that depends on both."""
    random = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "size": random.normal(size=n_rows).round(3),
            "age": random.integers(0, 9, n_rows).astype(float),
            "sky": pd.Categorical(random.choice(["sun", "fog", "rain"], n_rows)),
            "windy": pd.Categorical(random.choice(["no", "yes"], n_rows)),
        }
    )
    score = X["size"] + 2.0 * (X["sky"] == "sun") + 0.1 * random.normal(size=n_rows)
    return X.mask(random.random(X.shape) < missing), score.rename("score")


def table_for(kind, n_rows=120, seed=0):
    """A mixed table with a target that suits the learner."""
    X, score = mixed_table(n_rows, seed)
    if issubclass(kind, TextLearner):
        words = np.where(score > score.median(), "warm and bright", "cold and grey")
        X = X.assign(note=pd.Series(words, dtype=object).mask(X["age"].isna()))
    if get_tags(kind()).input_tags.positive_only:
        X = X.assign(size=np.exp(X["size"]).round(3))
    if kind._role == "regressor":
        return X, score
    labels = ["low", "high"] if getattr(kind, "_two_classes_only", 0) else ["low", "mid", "high"]
    return X, pd.qcut(score, len(labels), labels)


def outputs(model, X):
    """Probabilities, numbers, or a filter's encoded columns."""
    if hasattr(model, "transform"):
        return encode(model.transform(X)).columns.T
    if hasattr(model, "fit_resample"):
        return model._transform(model._encode(X)).columns.T
    return model.predict_proba(X) if hasattr(model, "predict_proba") else model.predict(X)


@contextmanager
def editing(source, destination):
    """A model file's manifest and other entries, which are written out again after the block."""
    with zipfile.ZipFile(source) as file:
        entries = {name: bytearray(file.read(name)) for name in file.namelist()}
    manifest = json.loads(entries.pop("model.json"))
    yield manifest, entries
    with zipfile.ZipFile(destination, "w") as file:
        for name, content in (entries | {"model.json": json.dumps(manifest)}).items():
            file.writestr(name, content)


def blobs(n_rows=200, n_columns=5, n_classes=2, seed=0, spread=1.5):
    """Overlapping clouds of points, one for each class."""
    random = np.random.default_rng(seed)
    y = np.arange(n_rows) % n_classes
    centres = random.normal(size=(n_classes, n_columns))
    return centres[y] + spread * random.normal(size=(n_rows, n_columns)), y


def plane(n_rows=200, n_columns=5, seed=0, noise=0.5):
    """A linear target with noise."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(n_rows, n_columns))
    return X, X @ np.arange(1.0, n_columns + 1) + 3 + noise * random.normal(size=n_rows)
