"""What Auto did to a table, in sentences."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pukeko.core.arrays import Bools
from pukeko.core.data.tied_folds import possible_folds
from pukeko.core.errors import listing
from pukeko.core.model.scheme import short_scheme
from pukeko.core.table import TIMES, Table
from pukeko.evaluation.methods import ties_in_words
from pukeko.filters.columns.remove_ids import id_columns
from pukeko.filters.columns.target_scores import TargetScores
from pukeko.meta._ensemble.bags import Ground

_FEW_HELD_OUT = 5


def steps_taken(ground: Ground, table: Table, users_filter: Any, n_kept: int | None) -> list[str]:
    steps = list(_folding(ground, table))
    if users_filter is not None:
        return [*steps, f"Fitted in each fold: {short_scheme(ground.parts[0].filter)}."]
    if n_kept is not None:
        steps.append(
            f"Kept, in each fold, the {n_kept:,} of the {table.n_columns:,} columns that correlate "
            "most with the target. With more time it keeps more."
        )
    return [*steps, *_preparing(ground, table, is_screened=n_kept is not None)]


def _folding(ground: Ground, table: Table) -> Iterator[str]:
    is_timed = TIMES in table.notes
    if len(ground.table) < len(table):
        sample = f"the latest {len(ground.table):,}" if is_timed else f"{len(ground.table):,}"
        yield f"Took {sample} of the {len(table):,} rows. With more time it takes more."
    folds = f"{len(ground.folds)} fold(s), with {len(ground.held_out):,} held-out rows in all"
    ties = ties_in_words(table) if possible_folds(ground.table, 2) else ""
    yield f"Tried each candidate on {folds}{ties}."
    if table.target.is_nominal and len(ground.held_out) < len(table):
        yield from _scarce_classes(ground.held_out, table)
    if is_timed:
        yield "Trained the chosen ones anew, so that they learn from the latest rows too."


def _scarce_classes(held_out: Table, table: Table) -> Iterator[str]:
    counts = np.bincount(held_out.classes, minlength=table.n_classes)
    if len(scarce := np.flatnonzero((counts < _FEW_HELD_OUT) & (table.class_weights() > 0))):
        names = listing(table.target.texts[k] for k in scarce)
        yield f"The scores say little of classes with under {_FEW_HELD_OUT} held-out rows: {names}."


def _preparing(ground: Ground, table: Table, is_screened: bool) -> Iterator[str]:
    schema, ids = table.schema, id_columns(table)
    labelled, worded = TargetScores()._scored(schema)
    first = ground.parts[0].filter
    is_used = np.isin(np.arange(len(schema)), first._lineage().indices)
    are_dates = [] if schema.all_numbers else [own.kind == "date" for own in schema.columns]
    done: dict[str, Any] = {
        "Left out as ids": ids,
        "Left out as text in which no word recurs": [] if is_screened else worded[~is_used[worded]],
        "Added the parts of the dates in": np.flatnonzero(are_dates),
        "Scored the words of": [j for j in worded if is_used[j]],
        "Scored the many labels of": [j for j in labelled if is_used[j]],
        "Kept gaps for trees, and filled and marked them for networks and kernels, in": [
            j for j in np.flatnonzero(table.has_missing & is_used) if j not in (*worded, *labelled)
        ],
        "Pulled in the long tails, for networks and kernels, of": _skewed(table, is_used),
    }
    for deed, positions in done.items():
        if len(positions):
            yield f"{deed}: {listing(schema.names[j] for j in positions)}."


def _skewed(table: Table, is_used: Bools) -> list[int]:
    if table.is_sparse:
        return []
    sample = table.thinned(2000)
    found = []
    for j in np.flatnonzero(is_used & ~table.schema.is_nominal).tolist():
        if len(known := sample.columns[j][~np.isnan(sample.columns[j])]):
            least, low, high, most = np.quantile(known, [0.01, 0.25, 0.75, 0.99], method="lower")
            # Four times the middle half, in terms that cannot overflow.
            if max(most / 8 - high / 8, low / 8 - least / 8) > high / 2 - low / 2 > 0:
                found.append(j)
    return found
