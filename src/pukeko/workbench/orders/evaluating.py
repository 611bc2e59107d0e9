"""Testing one learner, and keeping its model and predictions."""

from typing import Any

import pukeko
from pukeko.auto.learner import Auto
from pukeko.core.data.ties import take_named, with_ties
from pukeko.core.errors import OptionError
from pukeko.core.model.scheme import short_scheme
from pukeko.core.runtime.progress import announce
from pukeko.evaluation.methods import CrossValidation, Method, OnTestSet, Split
from pukeko.experiment import jobs
from pukeko.experiment.editing import require_rows_only
from pukeko.experiment.questions import Questions
from pukeko.io.dataset import Dataset
from pukeko.workbench import scripts
from pukeko.workbench.answers import as_table
from pukeko.workbench.folder import Folder
from pukeko.workbench.kept_results import keep_result
from pukeko.workbench.models import MODEL_FILE
from pukeko.workbench.orders.filtering import with_filters
from pukeko.workbench.records import Evaluation, Run, Setup
from pukeko.workbench.tables import loaded

RESULT_FILE = "result.npz"
_AUTOS_PERCENTAGE = 80


def evaluate(folder: Folder, run: Run, order: Evaluation) -> scripts.Repeat:
    table = loaded(folder, run.setup)
    model = with_filters(order.scheme, [] if order.has_filters else run.setup.filters, table.task)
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
    test = folder.shown(order.test_file) if order.method == "test" and order.test_file else None
    return scripts.of_evaluation(
        scripts.Source.of(folder, run.setup), scheme, table.task, order, test
    )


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
