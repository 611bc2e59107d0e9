"""A result's predictions in a run's folder, from which its curves and cells can be had again."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from pukeko.core.data.schema import Column
from pukeko.evaluation.classes import ClassificationResult
from pukeko.evaluation.decisions import Decision
from pukeko.evaluation.numbers import RegressionResult
from pukeko.evaluation.result import Result, Setting
from pukeko.io.atomic import replacing

_ARRAYS = ("_y", "_weights", "_outputs", "rows", "fold", "_costs", "_precedence", "_all_y")


def keep_result(result: Result, path: Path) -> None:
    arrays: Any = {
        name.lstrip("_"): own for name in _ARRAYS if (own := getattr(result, name)) is not None
    }
    about = {
        "target": result._target.name,
        "classes": result._target.texts,
        "positive": result._setting.positive,
        "caveat": result._setting.caveat,
        "cheapest": result._decision is not None,
    }
    with replacing(path) as file:
        np.savez(file, about=json.dumps(about), **arrays)


def kept_result(path: Path) -> Any:
    with np.load(path) as file:
        about = json.loads(str(file["about"]))
        arrays = {name: file.get(name.lstrip("_")) for name in _ARRAYS}
    classes = tuple(about["classes"])
    return (ClassificationResult if classes else RegressionResult)(
        _target=Column(about["target"], "nominal" if classes else "numeric", classes),
        _baselines=None,
        _setting=Setting("", None, "", None, 0, positive=about["positive"], caveat=about["caveat"]),
        _decision=Decision() if about["cheapest"] else None,
        **arrays,
    )
