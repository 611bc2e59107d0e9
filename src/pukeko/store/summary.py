"""A saved model, for someone who did not train it."""

from typing import Any

from pukeko.core.data.schema import Column
from pukeko.core.errors import listing
from pukeko.core.learner import Learner
from pukeko.core.model.scheme import short_scheme

_MOST_COLUMNS = 200


def summary_of(model: Any) -> str:
    if not isinstance(model, Learner):
        return repr(model)
    columns = model._schema.columns
    lines = [f"  {_column_text(column)}" for column in columns[:_MOST_COLUMNS]]
    if len(columns) > _MOST_COLUMNS:
        lines.append(f"  and {len(columns) - _MOST_COLUMNS:,} more")
    head = [
        f"Model:   {short_scheme(model)}",
        f"Target:  {_column_text(model._target)}",
        "Columns:",
    ]
    return "\n".join([*head, *lines, "", model.describe()])


def _column_text(column: Column) -> str:
    return f"{column.name}: {listing(column.texts) if column.is_nominal else column.kind}"
