"""Carrying out each kind of run with the library, and noting on the run what it found."""

import json
from collections.abc import Sequence
from functools import reduce
from itertools import product
from typing import Any

import pandas as pd

import pukeko
from pukeko.auto.learner import Auto
from pukeko.core.data.ties import take_named, with_ties
from pukeko.core.errors import OptionError
from pukeko.core.model.scheme import short_scheme
from pukeko.core.runtime.progress import announce
from pukeko.core.runtime.threads import checkpoint
from pukeko.evaluation.methods import CrossValidation, Method, OnTestSet, Split
from pukeko.experiment import jobs
from pukeko.experiment.editing import as_one, require_rows_only
from pukeko.experiment.filtering import filter_from
from pukeko.experiment.questions import Questions
from pukeko.io.dataset import Dataset
from pukeko.io.markup import MARKUPS
from pukeko.meta.filtered import FilteredClassifier, FilteredRegressor
from pukeko.workbench import scripts
from pukeko.workbench.answers import as_table
from pukeko.workbench.folder import Folder
from pukeko.workbench.kept_results import keep_result
from pukeko.workbench.models import MODEL_FILE, model_name, model_with_id
from pukeko.workbench.records import Contest, Evaluation, Ranking, Run, Scoring, Setup
from pukeko.workbench.tables import loaded

RESULT_FILE, PREDICTIONS_FILE = "result.npz", "predictions.csv"
_AUTOS_PERCENTAGE, _ROWS_SHOWN = 80, 100


def carry_out(folder: Folder, run: Run) -> None:
    match run.order:
        case Evaluation():
            repeat = _evaluate(folder, run, run.order)
        case Contest():
            repeat = _compare(folder, run, run.order)
        case Ranking():
            repeat = _select(folder, run, run.order)
        case Scoring():
            repeat = _score(folder, run, run.order)
    run.command, run.script = repeat


def _evaluate(folder: Folder, run: Run, order: Evaluation) -> scripts.Repeat:
    table = loaded(folder, run.setup)
    model = _with_filters(order.scheme, [] if order.has_filters else run.setup.filters, table.task)
    if isinstance(model, Auto) and order.method == "folds":  # each would have its own recipe
        order = order.model_copy(update={"method": "split", "percentage": _AUTOS_PERCENTAGE})
    method = _method(folder, run.setup, table.data, order)
    if isinstance(model, Auto):
        model = _recipe_of(model, table.data, method, order, run)
    scheme = short_scheme(model)
    questions = Questions(cheapest=order.cheapest, importance=order.importance)
    model = pukeko.from_weka(scheme, table.task)  # just as the command will
    outcome = jobs.run(jobs.Job(model, table.data, [method], order.cost, True, questions=questions))
    result = next(outcome.trials).result
    pukeko.save(outcome.model, folder.place_of(run) / MODEL_FILE)
    keep_result(result, folder.place_of(run) / RESULT_FILE)
    tables = {title: as_table(frame) for title, frame in result._tables().items()}
    run.found |= {"figures": result.to_dict(), "tables": tables, "text": str(result)}
    run.found["repeated"] = order.model_dump(include={"method", "percentage"})
    if "auto" in run.found:  # the recipe has the filters, and so has the run that repeats it
        run.found["repeated"] |= {"scheme": scheme, "has_filters": True}
    is_numeric = table.task == "regression"
    run.headline = f"RMSE {result.rmse:.4g}" if is_numeric else f"{result.accuracy:.1%} right"
    test = folder.shown(order.test_file) if order.test_file else None
    return scripts.of_evaluation(_source(folder, run.setup), scheme, table.task, order, test)


def _with_filters(scheme: str, filters: Sequence[str], task: Any) -> Any:
    model = pukeko.from_weka(scheme, task)
    if model._role == "filter":
        raise OptionError(f"{model._name} is a filter. Apply it on the Data screen.")
    steps = [filter_from(own, [task]) for own in filters]
    if not steps:
        return model
    if isinstance(model, Auto):  # so that its own folds refit them too
        return model.set_params(filter=as_one([*steps, *filter(None, [model.filter])]))
    kind = FilteredClassifier if task == "classification" else FilteredRegressor
    return kind(model, filter=as_one(steps))


def _method(folder: Folder, setup: Setup, data: Dataset, order: Evaluation) -> Method:
    if order.method == "folds":
        return CrossValidation(order.folds, order.seed)
    if order.method == "split":
        return Split(order.percentage, order.seed)
    require_rows_only(data, setup.edits)
    return OnTestSet(rows_of_test_file(folder, setup, data, order))


