"""What must hold of stored arrays before a kernel, which checks no bounds, may see them."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy import sparse

from pukeko.core.data.schema import Column, Schema
from pukeko.core.learner import Classifier, Learner, Regressor
from pukeko.core.table import Table

Rule = Callable[[Any], Iterator[Any]]
_RULES: dict[str, Rule] = {}


def require_sound(part: Any) -> None:
    """Each condition may rely on those before it, and on the rules of the base classes."""
    if not getattr(part, "__sklearn_is_fitted__", lambda: True)():
        return
    for kind in reversed(type(part).__mro__):
        if kind.__name__ in _RULES and not all(_RULES[kind.__name__](part)):
            raise ValueError(f"the arrays of a {type(part).__name__} do not fit together")


def agree(a: Schema, b: Schema) -> bool:
    return a is b or (
        np.array_equal(a.n_labels, b.n_labels) and np.array_equal(a.is_nominal, b.is_nominal)
    )


def _rule(name: str) -> Callable[[Rule], Rule]:
    """For a class and its subclasses. It is named, so that only those in use are imported."""
    return lambda rule: _RULES.setdefault(name, rule)


def _is(array: Any, *shape: int, dtype: Any = np.float64) -> bool:
    return type(array) is np.ndarray and array.dtype == dtype and array.shape == shape


def _are_codes(values: np.ndarray, column: Column) -> bool:
    known = values[~np.isnan(values)]
    return not column.is_nominal or bool(np.isin(known, np.arange(len(column.labels))).all())


def _fills(values: Any, schema: Schema) -> bool:
    """Whether there is a known value for each column, which for a nominal one is a label."""
    if not _is(values, len(schema)) or np.isnan(values).any():
        return False
    return all(_are_codes(values[[j]], schema[j]) for j in np.flatnonzero(schema.is_nominal))


def _scales(scaling: Any, width: int) -> bool:
    return type(scaling).__name__ == "Scaling" and all(_is(side, width) for side in scaling)


def _are_points(points: Any, width: int) -> bool:
    return type(points).__name__ == "Points" and points.rows.shape[1] == width


def _terms(model: Any) -> Schema:
    return [model._schema, *(step._schema_out for step in model._filters.filters)][-1]


def _holds_rows(table: Any, model: Learner) -> bool:
    if not (isinstance(table, Table) and agree(table.schema, model._schema)):
        return False
    return table.n_classes == len(model._target.labels) and not np.isnan(table.y).any()


@_rule("Column")
def _column(column: Column) -> Iterator[Any]:
    yield isinstance(column.name, str) and isinstance(column.labels, tuple)
    yield column.is_nominal or (column.kind in ("numeric", "date") and not column.labels)
    yield not any(isinstance(label, list | dict | np.ndarray) for label in column.labels)
    yield len({label for label in column.labels if label == label} - {None}) == len(column.labels)
    yield isinstance(column.dtype, str) and np.dtype(column.dtype).kind in "biufOU"
    yield np.dtype(column.dtype).itemsize <= 2**16 + 4 * max(map(len, column.texts), default=0)


@_rule("Schema")
def _schema(schema: Schema) -> Iterator[Any]:
    yield isinstance(schema.columns, tuple) and all(type(c) is Column for c in schema.columns)
    yield all(column.labels for column in schema.columns if column.is_nominal)


@_rule("Table")
def _table(table: Table) -> Iterator[Any]:
    yield type(table.schema) is Schema and type(table.target) is Column
    yield table.matrix.shape == (len(table), table.n_columns) and table.matrix.dtype == np.float64
    yield _is(table.y, len(table)) and _is(table.weights, len(table)) and (table.weights >= 0).all()
    yield _are_codes(table.y, table.target)
    for j in np.flatnonzero(table.schema.is_nominal):
        yield _are_codes(table.columns[j], table.schema[j])


@_rule("JavaRandom")
def _random(random: Any) -> Iterator[Any]:
    yield _is(random.state, 2, dtype=np.int64)


@_rule("Estimator")
def _estimator(model: Any) -> Iterator[Any]:
    yield type(model._schema) is Schema and type(model._target) is Column


@_rule("Regressor")
def _regressor(model: Any) -> Iterator[Any]:
    yield not model._target.is_nominal


@_rule("Classifier")
def _classifier(model: Any) -> Iterator[Any]:
    k = len(model._target.labels)
    yield k and _is(model._seen, k, dtype=np.bool_) and _is(model._prior, k)


@_rule("ScalingFilter")
def _scaling(step: Any) -> Iterator[Any]:
    width, nominal = len(step._schema), step._schema.is_nominal
    yield _is(step.centre_, width) and _is(step.spread_, width)
    yield (step.centre_[nominal] == 0).all() and (step.spread_[nominal] == 1).all()


@_rule("ReplaceMissingValues")
def _filling(step: Any) -> Iterator[Any]:
    yield _fills(step.fill_, step._schema)


@_rule("IndicatorFilter")
def _indicators(step: Any) -> Iterator[Any]:
    for position, columns, rank, low, high in step._recodings:
        yield _is(rank, step._schema.n_labels[position], dtype=np.int64)
        yield all(_is(bounds, len(columns), dtype=np.int64) for bounds in (low, high))


@_rule("NumericToNominal")
def _converted(step: Any) -> Iterator[Any]:
    changed = np.flatnonzero(step._schema.n_labels != step._schema_out.n_labels)
    yield step._converted.dtype == np.int64 and np.array_equal(np.unique(step._converted), changed)


@_rule("Binning")
def _bins(step: Any) -> Iterator[Any]:
    pieces = [piece for at in step._cuts for piece in step._pieces(at)]
    for piece, column in zip(pieces, step._schema_out.columns, strict=True):
        yield piece is None or _is(piece, len(column.labels) - 1)
    kept = [own for own, at in zip(step._schema.columns, step._cuts, strict=True) if at is None]
    yield kept == [out for out, piece in zip(step._schema_out.columns, pieces) if piece is None]


@_rule("FunctionLearner")
def _function(model: Any) -> Iterator[Any]:
    yield _is(model.terms_, len(_terms(model)), dtype=object)


@_rule("LinearModel")
def _line(model: Any) -> Iterator[Any]:
    yield _is(model.coef_, len(model.terms_)) and type(model.intercept_) is float


@_rule("RBFNetwork")
def _clusters(model: Any) -> Iterator[Any]:
    schema = _terms(model)
    for cluster in model._clusters:
        yield _fills(cluster.fill, schema)
        for j, shares in zip(np.flatnonzero(schema.is_nominal), cluster.log_shares, strict=True):
            yield _is(shares, schema.n_labels[j])


@_rule("M5P")
def _model_tree(model: Any) -> Iterator[Any]:
    yield _is(model._models, len(model._tree.n_children), len(model.terms_) + 1)


@_rule("TreeLearner")
def _tree(model: Any) -> Iterator[Any]:
    tree, size = model._tree, len(model._tree.n_children)
    yield type(tree).__name__ == "Tree" and all(_is(f, size, dtype=np.int32) for f in tree[:4])
    yield all(_is(field, size) for field in tree[4:7])
    yield _is(tree.tally, size, len(model._target.labels) or 3)
    yield _is(model._answers, size, len(model._target.labels) or 1)
    yield tree.fits(model._tested_schema().n_labels)


@_rule("DecisionStump")
def _stump(model: Any) -> Iterator[Any]:
    yield model._leaves.dtype == np.float64 and len(model._leaves) == 3
    yield type(model._point) is float and type(model._column) in (int, type(None))


@_rule("NaiveBayes")
def _naive_bayes(model: Any) -> Iterator[Any]:
    k = len(model._target.labels)
    yield _is(model._counts, k) and len(model._densities) == len(_terms(model))
    for density, n_labels in zip(model._densities, _terms(model).n_labels):
        yield (type(density).__name__ == "LabelCounts") == bool(n_labels)
        yield not n_labels or _is(density.counts, k, n_labels)
        yield not hasattr(density, "sums") or _is(density.sums, k, 3)
        yield all(_is(own, 2, own.shape[1]) for own in getattr(density, "centres", ()))


@_rule("IBk")
def _neighbours(model: Any) -> Iterator[Any]:
    from pukeko.simple._neighbours import BLOCK

    store, width, n = model._store, len(model._schema), len(model._rows)
    n_blocks = math.ceil(n / BLOCK)
    yield type(store).__name__ == "Store" and _holds_rows(model._rows, model)
    yield _is(store.blocks, n_blocks, width, BLOCK) and _is(store.ends, width, 2)
    yield _is(store.lows, width, n_blocks) and _is(store.highs, width, n_blocks)
    yield _is(store.is_nominal, width, dtype=np.bool_) and _scales(model._scaling, width)
    yield _is(store.y, n) and _is(store.weights, n) and not np.isnan(store.y).any()
    yield _are_codes(store.y, model._target)
    yield type(model.n_neighbors_) is int and 1 <= model.n_neighbors_ <= n


@_rule("MultilayerPerceptron")
def _network(model: Any) -> Iterator[Any]:
    from pukeko.functions._solvers.network import weights_shape

    sizes, weights, is_linear = model._network
    yield _is(sizes, max(len(sizes), 2), dtype=np.int64) and isinstance(is_linear, bool)
    yield sizes[0] == len(model.terms_) and _scales(model._scaling, sizes[0])
    yield (sizes[1:] > 0).all() and _is(weights, *weights_shape(sizes.tolist()))


@_rule("Points")
def _points(points: Any) -> Iterator[Any]:
    n, width = points.rows.shape
    yield sparse.issparse(points.rows) or (_is(points.rows, n, width) and points.shift is None)
    yield _is(points.squared_norms, n) and (points.shift is None) == (points.overlaps is None)
    yield points.shift is None or (_is(points.shift, width) and _is(points.overlaps, n))


@_rule("Machines")
def _machines(machines: Any) -> Iterator[Any]:
    (starts, places, values), n = machines.coefficients, len(machines.intercepts)
    yield _is(machines.intercepts, n) and _is(starts, n + 1, dtype=np.int32)
    yield _is(values, len(values)) and _is(places, len(values), dtype=np.int32)
    matrix = machines.coefficient_matrix()
    matrix.check_format(full_check=True)
    yield starts[-1] == len(values) and (np.diff(starts) >= 0).all() and matrix.has_sorted_indices


@_rule("SupportVectorMachine")
def _support_vectors(model: Any) -> Iterator[Any]:
    machines, width = model._machines, len(model.terms_)
    n_pairs = math.comb(len(model._target.labels), 2)
    yield type(machines).__name__ == "Machines" and len(machines.intercepts) == max(n_pairs, 1)
    yield _are_points(machines.support, width) and _scales(model._scaling, width)
    yield model._is_sparse == sparse.issparse(machines.support.rows)
    yield machines.weights is None or _is(machines.weights, width, max(n_pairs, 1))
    yield isinstance(model, Regressor) or _is(model._pair_weights, n_pairs)


@_rule("VotedPerceptron")
def _voted(model: Any) -> Iterator[Any]:
    yield _are_points(model._mistakes, len(model.terms_))
    yield _is(model._signs, model._mistakes.size) and _is(model.votes_, model._mistakes.size + 1)


@_rule("Perceptron")
def _perceptron(model: Any) -> Iterator[Any]:
    yield _is(model._weights, len(model.terms_) + 1) and len(model._target.labels) <= 2


@_rule("Winnow")
def _winnow(model: Any) -> Iterator[Any]:
    yield _is(model._weights, 2, len(model.terms_)) and _is(model._cuts, len(model.terms_))
    yield len(model._target.labels) <= 2


@_rule("AdaBoostM1")
def _adaboost(model: Any) -> Iterator[Any]:
    for member in model._members:
        yield isinstance(member, Classifier) and agree(member._schema, model._schema)
        yield len(member._target.labels) == len(model._target.labels)


def _are_rounds(members: Any, per_round: int, model: Any) -> bool:
    return len(members) % per_round == 0 and all(
        isinstance(member, Regressor) and agree(member._schema, model._schema) for member in members
    )


@_rule("LogitBoost")
def _logit_boost(model: Any) -> Iterator[Any]:
    yield _is(model._start, len(model._target.labels))
    yield _are_rounds(model._members, model._per_round(), model)


@_rule("RacedIncrementalLogitBoost")
def _raced(model: Any) -> Iterator[Any]:
    k, n_held = len(model._target.labels), len(model._validation)
    yield _holds_rows(model._validation, model) and _holds_rows(model._recent, model)
    yield _are_rounds(model._members, k, model) and type(model._random).__name__ == "JavaRandom"
    for _, members, scores in model._committees:
        yield not members or (n_held == model.validation_size and _is(scores, k, n_held))
        yield _are_rounds(members, k, model)
