"""Each class declares all that it stores, and a file that breaks a declaration is refused."""

import copy
from typing import NamedTuple

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse
from support import FILTERS, LEARNERS, blobs, each, editing, example, outputs, table_for

import pukeko
from pukeko.core.data.schema import Column, Schema
from pukeko.core.model.estimator import Estimator
from pukeko.core.stored import register
from pukeko.core.table import Table
from pukeko.store.packing import Packer

pytestmark = pytest.mark.filterwarnings("ignore::pukeko.FitWarning")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.pukeko"


def reloaded(model, path):
    pukeko.save(model, path)
    return pukeko.load(path)


def parts_of(model):
    """Everything that is stored as an object, the model last."""
    packer = Packer()
    packer.pack(model)
    return packer.parts


def first_of_each_class(parts):
    return list({type(part): part for part in reversed(parts)}.values())


@each(LEARNERS + FILTERS)
def test_it_is_the_same_after_loading(kind, path):
    X, y = table_for(kind)
    model = example(kind).fit(X, y)
    again = reloaded(model, path)
    assert_array_equal(outputs(again, X), outputs(model, X))
    assert pukeko.to_weka(again) == pukeko.to_weka(model)
    if kind in LEARNERS:
        assert again.describe() == model.describe()
    if hasattr(kind, "partial_fit"):
        X, y = table_for(kind, seed=1)
        assert_array_equal(*(outputs(own.partial_fit(X, y), X) for own in (again, model)))


@each(LEARNERS)
def test_a_model_of_sparse_rows_and_one_class_loads(kind, path):
    X = sparse.csr_array(np.maximum(blobs(60)[0], 0) + 1)
    model = example(kind).fit(X, np.zeros(60))
    assert_array_equal(outputs(reloaded(model, path), X), outputs(model, X))


@each(LEARNERS + FILTERS)
def test_every_fitted_field_is_declared(kind):
    undeclared = {
        f"{type(part).__name__}.{name}"
        for part in parts_of(example(kind).fit(*table_for(kind, 60)))
        if isinstance(part, Estimator)
        for name in vars(part).keys() - {*part._options, *part._stored}
    }
    assert not undeclared, "Declare each with pukeko.core.stored.stored."


@each(LEARNERS + FILTERS)
def test_an_array_of_another_shape_is_refused(kind, path):
    """One more dimension never fits, and one more item only where the shape says `any`."""
    model = example(kind).fit(*table_for(kind, 60))
    pukeko.save(model, path)
    parts, edited, accepted = parts_of(model), path.with_stem("edited"), []
    for part in first_of_each_class(parts):
        position = next(i for i, other in enumerate(parts) if other is part)
        for name, field in part._stored.items():
            if type(array := getattr(part, name, None)) is not np.ndarray or array.dtype == object:
                continue
            shapes = [[*array.shape, 1]]
            if array.size and array.ndim and not field.shape.startswith("any"):
                shapes.append([len(array) - 1, *array.shape[1:]])
            for shape in shapes:
                with editing(path, edited) as (manifest, _):
                    manifest["objects"][position]["fields"][field.key or name]["array"][2] = shape
                try:
                    pukeko.load(edited)
                    accepted.append(f"{type(part).__name__}.{name} {shape}")
                except pukeko.FileError:
                    pass
    assert not accepted, "Tie its size to another's, or check it in _is_sound."


@each(LEARNERS + FILTERS)
def test_a_part_that_was_fitted_to_other_columns_is_refused(kind, path):
    """Kernels would read a label that its arrays have no room for."""
    X, y = table_for(kind, 60)
    model = example(kind).fit(X, y)
    inner = [p for p in parts_of(model)[:-1] if isinstance(p, Estimator) and "_schema" in vars(p)]
    accepted = []
    for part in first_of_each_class(inner):
        before = copy.copy(vars(part))
        # The same width, so that only a check of the columns themselves can tell.
        vars(part).update(vars(_refitted_with_other_labels(part)))
        try:
            reloaded(model, path)
            accepted.append(type(part).__name__)
        except pukeko.FileError:
            pass
        part.__dict__ = before
    assert not accepted, "Check in _is_sound that it reads what it is handed."


def _refitted_with_other_labels(part):
    labels = tuple(f"label {n}" for n in range(11))
    first = Column(part._schema[0].name, "nominal", labels)
    schema = Schema((first, *part._schema.columns[1:]), part._schema.named)
    random = np.random.default_rng(0)
    matrix = random.integers(0, np.where(schema.is_nominal, schema.n_labels, 5), (60, len(schema)))
    y = np.arange(60.0) % (len(part._target.labels) or 7)
    other = part._fresh()
    other._train(Table(matrix.astype(float), schema, part._target, y))
    return other


def test_a_named_tuple_must_be_declared():
    kind = NamedTuple("Undeclared", [("size", int)])  # noqa: UP014
    kind.__module__ = "pukeko.trees.new"
    with pytest.raises(pukeko.OptionError, match="Declare it @storable"):
        Packer().pack(kind(3))


def test_two_classes_cannot_share_a_name():
    with pytest.raises(TypeError, match="both have a class Schema"):
        register(type("Schema", (), {"__module__": "pukeko.rules.new"}))