def rows_of_test_file(folder: Folder, setup: Setup, data: Dataset, order: Evaluation) -> Dataset:
    if order.test_file is None:
        raise OptionError("No test file is chosen. Upload one, or test on folds.")
    options: dict[str, Any] = setup.reading
    return pukeko.read(folder.path_of(order.test_file), like=data, **options)


def _recipe_of(auto: Auto, data: Dataset, method: Method, order: Evaluation, run: Run) -> Any:
    """The search sees only the training rows, so the test of its recipe is fair."""
    if order.cost is not None and auto.cost is None and not order.cheapest:
        auto.set_params(cost=order.cost)
    X, groups, times = take_named(data.X, data.groups, data.time)
    rows = with_ties(auto._encode_examples(X, data.y, data.weights), groups, times)
    auto._fit_encoded(rows.take(method.cut(rows)[0].train) if isinstance(method, Split) else rows)
    importances, board = auto.importances_, auto.leaderboard_
    board = board[[*board.columns.drop("scheme"), "scheme"]]
    run.found["auto"] = {
        "text": auto.describe(),
        "steps": auto._account.steps,
        "leaderboard": as_table(board.set_axis(board.index + 1)),
        "readable": auto.best_readable_,
        "importances": None if importances is None else importances.to_dict(),
    }
    announce("Testing the blend, and training it on all rows")
    return auto.recipe_


def _compare(folder: Folder, run: Run, order: Contest) -> scripts.Repeat:
    if not (order.schemes and run.setups):
        raise OptionError("Choose at least one learner and one table.")
    settings: Any = order.model_dump(include={"folds", "runs", "measure", "alpha"})
    models, found = {}, []
    for name, setup in run.setups.items():
        table = loaded(folder, setup)
        models[name] = {own: _scheme_for(own, setup.filters, table.task) for own in order.schemes}
        found.append(pukeko.compare(models[name], {name: table.data}, **settings, task=setup.task))
    result = reduce(pukeko.Comparison.joined, found)
    shows = product(("means", "ranking"), MARKUPS)
    run.found = {
        "heading": result._heading(),
        "summary": json.loads(result.summary.to_json(orient="records")),
        "tally": result.tally.to_dict("index"),
        "ranking": as_table(result.ranking),
        "exports": {f"{show}.{form}": result.table(show, form) for show, form in shows},
    }
    sources = {name: _source(folder, setup) for name, setup in run.setups.items()}
    return scripts.of_comparison(sources, models, order)


def _scheme_for(scheme: str, filters: Sequence[str], task: str) -> str:
    """One that does not suit the table is left for `compare` to report."""
    try:
        return short_scheme(_with_filters(scheme, filters, task))
    except OptionError:
        return (
            short_scheme(_with_filters(scheme, filters, pukeko.from_weka(scheme)._task))
            if filters
            else scheme
        )


def _select(folder: Folder, run: Run, order: Ranking) -> scripts.Repeat:
    table = loaded(folder, run.setup)
    selector, data = filter_from(order.selector, [table.task]), table.shown
    if not isinstance(selector, pukeko.selection.AttributeSelection):
        raise OptionError(f"{selector._name} ranks no columns. Use AttributeSelection.")
    evaluator, search = (short_scheme(selector._part(name)) for name in ("evaluator", "search"))
    settings: Any = {"groups": data.groups, "time": data.time, "task": run.setup.task, "folds": 0}
    result = pukeko.select(
        data.X, data.y, data.weights, evaluator=evaluator, search=search, **settings
    )
    run.found = result.to_dict()
    return scripts.of_selection(_source(folder, run.setup), evaluator, search)


def _score(folder: Folder, run: Run, order: Scoring) -> scripts.Repeat:
    model, head, n_rows = model_with_id(folder, order.model), list[pd.DataFrame](), 0
    are_classes = model._target.is_nominal

    def watched(frame: pd.DataFrame) -> pd.DataFrame:
        nonlocal n_rows
        checkpoint()
        if not head:
            head.append(frame.head(_ROWS_SHOWN))
        n_rows += len(frame)
        announce(f"{n_rows:,} rows so far")
        return frame

    path = folder.path_of(order.file)
    frames = pukeko.predict_file(model, path, probabilities=are_classes, keep=order.keep)
    pukeko.write_predictions(map(watched, frames), folder.place_of(run) / PREDICTIONS_FILE)
    shown = head[0] if head else pd.DataFrame()
    run.found, run.headline = (
        {"head": as_table(shown.set_axis(shown.index + 1))},
        f"{n_rows:,} rows",
    )
    name = model_name(folder, order.model)
    return scripts.of_scoring(name, folder.shown(order.file), are_classes, order.keep)


def _source(folder: Folder, setup: Setup) -> scripts.Source:
    return scripts.Source(folder.shown(setup.source), setup)
