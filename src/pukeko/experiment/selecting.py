"""Choosing columns on all rows, and again in each fold, to see how firm the choice is."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.compat.words import split_words
from pukeko.core.data.target import Task, encode_examples, natural_task
from pukeko.core.data.ties import take_named, with_ties
from pukeko.core.errors import DataError, OptionError
from pukeko.core.learner import training_rows
from pukeko.core.model.estimator import require_cells
from pukeko.core.model.ranges import counts_columns
from pukeko.core.runtime.threads import run_each
from pukeko.core.table import NO_TARGET, Table
from pukeko.evaluation.finding import warn_of
from pukeko.evaluation.held_out import fitting_cells
from pukeko.evaluation.methods import FOLDS, CrossValidation, ties_in_words
from pukeko.experiment.inspection.findings import findings_in
from pukeko.experiment.selection import Selection
from pukeko.schemes.parser import from_words, tasks_for
from pukeko.selection._base import Found, SubsetEvaluator
from pukeko.selection.selector import AttributeSelection


def select(
    X: Any,
    y: Any,
    sample_weight: Any = None,
    *,
    evaluator: Any = None,
    search: Any = None,
    folds: int | None = None,
    seed: int = 1,
    groups: Any = None,
    time: Any = None,
    task: Task | None = None,
) -> Selection:
    """Rank the columns and choose among them, on all rows and then on each fold's training rows.

    The folds show how firm the choice is, and not how well a learner does with it. For that,
    cross-validate an AttributeSelectedClassifier, which never chooses by its test rows.

    Parameters
    ----------
    X, y, sample_weight
        As for `fit`.
    evaluator : str or evaluator, optional
        What scores the columns, such as `"ReliefFAttributeEval -K 5"`; by default CfsSubsetEval.
    search : str or search, optional
        What chooses among them; by default BestFirst, or Ranker for scores of single columns.
    folds, seed : int
        Weka's `-x` and `-n`. 0 folds means none. There are 10 by default, but none for principal
        components, which differ from fold to fold.
    groups, time : array or column name, optional
        As for `cross_validate`.
    task : {"classification", "regression"}, optional
        By default, what the evaluator and the target leave.

    Examples
    --------
    >>> import pukeko
    >>> iris = pukeko.sample("iris")
    >>> select(iris.X, iris.y).selected
    ['petal length (cm)', 'petal width (cm)']
    """
    if task not in (None, "classification", "regression"):
        raise OptionError(f"The task must be 'classification' or 'regression', not {task!r}.")
    tasks = [task] if task else tasks_for(y)
    selector = AttributeSelection(
        _made(evaluator, "evaluator", tasks), _made(search, "search", tasks)
    )
    selector._validate()
    if folds is None:
        folds = FOLDS.default if selector._supervised else 0
    method = CrossValidation(folds, seed) if folds else None

    X, groups, time = take_named(X, groups, time)
    if task is None:  # an evaluator of classes is to refuse numbers in its own words
        task = (
            natural_task(y) if selector._part("evaluator")._needs_classes else selector._task_for(y)
        )
    table = encode_examples(X, y, sample_weight, task, "The evaluator")
    table = with_ties(table, groups, time)
    if table.schema.is_free_text.any() and not counts_columns(selector):
        if table.schema.is_free_text.all():
            raise DataError(
                "Every column is free text, which no evaluator scores. Make columns of its words "
                "with the filter StringToWordVector, or name it with --labels."
            )
        table = table.without_free_text()
    require_cells(table)
    warn_of(findings_in(table), stacklevel=2)
    return run_selection(selector, table, method)


def run_selection(
    selector: AttributeSelection, table: Table, method: CrossValidation | None
) -> Selection:
    """Choose on all rows, and in the folds of any method. The selector stays as it is."""
    if method is not None and not selector._supervised:
        raise OptionError(
            f"{type(selector.evaluator).__name__} makes other columns in each fold, so folds "
            "cannot be compared. Leave them out."
        )
    parts = [] if method is None else method.cut(table)
    search = selector._part("search")
    if search._gives_ranking:  # to the end, so that every column gets its figures
        selector = selector._fresh(search=search._fresh(n_columns=None, threshold=None))

    def fitted(rows: Table) -> AttributeSelection:
        copy = selector._fresh()
        copy._train(_weighty(rows))
        return copy

    on_all = fitted(table)
    in_folds = run_each(
        lambda part: fitted(table.take(part.train))._found,
        parts,
        label="Folds",
        cells=fitting_cells(table, len(parts)),
    )
    names = pd.Index(on_all._candidates.names, name="column")
    if search._gives_ranking:
        chosen = search._best_of(*on_all._found).columns
        figures = _of_rankings(on_all._found, in_folds, len(names))
    else:
        chosen = on_all._found.columns
        figures = _of_subsets(selector._part("evaluator"), _weighty(table), in_folds)
    figures.insert(0, "selected", figures.index.isin(chosen))
    figures.index = names[figures.index]
    how = f"{method.title}{ties_in_words(table)}, seed {method.seed}" if method else ""
    return Selection(figures, names[chosen].tolist(), on_all.merit_, on_all, search, how)


def _made(part: Any, role: str, tasks: Sequence[str]) -> Any:
    return from_words(split_words(part), tasks, role) if isinstance(part, str) else part


def _weighty(table: Table) -> Table:
    return table if table.target is NO_TARGET else training_rows(table)


def _of_rankings(on_all: Found, in_folds: list[Found], n_columns: int) -> pd.DataFrame:
    """By the columns' positions, in the order of the ranking. Any that it leaves out come last."""
    figures = pd.DataFrame({"score": on_all.scores}, on_all.columns)
    if in_folds:
        scores = pd.DataFrame([dict(zip(*found)) for found in in_folds])
        ranks = pd.DataFrame([dict(zip(found.columns, count(1.0))) for found in in_folds])
        for name, values in (("score", scores), ("rank", ranks)):
            figures[f"mean_{name}"], figures[f"{name}_sd"] = values.mean(), values.std(ddof=0)
    unranked = np.setdiff1d(np.arange(n_columns), on_all.columns)
    return figures.reindex([*on_all.columns, *unranked])


def _of_subsets(evaluator: SubsetEvaluator, table: Table, in_folds: list[Found]) -> pd.DataFrame:
    """By the columns' positions, the one that is best alone first."""
    merits, columns = evaluator._merits(evaluator._rows_of(table)), np.arange(table.n_columns)
    figures = pd.DataFrame({"score": merits.of_neighbours(np.zeros(len(columns), bool), columns)})
    if in_folds:
        choices = np.concatenate([found.columns for found in in_folds])
        figures["folds_selected"] = np.bincount(choices, minlength=len(columns))
    return figures.sort_values("score", ascending=False, kind="stable")
