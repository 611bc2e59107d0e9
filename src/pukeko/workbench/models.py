"""The models of runs and of uploads, and what there is to show of one."""

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

import pukeko
from pukeko.core.compat.text import label_text
from pukeko.core.errors import OptionError
from pukeko.core.learner import Learner
from pukeko.plots.tree_layout import model_inside
from pukeko.workbench.answers import as_table
from pukeko.workbench.folder import Folder, MissingError
from pukeko.workbench.records import Run, Upload

MODEL_FILE = "model.pukeko"
_MOST_CHARACTERS, _MOST_NODES, _MOST_BARS, _MOST_LINES = 200_000, 20_000, 40, 12


def model_file(folder: Folder, id: str) -> Path:
    with suppress(MissingError):
        return folder.place_of(folder.get(Run, id)) / MODEL_FILE
    return folder.file_of(folder.get(Upload, id))


def model_name(folder: Folder, id: str) -> str:
    """That of its file, or the one that it is saved under."""
    with suppress(MissingError):
        run = folder.get(Run, id)
        words = next(iter(run.setups)).partition(".")[0], run.title.partition(" ")[0]
        return re.sub(r"[^\w.]+", "-", f"{words[0]} {words[1]}.pukeko").lstrip("-")
    return folder.get(Upload, id).shown_as


def model_with_id(folder: Folder, id: str) -> Learner:
    return _loaded(model_file(folder, id))


@lru_cache(maxsize=4)
def _loaded(path: Path) -> Learner:
    if not isinstance(model := pukeko.load(path), Learner):
        raise OptionError(
            f"{path} holds a {type(model).__name__}, and no learner. Use it from Python."
        )
    return model


def views_of(model: Learner) -> dict[str, Any]:
    text, inner = model.describe(), model_inside(model)
    if len(text) > _MOST_CHARACTERS:
        text = f"{text[:_MOST_CHARACTERS]}\n[...] `pukeko show` prints all of a saved model."
    views: dict[str, Any] = {"text": text}
    if hasattr(inner, "_outline"):
        views |= _tree(inner._outline())
    if hasattr(inner, "rules_"):
        rules = inner.to_frame()
        views["rules"] = as_table(rules.set_axis(rules.index + 1).head(_MOST_NODES))
    if hasattr(inner, "coef_") and not hasattr(inner, "_outline"):  # the text has a tree's many
        views["weights"] = _weights(inner)
    if hasattr(model, "feature_importances_"):
        views["importances"] = dict(zip(model._schema.given_names, model.feature_importances_))
    return views


def _tree(lines: list[Any]) -> dict[str, Any]:
    if len(lines) > _MOST_NODES:
        return {
            "no_tree": f"The tree has {len(lines):,} nodes, and at most {_MOST_NODES:,} are drawn."
        }
    return {"tree": [_node(lines, place) for place in range(len(lines))]}


def _node(lines: list[Any], place: int) -> dict[str, Any]:
    line = lines[place]
    own = {name: getattr(line, name) for name in ("parent", "is_leaf", "column", "condition")}
    text = line.answer if line.is_leaf else str(lines[place + 1].column)
    return own | {"text": text, "weight": line.weight, "answer": label_text(line.prediction)}


def _weights(model: Any) -> dict[str, Any]:
    """Those of the terms that have the greatest."""
    lines = np.atleast_2d(model.coef_)
    if hasattr(model, "pairs_"):
        names = [f"{second} against {first}" for first, second in model.pairs_]
    elif model._target.is_nominal:
        names = list(map(label_text, model.classes_[-len(lines) :]))
    else:
        names = [model._target.name]
    places = np.argsort(-np.abs(lines).max(axis=0), kind="stable")[:_MOST_BARS]
    terms = np.asarray(
        getattr(model, "terms_", getattr(model, "vocabulary_", np.arange(lines.shape[1])))
    )
    shown = dict(zip(names[:_MOST_LINES], lines[:, places]))
    return {"terms": terms[places], "n_terms": len(terms), "n_lines": len(lines), "lines": shown}
