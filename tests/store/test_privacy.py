"""A model file holds no training data that the model does not need."""

import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from support import LEARNERS, each, example, outputs

import pukeko
from pukeko import filters, meta, selection
from pukeko.functions.adaptive_process import AdaptiveGaussianProcess
from pukeko.store.privacy import rows_held
from pukeko.trees import J48

pytestmark = pytest.mark.filterwarnings("ignore::pukeko.PukekoWarning")


def saved(model, folder):
    """All the bytes in its file, and the model as it comes back."""
    pukeko.save(model, path := folder / "model.pukeko")
    return unpacked(path.read_bytes()), pukeko.load(path)


def unpacked(content):
    """Foreign members are archives inside the archive."""
    if not content.startswith(b"PK\3\4"):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as file:
        return b"".join(unpacked(file.read(name)) for name in file.namelist())


def customers(n_rows, dtype):
    y = np.array(["no", "yes"] * (n_rows // 2))
    X = pd.DataFrame(
        {
            "email": pd.Series([f"secret{k // 2}@a{k % 4 // 2}.org" for k in range(n_rows)]),
            "plan": np.where(y == "yes", "gold", "basic"),
            "pin": 987_650.0 + np.arange(n_rows) // 2,
        }
    )
    return X.astype({"email": dtype}), y


def through(*steps):
    return meta.FilteredClassifier(J48(), filter=filters.MultiFilter(list(steps)))


REMOVE = filters.Remove(["email"])
ONLY_PLAN = filters.Remove(["plan"], invert=True)
DROPPING = {
    "filter": REMOVE,
    "filtered": meta.FilteredClassifier(J48(), filter=REMOVE),
    "bagged": meta.BaggingClassifier(meta.FilteredClassifier(filter=REMOVE), n_estimators=2),
    "selected": meta.AttributeSelectedClassifier(),
    "filled first": through(filters.ReplaceMissingValues(), filters.Discretize(), REMOVE),
    "indicators first": through(filters.NominalToBinary(), selection.AttributeSelection()),
    "numbers as labels": through(filters.NumericToNominal(), ONLY_PLAN),
    "pipeline": make_pipeline(filters.Normalize(), REMOVE, J48()),
    "pipeline of indicators": make_pipeline(
        filters.NominalToBinary(), selection.AttributeSelection(), J48()
    ),
    "baseline": pukeko.from_weka("ZeroR"),
}


@pytest.mark.parametrize("dtype", [object, "category"])
@pytest.mark.parametrize("name", DROPPING)
def test_the_values_of_a_dropped_column_are_not_stored(name, dtype, tmp_path):
    X, y = customers(24, dtype)
    model = DROPPING[name].fit(X, y)
    content, again = saved(model, tmp_path)
    assert b"secret" not in content and (name == "filled first" or b"98765" not in content)
    assert_array_equal(outputs(again, X), outputs(model, X))


@pytest.mark.parametrize("member", [pukeko.from_weka("IBk"), KNeighborsClassifier()])
def test_a_member_that_was_fitted_before_is_stored_unfitted(member, tmp_path):
    X, y = customers(24, object)
    model = meta.VoteClassifier([("old", member.fit(pd.get_dummies(X), y))]).fit(X[["plan"]], y)
    pukeko.save(model, path := tmp_path / "model.pukeko")
    assert b"secret" not in unpacked(path.read_bytes())


def test_labels_that_one_member_reads_are_kept(tmp_path):
    X, _ = customers(24, object)
    y = X["email"].str.endswith("a0.org")
    model = meta.VoteClassifier([DROPPING["filtered"], pukeko.from_weka("NaiveBayes")]).fit(X, y)
    assert saved(model, tmp_path)[1].score(X, y) == 1


@pytest.mark.parametrize("n_rows", [10, 60])
@pytest.mark.parametrize("dtype", [object, "category"])
@pytest.mark.parametrize(
    "model",
    [
        filters.StringToWordVector(),
        through(filters.StringToWordVector()),
        make_pipeline(filters.Normalize(), filters.StringToWordVector(), J48()),
        meta.FilteredClassifier(J48(), filter=CountVectorizer()),
    ],
)
def test_training_texts_are_not_stored(model, dtype, n_rows, tmp_path):
    y = np.array(["ham", "spam"] * (n_rows // 2))
    X = pd.DataFrame(
        {"body": [f"dear friend {own} number{k}" for k, own in enumerate(y)]}, dtype=dtype
    )
    content, again = saved(model.fit(X, y), tmp_path)
    assert b"dear friend" not in content
    new = pd.DataFrame({"body": [X["body"][1], "ham again", "more spam", None]})
    assert_array_equal(outputs(again, new), outputs(model, new))
    assert outputs(again, new)[1].tolist() != outputs(again, new)[2].tolist()


def test_a_text_that_fills_gaps_still_does(tmp_path):
    X, y = pd.DataFrame({"body": ["a b", "c d", "c d", "a e", None] * 2}), list("xyyxy") * 2
    model = through(filters.ReplaceMissingValues(), filters.StringToWordVector()).fit(X, y)
    content, again = saved(model, tmp_path)
    assert b"a b" not in content and again.score(X, y) == 1


def test_free_text_is_not_stored(tmp_path, command):
    X, y = customers(120, object)
    X["email"] += X.index.astype(str)
    assert b"secret" not in saved(pukeko.from_weka("Logistic").fit(X, y), tmp_path)[0]
    assert "email: text, ignored" in command("show", tmp_path / "model.pukeko")


@each(LEARNERS)
def test_a_learner_that_stores_rows_says_so(kind, tmp_path):
    """Each column spans 0 to 1, so that scaling leaves the cells as they are."""
    random = np.random.default_rng(0)
    X = np.vstack([random.random((38, 3)), np.zeros(3), np.ones(3)])
    y = np.arange(40) % 2 if kind._role == "classifier" else random.random(40)
    content, model = saved(example(kind).fit(X, y), tmp_path)
    rows = outputs(model.filter_, X) if rows_held(model) and hasattr(model, "filter_") else X
    if isinstance(model, AdaptiveGaussianProcess):  # it stores them softened and scaled
        rows = model._terms(model._encode(X)).by_row * model.scales_
    n_whole_rows = sum(all(cell.tobytes() in content for cell in row) for row in rows[:38])
    assert (n_whole_rows > 3) == bool(rows_held(model))


def test_show_tells_of_rows_however_deep_they_are(tmp_path, command):
    for scheme, holds_rows in [("Bagging -I 2 -W IBk", True), ("Bagging -I 2 -W J48", False)]:
        saved(pukeko.from_weka(scheme).fit(*customers(24, object)), tmp_path)
        said = command("show", tmp_path / "model.pukeko")
        assert ("IBkClassifier: the training rows" in said) is holds_rows
        assert ("holds training data" in said) is holds_rows
