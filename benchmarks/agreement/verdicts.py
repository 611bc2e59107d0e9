"""How close pukeko's held-out outputs are to Weka's. docs/weka.md defines the verdicts."""

from typing import NamedTuple

import numpy as np

import pukeko
from pukeko.core.arrays import Floats
from pukeko.io.dataset import Dataset


class Verdict(NamedTuple):
    word: str
    detail: str


def classes_of(data: Dataset) -> list[str]:
    """The declared classes, or none for a numeric target."""
    return list(data.y.cat.categories) if data.y.dtype == "category" else []


def own_outputs(scheme: str, data: Dataset, folds: int) -> Floats:
    classes = classes_of(data)
    model = pukeko.from_weka(scheme, task="classification" if classes else "regression")
    result = pukeko.cross_validate(
        model, data.X, data.y, sample_weight=data.weights, folds=folds, seed=1
    )
    if not classes:
        return np.asarray(result.predictions, float)[:, None]
    outputs = np.zeros((len(data.y), len(classes)))
    outputs[:, [classes.index(label) for label in result.classes]] = result.probabilities
    return outputs


def judge(scheme: str, data: Dataset, ours: Floats, wekas: Floats) -> Verdict:
    tolerance = 0.02 if "SMO" in scheme else 0.005
    if classes_of(data):
        return _judge_classes(data.y.cat.codes.to_numpy(), ours, wekas, tolerance)
    return _judge_numbers(data.y.to_numpy(float), ours[:, 0], wekas[:, 0], tolerance)


def _judge_classes(truth: Floats, ours: Floats, wekas: Floats, tolerance: float) -> Verdict:
    labels = ours.argmax(axis=1)
    agree = np.mean(wekas[np.arange(len(labels)), labels] >= wekas.max(axis=1) - 1e-6)
    gap = np.abs(ours - wekas).max(axis=1).mean()
    own, their = np.mean(labels == truth), np.mean(wekas.argmax(axis=1) == truth)
    detail = f"labels agree {agree:.3f}, gap {gap:.4f}, accuracy {own:.3f} (Weka {their:.3f})"
    if agree >= 0.99 and gap <= tolerance:
        return Verdict("same", detail)
    slack = max(0.05, 2 * np.sqrt(their * (1 - their) / len(labels)))
    return Verdict("level" if agree >= 0.75 and abs(own - their) <= slack else "apart", detail)


def _judge_numbers(truth: Floats, ours: Floats, wekas: Floats, tolerance: float) -> Verdict:
    if np.any(np.isnan(ours) != np.isnan(wekas)):
        return Verdict("apart", "different rows have no prediction")
    gap, own, their = _rms(ours - wekas) / truth.std(), _rms(ours - truth), _rms(wekas - truth)
    detail = f"gap {gap:.4f} deviations, RMSE {own:.5g} (Weka {their:.5g})"
    if gap <= tolerance:
        return Verdict("same", detail)
    return Verdict("level" if 0.8 * their <= own <= 1.25 * their else "apart", detail)


def _rms(differences: Floats) -> float:
    return float(np.sqrt(np.mean(np.nan_to_num(differences) ** 2)))
