"""Time one Python library on one workload. `run.py` starts this in a process of its own.

It prints the best time, and the accuracy or the root mean squared error.
"""

import sys
import warnings
from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np
import pandas as pd
from measuring import best_of
from scipy import sparse
from sklearn.model_selection import cross_val_predict
from workloads import WORKLOADS, Workload

import pukeko

ABSENT = 3
"""The exit status of a library that is not installed, or has no counterpart."""


def pukeko_job(workload: Workload, data: pukeko.Dataset) -> Callable[[], Any]:
    """pukeko gets the frame as it was read, so its time includes encoding and scaling."""
    task = "classification" if data.y.dtype == "category" else "regression"
    model = pukeko.from_weka(workload.scheme, task)
    if workload.folds:
        return lambda: (
            pukeko.cross_validate(model, data.X, data.y, None, workload.folds).predictions
        )
    return lambda: model.fit(data.X, data.y).predict(data.X)


def peer_job(library: str, workload: Workload, data: pukeko.Dataset) -> Callable[[], Any]:
    make = workload.binned if workload.is_binned_in(library) else workload.exact
    found = []

    def find(name: str) -> Any:
        module, _, kind = name.rpartition(".")
        for package in (library, "sklearn"):
            try:
                source = import_module(f"{package}.{module}".rstrip("."))
            except ImportError:
                continue
            if hasattr(source, kind):
                found.append(package)
                return getattr(source, kind)
        sys.exit(ABSENT)

    model = make and make(find)
    if library not in found:
        sys.exit(ABSENT)
    if "StringToWordVector" in workload.scheme:
        X = data.X["text"].tolist()
    else:
        X = data.X if sparse.issparse(data.X) else _encoded(data.X, workload.scaling)
    if data.y.dtype == "category":
        y, labels = data.y.cat.codes.to_numpy(), data.y.cat.categories.to_numpy()
        if workload.folds:
            return lambda: labels[cross_val_predict(model, X, y, cv=workload.folds, n_jobs=-1)]
        return lambda: labels[model.fit(X, y).predict(X)]
    low, width = (data.y.min(), np.ptp(data.y)) if workload.scaling == "range" else (0, 1)
    y = ((data.y - low) / width).to_numpy()
    return lambda: model.fit(X, y).predict(X) * width + low


def _encoded(frame: pd.DataFrame, scaling: str) -> np.ndarray:
    X = pd.get_dummies(frame, dtype=float)
    if scaling == "range":
        X = (X - X.min()) / (X.max() - X.min())
    elif scaling == "deviation":
        X = (X - X.mean()) / X.std()
    return np.ascontiguousarray(X.fillna(0))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    library, workload, data = sys.argv[1], WORKLOADS[int(sys.argv[2])], pukeko.read(sys.argv[3])
    job = pukeko_job(workload, data) if library == "pukeko" else peer_job(library, workload, data)
    seconds, predicted = best_of(job)
    if data.y.dtype == "category":
        print(seconds, np.mean(predicted == data.y.to_numpy()))
    else:
        print(seconds, np.sqrt(np.mean((predicted - data.y) ** 2)))
