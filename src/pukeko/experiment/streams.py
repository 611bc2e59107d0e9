"""Predicting and training on a file of any size, one chunk of rows at a time."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from typing import Any

import pandas as pd

from pukeko.core.errors import DataError, OptionError
from pukeko.core.incremental import Incremental
from pukeko.core.learner import Classifier, Learner
from pukeko.io.contents import Contents, as_known
from pukeko.io.options import Reading
from pukeko.io.sources import Source, columns_of, read_chunks
from pukeko.io.suspects import report_suspects
from pukeko.schemes.registry import components, short_name

MOST_LABELS = 100_000


def predict_file(
    model: Any,
    path: Source,
    *,
    probabilities: bool = False,
    keep: Sequence[str] = (),
    **options: Any,
) -> Iterator[pd.DataFrame]:
    """Predict a file's rows, and give a frame for each chunk of them.

    Columns are found by name, and read as the kinds that they had in training.

    Parameters
    ----------
    model : a fitted pukeko learner
    path : str or path
    probabilities : bool
        Whether to add a column `probability_LABEL` for each class, after `prediction`.
    keep : list of str
        Columns of the file to put first, such as an id.
    **options
        As for `read`.

    Examples
    --------
    >>> import pukeko
    >>> iris = pukeko.sample("iris")
    >>> model = pukeko.from_weka("J48").fit(iris.X, iris.y)
    >>> pd.concat(predict_file(model, "sample:iris", keep=["class"])).tail(1)
             class prediction
    149  virginica  virginica
    """
    if not isinstance(model, Learner):
        raise OptionError(
            f"A {type(model).__name__} does not know its columns as a pukeko learner does. "
            "Read the file with pukeko.read, and use the model in Python."
        )
    if probabilities and not isinstance(model, Classifier):
        raise OptionError(f"{model._name} predicts numbers, which have no probabilities.")
    expected = dict(list(columns_of(model).items())[: len(model._schema)])
    chunks = read_chunks(path, Reading.of(options), expected)
    return _predictions(model, chunks, probabilities, [keep] if isinstance(keep, str) else keep)


def _predictions(
    model: Any, chunks: Iterator[Contents], probabilities: bool, keep: Sequence[str]
) -> Iterator[pd.DataFrame]:
    n_done, has_warned = 0, False
    for chunk in chunks:
        kept = chunk.dense(as_known(keep, chunk.names))
        with warnings.catch_warnings(record=True) as caught, _counting_rows_after(n_done):
            warnings.simplefilter("always")
            outputs = model._outputs(_predictors(chunk, model))
        if caught and not has_warned:  # once is enough for unseen labels
            for warning in caught:
                warnings.warn(warning.message, stacklevel=2)
            has_warned = True
        columns = {"prediction": model._labels_of(outputs) if outputs.ndim == 2 else outputs}
        if probabilities:
            labels = (model._target.texts[k] for k in model._public_classes())
            shares = model._probabilities_of(outputs).T
            columns |= {f"probability_{label}": own for label, own in zip(labels, shares)}
        kept = kept.rename(columns={name: f"{name} (given)" for name in columns})
        frame = pd.concat([kept, pd.DataFrame(columns)], axis="columns")
        yield frame.set_axis(pd.RangeIndex(n_done, n_done + len(frame)))
        n_done += len(frame)


def _predictors(chunk: Contents, model: Learner) -> Any:
    names = chunk.names
    if model._schema.named:
        needed = set(model._schema.names)
        names = [name for name in names if name in needed]
    return chunk.select(names or chunk.names)


def fit_stream(model: Any, path: Source, target: str | None = None, **options: Any) -> Any:
    """Fit a learner that has `partial_fit` to a file that need not fit in memory, and return it.

    The file is read twice: first for its labels, unless it declares them, and then to learn. The
    first chunk settles the kinds of column, and any preprocessing. `options` are as for `read`.

    Examples
    --------
    >>> import pukeko
    >>> fit_stream(pukeko.from_weka("NaiveBayes"), "sample:iris").classes_.tolist()
    ['setosa', 'versicolor', 'virginica']
    """
    if not (isinstance(model, Learner) and hasattr(model, "partial_fit")):
        raise OptionError(
            f"{type(model).__name__} cannot learn from a stream. "
            f"Use one that can: {', '.join(_incremental_learners())}."
        )
    reading = Reading.of(options)
    model._forget()
    model._validate()
    labels = _labels_in(path, target, reading, isinstance(model, Classifier))
    n_done = 0
    for chunk in read_chunks(path, reading):
        frame = chunk.frame.copy()
        for name, cells in chunk.dense(list(labels)).items():
            frame[name] = pd.Categorical(cells, labels[name])
        data = replace(chunk, frame=frame).split(target)
        if model.__sklearn_is_fitted__() or (data.y.notna() & (data.weights > 0)).any():
            with _counting_rows_after(n_done):
                model.partial_fit(data.X, data.y, sample_weight=data.weights)
        n_done += len(frame)
    if not model.__sklearn_is_fitted__():
        raise DataError(f"No row of {path} has a target and a weight. Choose another target.")
    return model


def _incremental_learners() -> list[str]:
    return sorted({short_name(kind) for kind in components() if issubclass(kind, Incremental)})


@contextmanager
def _counting_rows_after(n_done: int) -> Iterator[None]:
    try:
        yield
    except DataError as error:
        if n_done == 0:
            raise
        raise DataError(f"Counting from after row {n_done:,}: {error}") from None


def _labels_in(path: Source, target: str | None, reading: Reading, classes: bool) -> dict[str, Any]:
    """Every label of each column that has labels, in the order that `read` would give."""
    chunks = read_chunks(path, reading)
    first = next(chunks)
    data = first.split(target)
    if not first.is_declared:
        report_suspects(data, str(path), reading)
    names = first.frame.select_dtypes(exclude=["number", "datetime", "datetimetz"]).columns.tolist()
    if first.is_declared:
        names = [name for name in names if first.frame[name].dtype != "category"]
    coded = [data.y.name] if classes and data.y.dtype.kind in "iuf" else []
    found: dict[str, dict[Any, None]] = {name: {} for name in names + coded}
    if not found:
        return {}
    for chunk in chain([first], chunks):
        for name, cells in chunk.dense(list(found)).items():
            found[name] |= dict.fromkeys(cells.dropna().unique().tolist())
            if len(found[name]) > MOST_LABELS or (name in coded and (cells % 1 > 0).any()):
                raise DataError(
                    f"{name!r} has over {MOST_LABELS:,} labels, or fractions for classes. "
                    "Leave it out with --drop, or choose another target."
                )
    return {n: sorted(map(int, own)) if n in coded else list(own) for n, own in found.items()}
