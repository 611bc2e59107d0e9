"""Predicting and training on a file of any size, one chunk of rows at a time."""

import warnings
from collections.abc import Iterator, Sequence, Sized
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from pukeko.core.compat.words import split_words
from pukeko.core.data.extents import extents_of
from pukeko.core.data.target import Task
from pukeko.core.errors import DataError, FileError, OptionError
from pukeko.core.incremental import Incremental
from pukeko.core.learner import Classifier, Learner
from pukeko.evaluation.finding import warn_of
from pukeko.evaluation.predictions import beside
from pukeko.experiment.inspection.drift import drift
from pukeko.experiment.predicting import Predictor
from pukeko.io.contents import Contents
from pukeko.io.options import Reading
from pukeko.io.predictions import Batches
from pukeko.io.request import Chunks, Request
from pukeko.io.sheets.evidence import MOST_LABELS
from pukeko.io.sources import Source, listed, open_source, refuse_one_class_and_blanks, training_of
from pukeko.schemes.parser import from_words, model_for
from pukeko.schemes.registry import components, short_name


def predict_file(
    model: Any,
    path: Source,
    *,
    probabilities: bool = False,
    keep: Sequence[str] = (),
    threshold: float | None = None,
    positive: Any = None,
    cost: Any = None,
    interval: float | None = None,
    **options: Any,
) -> Iterator[pd.DataFrame]:
    """Predict a file's rows, and give a frame for each chunk of them.

    Columns are found by name, and read with the kinds and missing marks of training.

    Parameters
    ----------
    model : a fitted pukeko learner
    path : str or path
    probabilities : bool
        Whether to add a column `probability_LABEL` for each class, after `prediction`.
    keep : list of str
        Columns of the file to put first, just as they are written, such as an id.
    threshold, positive, cost, interval : optional
        As for `predict_frame`.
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
    predictor = Predictor(model, probabilities, threshold, positive, cost, interval)
    training = training_of(model)
    predictors = dict(list(training.columns.items())[: len(model._schema)])
    request = Request(
        Reading.of(options),
        like=training._replace(columns=predictors),
        whole=False,
        keep=listed(keep),
    )
    chunks = open_source(path, request)
    frames = _predictions(model, chunks, predictor)
    return Batches(frames, count_rows=lambda: sum(len(chunk.frame) for chunk in chunks()))


def _predictions(model: Any, chunks: Chunks, predictor: Predictor) -> Iterator[pd.DataFrame]:
    n_done, has_warned, extents = 0, False, None
    for chunk in chunks():
        with warnings.catch_warnings(record=True) as caught, _counting_rows_after(n_done):
            warnings.simplefilter("always")
            table = model._encode(_predictors(chunk, model))
            columns = predictor.columns(table)
        extents = extents_of(table) if extents is None else extents.joined(extents_of(table))
        if caught and not has_warned:  # once is enough for unseen labels
            for warning in caught:
                warnings.warn(warning.message, stacklevel=2)
            has_warned = True
        frame = beside(chunk.kept, columns)
        yield frame.set_axis(pd.RangeIndex(n_done, n_done + len(frame)))
        n_done += len(frame)
    if extents is not None:  # only the whole file can be judged
        warn_of(drift(model._schema, getattr(model, "_extents", None), extents), stacklevel=2)


def _predictors(chunk: Contents, model: Learner) -> Any:
    names = chunk.names
    if model._schema.named:
        needed = set(model._schema.names)
        names = [name for name in names if name in needed]
    return chunk.select(names or chunk.names)


def fit_stream(
    model: Any, path: Source, target: str | None = None, *, task: Task | None = None, **options: Any
) -> Any:
    """Fit a learner that has `partial_fit` to a file that need not fit in memory, and return it.

    The file is read several times: for its kinds of column, for its labels, and then to learn.
    Any preprocessing is fitted to the first chunk. `model` may be a scheme string, which takes the
    `task` or else the one that the target suggests. `options` are as for `read`.

    Examples
    --------
    >>> import pukeko
    >>> fit_stream(pukeko.from_weka("NaiveBayes"), "sample:iris").classes_.tolist()
    ['setosa', 'versicolor', 'virginica']
    """
    tasks = [task] if task else ["classification", "regression"]
    _require_incremental(from_words(split_words(model), tasks) if isinstance(model, str) else model)
    if Path(path).is_fifo() or Path(path).is_char_device():
        raise FileError(
            f"{path} is a pipe, and a stream is read several times. Save it as a file first."
        )
    chunks = open_source(path, Request(Reading.of(options), target, whole=False))
    labels, targets = _labels_in(chunks, target)
    if isinstance(model, str):
        model = model_for(model, targets.dropna(), task)
        _require_incremental(model)
    if isinstance(model, Classifier) and targets.dtype.kind in "iuf":
        labels[str(targets.name)] = _coded_classes(targets.dropna())
    model._forget()
    n_done = 0
    for chunk in chunks():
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


def _require_incremental(model: Any) -> None:
    if not (isinstance(model, Learner) and hasattr(model, "partial_fit")):
        names = sorted({short_name(kind) for kind in components() if issubclass(kind, Incremental)})
        raise OptionError(
            f"{type(model).__name__} cannot learn from a stream. "
            f"Use one that can: {', '.join(names)}."
        )
    model._validate()


@contextmanager
def _counting_rows_after(n_done: int) -> Iterator[None]:
    try:
        yield
    except DataError as error:
        if n_done == 0:
            raise
        raise DataError(f"Counting from after row {n_done:,}: {error}") from None


def _labels_in(chunks: Chunks, target: str | None) -> tuple[dict[str, list[Any]], pd.Series]:
    """Every label of each column that has labels, in the order that `read` would give.

    Also gives the distinct targets, or as many as a column may have labels.
    """
    found: dict[str, dict[Any, None]] = {}
    targets = None
    for chunk in chunks():
        y = chunk.split(target).y
        if targets is None or len(targets) <= MOST_LABELS:
            targets = pd.concat([targets, y]).drop_duplicates()
        for name, cells in chunk.frame.items():
            if _has_undeclared_labels(cells, chunk):
                labels = cells.cat.categories if cells.dtype == "category" else cells.dropna()
                found.setdefault(name, {}).update(dict.fromkeys(labels.tolist()))
                _require_few(found[name], name)
    assert targets is not None
    if not chunk.is_declared:
        refuse_one_class_and_blanks(targets)
    return {name: list(labels) for name, labels in found.items()}, targets


def _has_undeclared_labels(cells: pd.Series, chunk: Contents) -> bool:
    """In ARFF those are strings. In a sheet, strings are free text, and labels categorical."""
    if cells.dtype == "category":
        return not (chunk.is_declared or cells.cat.ordered)
    return chunk.is_declared and cells.dtype.kind == "O"


def _coded_classes(targets: pd.Series) -> list[int]:
    if (targets % 1 > 0).any():
        raise DataError(
            f"The target {targets.name!r} has fractions, which are no classes. "
            "Use a learner that predicts numbers, or choose another target."
        )
    _require_few(targets, str(targets.name))
    return sorted(map(int, targets))


def _require_few(labels: Sized, name: str) -> None:
    if len(labels) > MOST_LABELS:
        raise DataError(
            f"{name!r} has over {MOST_LABELS:,} labels, which is the limit. "
            "Leave it out with --drop, or choose another target."
        )
