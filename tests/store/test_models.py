import datetime
import gzip
import pickle
import zipfile

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import laplacian_kernel
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from support import blobs, editing, outputs, table_for

import pukeko
from pukeko import meta
from pukeko.core.arrays import Floats
from pukeko.core.learner import Classifier
from pukeko.core.stored import stored
from pukeko.functions import SMO, RBFKernel
from pukeko.store import archive
from pukeko.trees import J48

pytestmark = pytest.mark.filterwarnings("ignore::pukeko.FitWarning")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.pukeko"


def reloaded(model, path, **options):
    pukeko.save(model, path)
    return pukeko.load(path, **options)


@pytest.mark.parametrize(
    "labels",
    [
        [True, False],
        np.array([3, 7], np.int8),
        np.array(["a", "bc"]),
        pd.cut([1.0, 2.0], 2),
        pd.Categorical(pd.to_datetime(["2020-01-01", "2021-01-01"])),
        pd.Categorical([datetime.date(2020, 1, 1), datetime.date(2021, 1, 1)]),
    ],
)
def test_labels_keep_their_type(labels, path):
    model = SMO().fit([[0], [1]], labels)
    got, expected = (own.predict([[0], [1]]) for own in (reloaded(model, path), model))
    assert got.dtype == expected.dtype and got.tolist() == expected.tolist()


@pytest.mark.parametrize(
    "model",
    [
        meta.BaggingClassifier(LogisticRegression(), n_estimators=2),
        meta.StackingClassifier([("a", J48())], cv=KFold(3)),
        meta.CVParameterSelectionClassifier(SMO(), param_grid={"kernel": [RBFKernel()]}, cv=2),
        meta.MetaCost(J48(), cost=pd.DataFrame([[0, 1], [2, 0]])),
        meta.FilteredClassifier(filter=StandardScaler()),
        make_pipeline(StandardScaler(), SMO()),
    ],
    ids=lambda model: type(model).__name__,
)
def test_options_and_members_from_other_libraries(model, path):
    X, y = blobs()
    again = reloaded(model.fit(X, y), path)
    assert_array_equal(again.predict_proba(X), model.predict_proba(X))
    assert repr(again) == repr(model)


def test_a_foreign_function_needs_trust(path):
    X, y = blobs()
    model = SMO(kernel=laplacian_kernel).fit(X, y)
    with pytest.raises(pukeko.FileError, match=r"--trust sklearn\.metrics\.pairwise\.laplacian"):
        reloaded(model, path)
    again = pukeko.load(path, trusted=["sklearn.metrics.pairwise.laplacian_kernel"])
    assert_array_equal(again.decision_function(X), model.decision_function(X))


@pytest.mark.parametrize(
    ("model", "message"),
    [(SMO(kernel=lambda A, B: A @ B.T), "lambda"), (GridSearchCV(SMO(), {"C": [1]}), "best_est")],
)
def test_what_could_not_be_loaded_is_not_saved(model, message, path):
    with pytest.raises(pukeko.OptionError, match=message):
        pukeko.save(model.fit(*blobs()), path)
    assert not list(path.parent.iterdir())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\xac\xed\x00\x05sr", "serialised by Java"),
        (gzip.compress(b"\xac\xed\x00\x05", mtime=0), "Weka's Java models"),
        (pickle.dumps([]), "is a pickle"),
        (b"a,b\n1,2\n", "not a pukeko model"),
        (b"", "damaged"),
        (b"PK\x03\x04 and no more", "damaged"),
    ],
)
def test_other_files_are_recognised(content, message, path):
    path.write_bytes(content)
    with pytest.raises(pukeko.FileError, match=message):
        pukeko.load(path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda m, e: m.update(version=archive.VERSION + 1), "newer pukeko"),
        (lambda m, e: m["objects"][-1].update({"class": "os.system"}), "'os.system', which"),
        (lambda m, e: m["objects"][-1]["fields"].update(predict=1), "cannot have a field"),
        (lambda m, e: e.update({"arrays/int32": b"\x7f" * len(e["arrays/int32"])}), "do not fit"),
    ],
)
def test_edited_files_are_refused(change, message, path):
    pukeko.save(J48().fit(*blobs()), path)
    with editing(path, path) as (manifest, entries):
        change(manifest, entries)
    with pytest.raises(pukeko.FileError, match=message):
        pukeko.load(path)


def test_a_member_of_other_columns_is_refused(path):
    model = meta.VoteClassifier([J48()]).fit(*blobs(n_columns=2))
    model._members = [J48().fit(*blobs(n_columns=9))]
    with pytest.raises(pukeko.FileError, match="parts of a VoteClassifier do not fit"):
        reloaded(model, path)


def test_a_list_in_place_of_a_number_is_refused(path):
    model = pukeko.from_weka("AdditiveRegression -I 2", "regression").fit(*blobs())
    model.intercept_ = []
    with pytest.raises(pukeko.FileError, match="damaged"):
        reloaded(model, path)


def test_a_filter_that_would_give_numbers_as_label_codes_is_refused(path):
    step = pukeko.filters.NumericToNominal().fit(*table_for(J48))
    step._converted = step._converted[:1]
    with pytest.raises(pukeko.FileError, match="do not fit"):
        reloaded(step, path)


def test_the_size_is_judged_before_unpacking(path, monkeypatch):
    pukeko.save(J48().fit(*blobs()), path)
    monkeypatch.setattr(archive, "MOST_BYTES", 100)
    monkeypatch.setattr(zipfile.ZipFile, "open", None)
    with pytest.raises(pukeko.FileError, match="would unpack to"):
        pukeko.load(path)


class Commonest(Classifier):
    """A user's learner that declares nothing."""

    def _fit(self, table):
        self.shares_ = table.class_weights() / table.weights.sum()

    def _predict(self, table):
        return np.tile(self.shares_, (len(table), 1))


@pytest.mark.parametrize("model", [Commonest(), meta.BaggingClassifier(Commonest())])
def test_a_learner_of_ones_own_loads_only_if_it_is_trusted(model, path):
    X, y = blobs(25)
    with pytest.raises(pukeko.FileError, match=r"--trust \S*test_models\.Commonest"):
        reloaded(model.fit(X, y), path)
    assert_array_equal(outputs(pukeko.load(path, trusted=[Commonest]), X), outputs(model, X))


def test_a_renamed_field_is_found_by_its_key(path):
    class Commonest(Classifier):
        _renamed: Floats = stored("classes", key="shares_")

        def _predict(self, table):
            return np.tile(self._renamed, (len(table), 1))

    pukeko.save(globals()["Commonest"]().fit([[0]] * 4, [0, 1, 1, 1]), path)
    assert pukeko.load(path, trusted=Commonest).predict_proba([[0]]).tolist() == [[0.25, 0.75]]
