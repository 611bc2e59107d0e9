"""What goes on the page of an inspection."""

from typing import Any

from pukeko import plots
from pukeko.evaluation.result import titled_table
from pukeko.experiment.inspection.inspection import Inspection
from pukeko.report.pictures import picture

_MOST_HISTOGRAMS = 39
_LARGEST_DRAWN = 1e300  # beyond this, an axis has no room for its margins


def inspection_parts(seen: Inspection) -> dict[str, Any]:
    return {
        "title": seen.name,
        "heading": seen._heading(),
        "notes": seen.notes,
        "tables": [titled_table(name, frame) for name, frame in seen._tables().items()],
        "galleries": _galleries(seen) if seen.n_rows else [],
    }


def _galleries(seen: Inspection) -> list[dict[str, Any]]:
    numbers = [own for own in seen.columns if own.kind == "numbers" and own.distinct]
    undrawn = {own.name for own in numbers if max(-own.low, own.high) > _LARGEST_DRAWN}
    names = [name for name in seen.telling_columns(_MOST_HISTOGRAMS) if name not in undrawn]
    n_predictors = len(seen.columns) - 1
    key = picture(plots.class_key, seen, size=(9, 0.7))
    histograms = [
        picture(plots.histogram, seen, name, size=(2.75, 2))
        for name in [seen.target, *names]
        if name not in undrawn
    ]
    caption = ""
    if n_predictors > _MOST_HISTOGRAMS:
        caption = f"The {len(names)} of {n_predictors:,} predictors that tell most of the target."
    galleries = [{"title": "Histograms", "caption": caption, "key": key, "pictures": histograms}]
    n_drawn = min(len(names) + (seen.task == "regression"), 5)
    if n_drawn >= 2 and not undrawn:
        side = 1.2 + 1.9 * (n_drawn - 1)
        matrix = picture(plots.scatter_matrix, seen, size=(1.15 * side, side))
        caption = (
            "The predictors that tell most of the target, for up to 1,000 rows. "
            "Labels, and columns of a few numbers, are shaken apart."
        )
        title = "Scatter matrix"
        galleries.append({"title": title, "caption": caption, "key": key, "pictures": [matrix]})
    return galleries
