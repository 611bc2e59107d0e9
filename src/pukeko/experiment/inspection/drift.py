"""Columns of new rows that are no longer what they were in training."""

from collections.abc import Iterator

import numpy as np

from pukeko.core.data.extents import Extents
from pukeko.core.data.schema import Schema
from pukeko.core.errors import listing
from pukeko.evaluation.finding import Finding, Remedy

_FEWEST_ROWS = 5
_BY_CHANCE = 0.001
_FAR = 3
"""So many times the training range away, even a single row is worth a word."""
_MOST_TOLD = 5


def drift(schema: Schema, before: Extents | None, now: Extents) -> Iterator[Finding]:
    """`before` is None for a model that does not know its training ranges."""
    if before is None or not before.n_rows:
        return
    has_cells = np.array([not column.lacks_labels for column in schema.columns], np.bool_)
    chance = (1 - before.n_known / before.n_rows) ** now.n_rows
    emptied = np.flatnonzero(has_cells & (now.n_known == 0) & (chance < _BY_CHANCE))
    if len(emptied) and now.n_rows >= _FEWEST_ROWS:
        names = tuple(schema[j].name for j in emptied)
        sentence = (
            f"{listing(names)} had values in training, but none that the model knows in these "
            f"{now.n_rows:,} rows."
        )
        advice = "Check how the rows were exported or, if it will stay so, train again with"
        yield Finding("emptied", names, sentence, advice, Remedy("drop", names))

    with np.errstate(over="ignore"):
        gaps, spans = (
            np.fmax(now.low - before.high, before.low - now.high),
            before.high - before.low,
        )
        is_telling = (now.n_known >= _FEWEST_ROWS) | ((spans > 0) & (gaps > _FAR * spans))
    # Dates are left out, since new rows are later as a matter of course.
    places = np.flatnonzero((gaps > 0) & is_telling).tolist()
    outside = [j for j in places if schema[j].kind == "numeric"]
    if outside:
        names = tuple(schema[j].name for j in outside)
        ranges = "; ".join(
            f"{schema[j].name!r} is {_range(now, j)}, and was {_range(before, j)}"
            for j in outside[:_MOST_TOLD]
        )
        more = f"; and {len(outside) - _MOST_TOLD:,} more" if len(outside) > _MOST_TOLD else ""
        sentence = f"These rows lie wholly outside the training range: {ranges}{more}."
        advice = "Check the units, or train again with rows like these"
        yield Finding("out_of_range", names, sentence, advice)


def _range(extents: Extents, position: int) -> str:
    low, high = extents.low[position], extents.high[position]
    return f"{low:.6g}" if low == high else f"{low:.6g} to {high:.6g}"
