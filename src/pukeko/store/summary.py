"""A saved model, for someone who did not train it."""

from typing import Any

from pukeko.core.data.schema import Column
from pukeko.core.errors import listing
from pukeko.core.learner import Learner
from pukeko.core.model.scheme import short_scheme
from pukeko.store.privacy import rows_held

_MOST_COLUMNS = 200


def summary_of(model: Any, decimals: int | None = None) -> str:
    if not isinstance(model, Learner):
        return "\n".join([repr(model), *_holdings(model)])
    columns = model._schema.columns
    lines = [f"  {_column_text(column)}" for column in columns[:_MOST_COLUMNS]]
    if len(columns) > _MOST_COLUMNS:
        lines.append(f"  and {len(columns) - _MOST_COLUMNS:,} more")
    lines += (f"  {name}: text, ignored" for _, name in model._schema.ignored)
    head = [
        f"Model:   {short_scheme(model)}",
        f"Target:  {_column_text(model._target)}",
        "Columns:",
    ]
    return "\n".join([*head, *lines, *_holdings(model), "", model.describe(decimals)])


def _holdings(model: Any) -> list[str]:
    held = [f"  {name}: {what}" for name, what in rows_held(model).items()]
    return (
        ["This file holds training data, so share it as you would the data:", *held] if held else []
    )


def _column_text(column: Column) -> str:
    if column.lacks_labels:
        return f"{column.name}: {'text' if column.kind == 'text' else 'labels'}, not stored"
    return f"{column.name}: {listing(column.texts) if column.is_nominal else column.kind}"
