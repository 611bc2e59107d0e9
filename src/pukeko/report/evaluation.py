"""The pictures and the further tables on the page of an evaluation."""

import warnings
from collections.abc import Callable
from typing import Any

from pukeko import plots
from pukeko.core.errors import FitWarning
from pukeko.evaluation.classes import ClassificationResult
from pukeko.evaluation.result import Result
from pukeko.report.pictures import Picture, picture

_NO_IMPORTANCES = "To see which columns matter, add --importance (in Python, importance=True)."


def evaluation_pictures(result: Result) -> list[Picture]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FitWarning)  # the page has the caveat among its remarks
        pictures = [picture(plot, result) for plot in _plots_of_predictions(result)]
    if result.importances is not None:
        pictures.append(picture(plots.importances, result))
    if result.learning_curve is not None:
        pictures.append(picture(plots.learning_curve, result))
    return pictures


def evaluation_remarks(result: Result) -> list[str]:
    remarks = [result._setting.caveat, _NO_IMPORTANCES if result.importances is None else ""]
    return list(filter(None, remarks))


def _plots_of_predictions(result: Result) -> list[Callable[..., Any]]:
    if not isinstance(result, ClassificationResult):
        return [plots.predicted_against_actual, plots.residuals]
    kinds: list[Callable[..., Any]] = [plots.confusion, plots.roc, plots.precision_recall]
    is_about_one_class = len(result.classes) == 2 or result._setting.shows_thresholds
    if is_about_one_class:
        kinds += [plots.lift, plots.thresholds, plots.cost_curve]
    return [*kinds, plots.calibration]
