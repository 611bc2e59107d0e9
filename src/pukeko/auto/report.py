"""The text in which Auto tells what it did, and what it found."""

import math
import textwrap
from collections.abc import Iterator

import pandas as pd

from pukeko.auto.account import Account, Entry
from pukeko.auto.families import BASELINE
from pukeko.auto.importances import MOST_MEASURED_COLUMNS
from pukeko.core.model.scheme import short_scheme
from pukeko.evaluation.measures import MEASURES
from pukeko.meta.ensemble_selection import EnsembleSelection

_LEADERS, _MOST_COLUMNS, _WIDTH = 10, 15, 100


def report(account: Account, blend: EnsembleSelection, importances: pd.Series | None) -> str:
    sections = {
        "What Auto Did": _deeds(account, blend),
        "Leaderboard": _leaderboard(account, blend._measure),
        "Skipped": (f"{scheme}\n    {problem}" for scheme, problem in account.skipped),
        "Best Readable Model": _readable(account.best_readable, blend),
        "Importance of the Columns": _importances(importances, blend),
        "Recipe": ["On the same rows, this scheme trains to the same model:", short_scheme(blend)],
    }
    texts = {title: "\n".join(lines) for title, lines in sections.items()}
    return "\n\n".join(f"=== {title} ===\n\n{text}" for title, text in texts.items() if text)


def _deeds(account: Account, blend: EnsembleSelection) -> Iterator[str]:
    n_tried = len(account.entries) + len(account.skipped)
    sentences = [
        *account.steps,
        f"Blended {len(blend.counts_)} of {n_tried} candidates. It stopped after "
        f"{account.seconds:.1f} s, because {account.ending}.",
        f"The blend's {blend._measure} is {blend.score_:.5g}. That is optimistic, since the same "
        "held-out rows chose the blend. For a fair figure, evaluate Auto itself.",
    ]
    return (textwrap.fill(sentence, _WIDTH, subsequent_indent="  ") for sentence in sentences)


def _leaderboard(account: Account, measure: str) -> Iterator[str]:
    are_classes = not math.isnan(account.entries[0].accuracy)
    with_accuracy, width = are_classes and measure != "accuracy", max(len(measure), 10)
    accuracy = "  accuracy" if with_accuracy else ""
    yield f"{measure:>{width}}{accuracy}  seconds  weight  scheme"
    n_hidden = 0
    for place, entry in enumerate(account.entries):
        if (
            place < _LEADERS
            or entry.weight
            or entry is account.best_readable
            or entry.family == BASELINE
        ):
            accuracy = f"{entry.accuracy:10.1%}" if with_accuracy else ""
            weight = f"{entry.weight:.0%}" if entry.weight else ""
            score = f"{entry.score:{width}.5g}{accuracy}"
            yield f"{score}{entry.seconds:9.1f}{weight:>8}  {entry.scheme}"
        else:
            n_hidden += 1
    if n_hidden:
        yield f"{n_hidden} more have no weight."
    if are_classes:
        yield "The scores are of calibrated probabilities, so a scheme alone may do a little worse."


def _readable(entry: Entry | None, blend: EnsembleSelection) -> Iterator[str]:
    if entry is None:
        yield "None was tried. A larger budget would find one."
        return
    sign = 1 if MEASURES[blend._measure].lower_is_better else -1
    loss = sign * (entry.score - blend.score_)
    share = f" ({loss / abs(blend.score_):.0%})" if blend.score_ and loss > 0 else ""
    cost = f"worse by {loss:.3g}{share}" if loss > 0 else "no worse"
    yield entry.scheme
    yield f"Its {blend._measure} is {entry.score:.5g}, which is {cost} than the blend's."


def _importances(importances: pd.Series | None, blend: EnsembleSelection) -> Iterator[str]:
    if importances is None:
        is_wide = len(blend._schema) > MOST_MEASURED_COLUMNS
        cause = f"above {MOST_MEASURED_COLUMNS:,} columns" if is_wide else "for lack of time"
        yield f"Not measured, {cause}. `pukeko evaluate --importance` measures them."
        return
    yield f"How much worse the {blend._measure} gets when a column is shuffled among held-out rows:"
    yield from (f"{value:10.3g}  {name}" for name, value in importances.head(_MOST_COLUMNS).items())
    if len(importances) > _MOST_COLUMNS:
        yield f"{len(importances) - _MOST_COLUMNS:,} more matter less."
