"""Predicting each row of an upload."""

from typing import Any

import pandas as pd

import pukeko
from pukeko.core.runtime.progress import announce
from pukeko.core.runtime.threads import checkpoint
from pukeko.workbench import scripts
from pukeko.workbench.answers import as_table
from pukeko.workbench.folder import Folder
from pukeko.workbench.models import model_name, model_with_id
from pukeko.workbench.records import OpenTable, Run, Scoring

PREDICTIONS_FILE = "predictions.csv"
_ROWS_SHOWN = 100
_OF_LAYOUT = ("encoding", "separator", "quote", "decimal", "dates", "header", "sheet", "all_rows")


def score(folder: Folder, run: Run, order: Scoring) -> scripts.Repeat:
    model, head, n_rows = model_with_id(folder, order.model), list[pd.DataFrame](), 0
    are_classes = model._target.is_nominal

    def watched(frame: pd.DataFrame) -> pd.DataFrame:
        nonlocal n_rows
        checkpoint()
        if not head:
            head.append(frame.head(_ROWS_SHOWN))
        n_rows += len(frame)
        announce(f"{n_rows:,} rows so far")
        return frame

    settings: Any = {
        "probabilities": are_classes,
        "keep": order.keep,
        **_layout(folder, order.file),
    }
    frames = pukeko.predict_file(model, folder.path_of(order.file), **settings)
    pukeko.write_predictions(map(watched, frames), folder.place_of(run) / PREDICTIONS_FILE)
    shown = head[0] if head else pd.DataFrame()
    run.found = {"head": as_table(shown.set_axis(shown.index + 1))}
    run.headline = f"{n_rows:,} rows"
    name = model_name(folder, order.model)
    return scripts.of_scoring(name, folder.shown(order.file), settings)


def _layout(folder: Folder, file: str) -> dict[str, Any]:
    """If the file is open as a table too, it is read as it was corrected there."""
    for table in reversed(folder.all(OpenTable)):
        if folder.has_same_content(table.setup.source, file):
            return {key: own for key, own in table.setup.reading.items() if key in _OF_LAYOUT}
    return {}
