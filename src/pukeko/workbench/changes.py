"""Changing a table's setup, so that each earlier step goes on meaning what it did."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from pukeko.core.errors import OptionError, PukekoError
from pukeko.core.model.scheme import short_scheme
from pukeko.experiment.editing import is_edit
from pukeko.experiment.filtering import filter_from
from pukeko.filters import RemoveByName, RemoveRange
from pukeko.filters._counting import counts_alike, has_column_numbers
from pukeko.filters.rows._base import RowFilter
from pukeko.workbench.folder import Folder
from pukeko.workbench.records import Choices, Setup
from pukeko.workbench.tables import loaded, names_in_order

_REMEDY = "Undo that step, make this change, and then apply it again."


def with_choices(folder: Folder, setup: Setup, choices: Choices) -> Setup:
    """It is refused if a step that counts rows or columns would then reach others."""
    new = setup.but(**choices.model_dump())
    for (scheme, before), (_, after) in zip(_steps(setup), _steps(new)):
        if what := _shifted(folder, scheme, before, after):
            raise OptionError(f"{scheme} counts {what}, which this change would shift. {_REMEDY}")
    return new


def _steps(setup: Setup) -> Iterator[tuple[str, Setup]]:
    """Each, with the setup of the table that it is applied to."""
    for n, scheme in enumerate(setup.edits):
        yield scheme, setup.but(edits=setup.edits[:n], filters=[])
    for n, scheme in enumerate(setup.filters):
        yield scheme, setup.but(filters=setup.filters[:n])


def _shifted(folder: Folder, scheme: str, before: Setup, after: Setup) -> str | None:
    step = filter_from(scheme, ["classification", "regression"])
    if not (isinstance(step, RemoveRange) or has_column_numbers(step)):
        return None
    with suppress(PukekoError):  # a table that cannot be made says why itself
        old, new = loaded(folder, before).shown, loaded(folder, after).shown
        if isinstance(step, RemoveRange):
            is_same_sheet = before.reading.get("sheet") == after.reading.get("sheet")
            return None if is_same_sheet and len(old.y) == len(new.y) else "rows"
        return None if counts_alike(step, names_in_order(old), names_in_order(new)) else "columns"
    return None


def with_filter(folder: Folder, setup: Setup, scheme: str) -> Setup:
    """As an edit if it defines the problem, and comes before all that are refitted."""
    table = loaded(folder, setup)
    step = filter_from(scheme, [table.task])
    if not is_edit(table.shown, step, table.task) or (setup.filters and step._chooses_rows):
        return setup.but(filters=[*setup.filters, short_scheme(step)])
    if setup.filters:
        raise OptionError(
            f"{step._name} changes the target, so it must come before the filters that are "
            "refitted in each fold. Undo those first."
        )
    return setup.but(edits=[*setup.edits, short_scheme(step)])


def without_rows(folder: Folder, setup: Setup, numbers: Sequence[int]) -> Setup:
    table = loaded(folder, setup)
    steps = [filter_from(scheme, [table.task]) for scheme in setup.filters]
    if len(table.shown.y) != len(table.data.y) or any(map(_moves_rows, steps)):
        raise OptionError(
            "A filter has changed the rows, so these are not the file's. Undo it first."
        )
    return setup.but(edits=[*setup.edits, f"RemoveRange -R {as_range(numbers)}"])


def without_columns(folder: Folder, setup: Setup, names: Sequence[str]) -> Setup:
    """They are left out in reading, unless a filter has made them or may count them."""
    if not set(names) <= set(loaded(folder, setup).shown.feature_names):
        raise OptionError("Only predictors can be removed. To remove the target, choose another.")
    if setup.edits or setup.filters:
        scheme = short_scheme(RemoveByName(pattern="|".join(map(re.escape, names))))
        return setup.but(filters=[*setup.filters, scheme])
    dropped: Any = setup.reading.get("drop", [])
    return setup.but(reading=setup.reading | {"drop": [*dropped, *names]})


def as_range(numbers: Sequence[int]) -> str:
    """
    >>> as_range([7, 1, 2, 3])
    '1-3,7'
    """
    runs = groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ",".join(f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)


def _moves_rows(step: Any) -> bool:
    return isinstance(step, RowFilter) or any(map(_moves_rows, step._parts()))
