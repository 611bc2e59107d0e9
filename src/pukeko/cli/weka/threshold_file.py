"""-threshold-file: the counts and rates of one class at each threshold."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats
from pukeko.core.errors import OptionError, suggestion
from pukeko.evaluation.curves import Curve
from pukeko.io.arff.writer import arff_lines
from pukeko.io.contents import Contents
from pukeko.io.files import plain_name, writing
from pukeko.io.formats import write_file
from pukeko.io.weka_csv import csv_lines


def write_threshold_file(result: Any, path: Path, label: str | None) -> None:
    if not (labels := result._target.texts):
        raise OptionError("-threshold-file needs classes, but the target is numeric. Leave it out.")
    if label is not None and label not in labels:
        raise OptionError(f"There is no class {label!r}. {suggestion(label, labels)}")
    curve = result._curve(0 if label is None else labels.index(label))
    contents = Contents.of_frame(_figures(curve), "ThresholdCurve")
    ending = plain_name(path).suffix.lower()
    if ending not in (".csv", ".arff"):
        write_file(contents, path)
        return
    with writing(path) as file:
        lines = csv_lines(contents) if ending == ".csv" else arff_lines(contents, 6)
        file.writelines(lines)


def _figures(curve: Curve) -> pd.DataFrame:
    """From the lowest threshold up, and then one that no row reaches."""
    hits, alarms = (np.append(own[::-1], 0) for own in curve[1:])
    thresholds = np.append(curve.thresholds[::-1], curve.thresholds.max(initial=0) + 1e-5)
    precision, recall = _share(hits, hits + alarms), _share(hits, curve.positives)
    size = _share(hits + alarms, curve.positives + curve.negatives)
    expected = size * curve.positives
    columns = {
        "True Positives": hits,
        "False Negatives": curve.positives - hits,
        "False Positives": alarms,
        "True Negatives": curve.negatives - alarms,
        "False Positive Rate": _share(alarms, curve.negatives),
        "True Positive Rate": recall,
        "Precision": precision,
        "Recall": recall,
        "Fallout": _share(alarms, hits + alarms),
        "FMeasure": _share(2 * precision * recall, precision + recall),
        "Sample Size": size,
        "Lift": _share(hits, np.where(expected < 1, 0, expected)),
        "Threshold": thresholds,
    }
    return pd.DataFrame(columns)


def _share(part: Floats, whole: Floats | float) -> Floats:
    return part / np.where(np.equal(whole, 0), np.nan, whole)
