"""All the findings on a table, for `inspect` and for every job that learns from one."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from pukeko.core.arrays import Ints
from pukeko.core.data.extents import Extents, extents_of
from pukeko.core.data.statistics import column_values
from pukeko.core.errors import listing
from pukeko.core.table import GROUPS, TIMES, Table
from pukeko.evaluation.finding import Finding, Remedy
from pukeko.evaluation.folds import Fold
from pukeko.experiment.inspection.disguises import excel_dates, missing_marks
from pukeko.experiment.inspection.drift import drift
from pukeko.experiment.inspection.duplicates import duplicates, overlap
from pukeko.experiment.inspection.leaks import leaks
from pukeko.experiment.inspection.sampling import codes_of
from pukeko.experiment.inspection.subjects import ids, near_duplicates, subject

_RARE = 5
"""A class of more rows is in enough folds, and figures are pooled over all of them anyway."""


def findings_in(table: Table, n_folds: int | None = None) -> tuple[Finding, ...]:
    """Those of training rows, the gravest first. `n_folds` is None if no folds are cut."""
    if len(table) < 2:
        return ()
    with np.errstate(all="ignore"):  # cells may be as large as a number can be
        return tuple(finding for finding in _findings(table, n_folds) if finding is not None)


def findings_in_test(
    test: Table, train: Table | None, extents: Extents | None = None
) -> tuple[Finding, ...]:
    """Those of test rows, beside the training rows or else what a model remembers of them."""
    shared = None
    if train is not None:
        shared = overlap(train, test)
        timing = _timing_columns(train)  # which is meant to move on
        extents = extents_of(train).only(~np.isin(train.schema.names, list(timing)))
    return (*filter(None, [shared]), *drift(test.schema, extents, extents_of(test)))


def unless_kept_apart(
    findings: tuple[Finding, ...], table: Table, folds: list[Fold]
) -> tuple[Finding, ...]:
    """Without a subject that the user's own folds never put on both sides."""

    def is_settled(finding: Finding) -> bool:
        values = column_values(table, table.schema.names.index(finding.columns[0]))
        return not any(np.isin(values[test], values[train]).any() for train, test in folds)

    return tuple(own for own in findings if not (own.kind == "subject" and is_settled(own)))


def _findings(table: Table, n_folds: int | None) -> Iterator[Finding | None]:
    extents = extents_of(table)
    timing = _timing_columns(table)
    groups = pd.factorize(table.notes[GROUPS])[0] if GROUPS in table.notes else None
    repeated = subject(table, timing) if groups is None else None
    if repeated is not None:  # what its flag would settle is not said as well
        groups = codes_of(column_values(table, table.schema.names.index(repeated.columns[0])))
    found_ids = list(ids(table))
    spared = {name for finding in (*found_ids, repeated) if finding for name in finding.columns}

    yield from leaks(table, _independent_rows(table, groups), spared | timing)
    yield repeated
    yield near_duplicates(table) if groups is None else None
    yield duplicates(table, groups)
    yield from found_ids
    yield missing_marks(table, extents)
    yield from excel_dates(table, extents, timing)
    yield _rare_classes(table, n_folds)
    yield _constants(table, extents)


def _timing_columns(table: Table) -> set[str]:
    """The predictors that the user has given as the time, about which all is then settled."""
    if TIMES not in table.notes or table.is_sparse:
        return set()
    times = table.notes[TIMES]
    named = zip(table.schema.names, table.columns)
    return {name for name, own in named if own[0] == times[0] and np.array_equal(own, times)}


def _independent_rows(table: Table, groups: Ints | None) -> Ints:
    """Those that have a target. Whatever tells a few subjects apart would seem to tell their
    targets, so where most have only one, each counts once."""
    rows = np.flatnonzero(~np.isnan(table.y))
    if groups is None:
        return rows
    pairs = pd.DataFrame({"group": groups[rows], "y": table.y[rows]}).drop_duplicates()
    return rows[pairs.index] if len(pairs) < 1.5 * pairs["group"].nunique() else rows


def _rare_classes(table: Table, n_folds: int | None) -> Finding | None:
    if not table.target.is_nominal:
        return None
    sizes = np.bincount(table.y[~np.isnan(table.y)].astype(np.int64))
    rare = np.flatnonzero((sizes > 0) & (sizes <= _RARE) & (sizes < (n_folds or _RARE + 1)))
    if not len(rare):
        return None
    least, most = int(sizes[rare].min()), int(sizes[rare].max())
    labels = listing(table.target.texts[k] for k in rare)
    count = f"{least} row(s)" if least == most else f"{least} to {most} rows"
    who = f"The class {labels} has" if len(rare) == 1 else f"The classes {labels} have"
    purpose = "to learn much from" if n_folds is None else f"for {n_folds} folds"
    sentence = f"{who} only {count}, too few {purpose}."
    name = (table.target.name,)
    if n_folds is None or least < 2:
        return Finding("rare_class", name, sentence, "Merge rare classes, or find more rows")
    advice = "Merge rare classes or, to have each in every fold, give"
    return Finding("rare_class", name, sentence, advice, Remedy("folds", least))


def _constants(table: Table, extents: Extents) -> Finding | None:
    """One value and gaps, as in a column of ticks, are two values. Sparse data has spare words."""
    is_flat = (extents.low == extents.high) & (extents.n_known == len(table))
    places = np.flatnonzero((is_flat | (extents.n_known == 0)) & ~table.schema.is_free_text)
    if table.is_sparse or not len(places):
        return None
    names = tuple(table.schema[j].name for j in places)
    verb, them = ("is", "it") if len(names) == 1 else ("are", "them")
    state = "empty" if not extents.n_known[places].any() else "the same"
    if state == "the same" and not extents.n_known[places].all():
        state = "empty or the same"
    sentence = f"{listing(names)} {verb} {state} in every row, so nothing follows from {them}."
    return Finding("constant", names, sentence, f"To leave {them} out, give", Remedy("drop", names))
