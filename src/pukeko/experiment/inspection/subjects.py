"""Ids, and rows that come from one subject, which folds must not part."""

from collections.abc import Iterator

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.statistics import are_whole, column_values, count_distinct
from pukeko.core.table import Table
from pukeko.evaluation.finding import Finding, Remedy
from pukeko.experiment.inspection.sampling import (
    cells_at,
    codes_of,
    fullest_columns,
    some_of,
)
from pukeko.filters.columns.remove_ids import id_columns
from pukeko.io.sheets.names import names_a_subject, names_a_time, names_an_id

_FEWEST_NAMED, _FEWEST_UNNAMED = 5, 20
"""A name that says so lets fewer different values pass for subjects."""
_MOST_ROWS, _MOST_COLUMNS, _MOST_PAIRS = 4000, 40, 200
_NEAR = 0.25
"""The distance between the rows of a subject, as a share of that between any two rows."""
_PROBES, _NEIGHBOURS, _LEAP, _SHARE_IN_CLUMPS = 48, 24, 2.5, 0.75
_FLATTERY = "Folds that part them test a model on what it has seen, which flatters it."


def ids(table: Table) -> Iterator[Finding]:
    """Those that no reader has left out, as in a frame or an ARFF file."""
    for name in (table.schema[j].name for j in id_columns(table)):
        sentence = (
            f"{name!r} looks like an id: nearly every row has a value of its own, "
            "from which nothing general follows."
        )
        yield Finding("id", (name,), sentence, "To leave it out, give", Remedy("drop", (name,)))


def subject(table: Table, spared: set[str]) -> Finding | None:
    """The column that is most like a subject, by its name or by how alike its rows are."""
    rows = np.arange(min(len(table), _MOST_ROWS))  # a subject's rows tend to stand together
    columns = fullest_columns(table, 0)
    named = [j for j in columns if names_a_subject(table.schema[j].name)]
    for j in named:
        if _repeats(column_values(table, j), _FEWEST_NAMED):
            return _subject_finding(table, j, "")
    columns = columns[:_MOST_COLUMNS]
    if len(columns) < 3:
        return None
    cells = cells_at(table, columns, rows)
    is_nominal = table.schema.is_nominal[columns]
    spreads = _differences(cells, is_nominal, *_any_pairs(len(rows))).mean(axis=1)
    found = []
    for place, j in enumerate(columns):
        column = table.schema[j]
        is_hinted = column.is_nominal or names_an_id(column.name)
        fewest = 2 * _FEWEST_NAMED if is_hinted else _FEWEST_UNNAMED
        is_time = column.kind == "date" or column.name in spared or names_a_time(column.name)
        if is_time or not _repeats(cells[place], fewest):
            continue
        others = (spreads > 0) & (np.arange(len(columns)) != place)
        pairs = _pairs_within(cells[place])
        if others.sum() < 2 or (not is_hinted and not _is_even(cells[place], 2)):
            continue
        gaps = _differences(cells, is_nominal, *pairs)[others]
        if gaps.any(axis=0).mean() < 0.75 and not (is_hinted and _is_even(cells[place], 3)):
            continue  # copied rows make any column of many values look like a subject
        distances = gaps.mean(axis=1) / spreads[others]
        if np.median(distances) <= _NEAR:
            found.append((is_hinted, -distances.mean(), j))
    return _subject_finding(table, max(found)[-1], ", which are much alike") if found else None


def near_duplicates(table: Table) -> Finding | None:
    """Whether most rows have a few neighbours that are far nearer than all the others."""
    columns = fullest_columns(table, 0)
    columns = columns[~table.schema.is_nominal[columns]][:_MOST_COLUMNS]
    if len(table) < 2 * _NEIGHBOURS or len(columns) < 3:
        return None
    cells = cells_at(table, columns, np.arange(min(len(table), _MOST_ROWS)))
    cells = cells[count_distinct(cells[:, :200]) >= _FEWEST_UNNAMED]
    if len(cells) < 3:
        return None
    cells = np.nan_to_num(cells - np.nanmean(cells, axis=1, keepdims=True))
    points = (cells / cells.std(axis=1, keepdims=True)).T
    probes = some_of(np.arange(len(points)), _PROBES)
    lengths = (points**2).sum(axis=1)
    squares = lengths[probes, None] + lengths - 2 * points[probes] @ points.T
    squares[squares < 1e-12] = np.inf  # the row itself, and its exact copies
    nearest = np.sort(np.partition(squares, _NEIGHBOURS, axis=1)[:, :_NEIGHBOURS], axis=1)
    leaps = nearest[:, 1:] / nearest[:, :-1]
    if (leaps >= _LEAP**2).any(axis=1).mean() < _SHARE_IN_CLUMPS:
        return None
    size = int(np.median(leaps.argmax(axis=1))) + 2
    sentence = f"Most rows come in sets of about {size} that are nearly equal. {_FLATTERY}"
    advice = "If each set is one subject, name the column that says which with --group (groups=)"
    return Finding("near_duplicates", (), sentence, advice)


def _repeats(values: Floats, fewest: int) -> bool:
    """Whether it holds codes that mostly recur, none of them in a great part of the rows."""
    known = values[~np.isnan(values)]
    if 2 * len(known) < len(values) or not are_whole(known):
        return False
    sizes = np.unique(known, return_counts=True)[1]
    return fewest <= len(sizes) <= 0.8 * len(known) and 3 * sizes.max() <= len(known)


def _is_even(values: Floats, least_size: int) -> bool:
    """Whether its values are about equally common, as those of a measurement are not."""
    sizes = np.unique(values, return_counts=True)[1]
    return bool(np.median(sizes) >= least_size and sizes.std() <= 0.6 * sizes.mean())


def _any_pairs(n_rows: int) -> tuple[Ints, Ints]:
    rows = some_of(np.arange(n_rows), _MOST_PAIRS)
    return rows, np.roll(rows, 1)


def _pairs_within(values: Floats) -> tuple[Ints, Ints]:
    """Pairs of rows that have the same value."""
    shuffled = some_of(np.arange(len(values)), len(values))
    order = shuffled[np.argsort(values[shuffled], kind="stable")]
    firsts = some_of(np.flatnonzero(np.diff(values[order]) == 0), _MOST_PAIRS)
    return order[firsts], order[firsts + 1]


def _differences(cells: Floats, is_nominal: np.ndarray, ones: Ints, others: Ints) -> Floats:
    gaps = np.nan_to_num(np.abs(cells[:, ones] - cells[:, others]))
    return np.where(is_nominal[:, None], gaps > 0, gaps)


def _subject_finding(table: Table, position: int, likeness: str) -> Finding:
    name, values = table.schema[position].name, column_values(table, position)
    known = values[~np.isnan(values)]
    n_subjects = codes_of(known).max() + 1
    sentence = (
        f"{name!r} looks like a subject: its {n_subjects:,} values have about "
        f"{round(len(known) / n_subjects, 1):,g} rows each{likeness}. {_FLATTERY}"
    )
    advice = "If the model is for new subjects, give"
    return Finding("subject", (name,), sentence, advice, Remedy("groups", name))
