"""What goes on the page of an evaluation, a comparison or a decomposition."""

from importlib import resources
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
import pandas as pd

from pukeko import plots
from pukeko.core.compat.random import JavaRandom
from pukeko.core.errors import OptionError
from pukeko.evaluation.methods import percentage_split
from pukeko.evaluation.result import Result, titled_table
from pukeko.experiment.comparison import Comparison
from pukeko.experiment.decomposition import Decomposition
from pukeko.experiment.inspection.inspection import Inspection
from pukeko.io.dataset import Dataset
from pukeko.io.files import writing
from pukeko.plots.models import draw_rounds
from pukeko.plots.tree_layout import laid_out, model_inside
from pukeko.plots.trees import MOST_LEAVES, ems_of, size_for
from pukeko.report.evaluation import evaluation_pictures, evaluation_remarks
from pukeko.report.inspection import inspection_parts
from pukeko.report.pictures import Picture, picture

_BOXES = (
    "A box spans the middle half of a learner's folds. It is green if the learner is significantly "
    "better than the baseline, red and hatched if it is worse, and otherwise grey."
)
_MOST_CHARACTERS = 200_000
_MOST_TABLE_COLUMNS = 60


def write_report(
    result: Any,
    path: str | PathLike[str],
    *,
    model: Any = None,
    data: Dataset | None = None,
    command: str | None = None,
) -> None:
    """Write one self-contained HTML page.

    Parameters
    ----------
    result
        From `cross_validate`, `evaluate_split`, `evaluate_test`, `compare`, `bias_variance` or
        `inspect`.
    path : str or path
    model : fitted estimator, optional
        To be described, and drawn if it is a small tree.
    data : Dataset, optional
        The training data, to name it, and to show a booster's error by round.
    command : str, optional
        What repeats the run.
    """
    parts = {"findings": _findings_of(result)} | _parts_of(result)
    if data is not None and isinstance(result, Result):
        credit = f" ({data.credit})" if data.credit else ""
        parts["heading"] = f"Data:    {data.name}{credit}\n{parts['heading']}"
    if model is not None:
        text = model.describe() if hasattr(model, "describe") else repr(model)
        if len(text) > _MOST_CHARACTERS:
            text = text[:_MOST_CHARACTERS] + "\n[...] `pukeko show` prints all of a saved model."
        parts |= {"model": text, **_drawing(model)}
        if data is not None and hasattr(model, "_staged_outputs"):
            parts["pictures"].append(_rounds(model, data))
    source = resources.files("pukeko.report").joinpath("page.html").read_text("utf-8")
    page = jinja2.Template(source, autoescape=True).render(
        parts, command=command, version=version("pukeko")
    )
    with writing(Path(path)) as file:
        file.write(page.encode(errors="backslashreplace").decode())


def _findings_of(result: Any) -> list[Any]:
    if isinstance(result, Comparison):
        return [f"In {data}: {own}" for data, found in result.findings.items() for own in found]
    return list(getattr(result, "findings", ()))


def _parts_of(result: Any) -> dict[str, Any]:
    if isinstance(result, Inspection):
        return inspection_parts(result)
    further = {}
    if isinstance(result, Result):
        title, heading = f"{result._target.name}, by {result._setting.model}", result._heading()
        tables, pictures = result._tables(), evaluation_pictures(result)
        further = {"sections": result._sections_as_html(), "remarks": evaluation_remarks(result)}
    elif isinstance(result, Comparison):
        title, heading = "Comparison of learners", result._heading()
        tables = {"Means": result._table(), "Tests": result.summary.set_index(["data", "model"])}
        tables |= {"Ranking": result.ranking, "Wins of each row against each column": result.pairs}
        if failures := result._failures():
            tables["Failures"] = pd.Series(failures).to_frame("error")
        further = {"remarks": [_BOXES]}
        size = (5.6, 1.3 + 0.4 * result.summary["model"].nunique())
        pictures = [picture(plots.comparison, result, name, size=size) for name in result._scorings]
    elif isinstance(result, Decomposition):
        title, heading, tables = "Bias and variance", result._heading, {"Figures": result.figures}
        pictures = [picture(plots.bias_variance, result, size=(7, 1.2 + 0.4 * len(result.figures)))]
    else:
        raise OptionError(f"A {type(result).__name__} has no report. Give the result of a test.")
    shown = (item for item in tables.items() if item[1].shape[1] <= _MOST_TABLE_COLUMNS)
    texts = [titled_table(name, frame) for name, frame in shown]
    return {"title": title, "heading": heading, "tables": texts, "pictures": pictures, **further}


def _drawing(model: Any) -> dict[str, Any]:
    """The picture of a tree, or why there is none."""
    if not hasattr(inner := model_inside(model), "_outline"):
        return {}
    lines = inner._outline()
    if (n_leaves := sum(line.is_leaf for line in lines)) > MOST_LEAVES:
        return {
            "undrawn": f"The tree has {n_leaves:,} leaves, and only up to {MOST_LEAVES} are drawn. "
            "`pukeko show --dot` gives all of it for Graphviz."
        }
    return {"drawing": picture(plots.tree, model, size=size_for(laid_out(lines, ems_of)))}


def _rounds(model: Any, data: Dataset) -> Picture:
    """Of a copy that is trained on two thirds of the rows, so that the others can test it."""
    table = model._encode_examples(data.X, data.y, data.weights)
    train, test = (table.take(rows) for rows in percentage_split(len(table), 66, JavaRandom(1)))
    if np.isnan(train.y).all() or np.isnan(test.y).all():
        return picture(draw_rounds, model, {"training rows": table})
    parts = {"66% of the rows, to train": train, "the others, to test": test}
    return picture(draw_rounds, model._fresh()._fit_encoded(train), parts)
