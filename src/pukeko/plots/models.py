"""How a booster's error falls."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from pukeko.core.errors import OptionError
from pukeko.core.table import Table
from pukeko.evaluation.inner import error_of, loss_of
from pukeko.evaluation.methods import encode_test
from pukeko.plots.canvas import axes, legend


def boosting_error(
    model: Any, X: Any, y: Any, X_test: Any = None, y_test: Any = None, ax: Axes | None = None
) -> Axes:
    """A fitted booster's error after each round, on its training rows and on any test rows."""
    if not hasattr(model, "_staged_outputs"):
        raise OptionError(
            f"{type(model).__name__} has no rounds. Give a booster, such as AdaBoostM1."
        )
    model._require_fitted()
    given = {"training rows": (X, y), "test rows": (X_test, y_test)}
    tables = {
        name: encode_test(model, model._schema, model._target, *rows, None)
        for name, rows in given.items()
        if rows[0] is not None
    }
    return draw_rounds(model, tables, ax)


def draw_rounds(model: Any, tables: dict[str, Table], ax: Axes | None) -> Axes:
    measure = "error rate" if model._target.is_nominal else "root mean squared error"
    ax, lines = axes(ax, "Error by round", "round", measure), []
    for table in map(Table.labelled, tables.values()):
        losses = [[loss_of(outputs, table)] for outputs in model._staged_outputs(table)]
        errors = error_of(np.array(losses), table)
        marker = "." if len(errors) < 30 else ""
        lines += ax.plot(np.arange(1, len(errors) + 1), errors, marker=marker)
    ax.set_ylim(bottom=0)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    legend(ax, lines, list(tables))
    return ax
