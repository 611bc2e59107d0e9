"""Threads, single rows, growth with the data, and memory."""

import argparse
import ctypes
import json
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import psutil
from measuring import PUKEKO, best_of, publish, succeed, table, watching
from scipy import sparse
from sklearn import ensemble, svm

import pukeko
from pukeko.core.runtime.threads import using_threads
from pukeko.store.packing import Packer

Rows = Iterator[tuple[str, str]]
LETTER_SVM = 'SMO -C 10 -K "RBFKernel -G 5"'


def model_for(scheme: str, y: Any) -> Any:
    return pukeko.from_weka(scheme, "regression" if y.dtype == float else "classification")


def fit_and_predict(model: Any, X: Any, y: Any) -> Any:
    return model.fit(X, y).predict(X)


def peak_of(job: Callable[[], Any]) -> float:
    """Megabytes above what the process held before."""
    with suppress(OSError, AttributeError):  # memory that glibc keeps for reuse would hide some
        ctypes.CDLL("libc.so.6").malloc_trim(0)
    with watching(psutil.Process(), 0.0005) as sizes:
        job()
    return max(sizes) - sizes[0]


def threads(folder: Path) -> Rows:
    data = pukeko.read(folder / "letter.arff")
    for title, work, scheme in (
        ("pairs of classes", fit_and_predict, LETTER_SVM),
        ("members", fit_and_predict, "Bagging -I 30"),
        ("folds", pukeko.cross_validate, "J48"),
    ):
        job, times = partial(work, pukeko.from_weka(scheme), data.X, data.y), {1: [], 2: []}
        for count in [1, 2] * 4:
            with using_threads(count):
                times[count].append(best_of(job, 2)[0])
        ratio = min(times[1]) / min(times[2])
        yield f"Two threads against one, on {title}: letter, `{scheme}`", f"{ratio:.2f}× as fast"


def one_row(folder: Path) -> Rows:
    data = pukeko.read(folder / "spambase.arff")
    for scheme, peer in {
        "AdaBoostM1 -I 50": ensemble.AdaBoostClassifier(),
        "Bagging": ensemble.BaggingClassifier(),
        "RandomForest": ensemble.RandomForestClassifier(),
    }.items():
        fitted = (model.fit(data.X, data.y) for model in (pukeko.from_weka(scheme), peer))
        ours, theirs = (best_of(partial(own.predict, data.X[:1]), 200)[0] for own in fitted)
        figures = f"{1000 * ours:.2f} ms; {theirs / ours:.1f}× as fast as scikit-learn"
        yield f"Predicting a frame of one row: spambase, `{scheme}`", figures


def friedman(n_rows: int) -> pukeko.Dataset:
    """Friedman's first function, with noise, of ten uniform columns."""
    random = np.random.default_rng(0)
    X = random.random((n_rows, 10)).round(3)
    y = 10 * np.sin(np.pi * X[:, 0] * X[:, 1]) + 20 * (X[:, 2] - 0.5) ** 2 + X[:, 3:5] @ [10, 5]
    classes = pd.Categorical(np.where(y + random.normal(size=n_rows) > 14.4, "high", "low"))
    return pukeko.Dataset(pd.DataFrame(X).add_prefix("x"), classes)


def growth(folder: Path) -> Rows:
    small, large = friedman(40_000), friedman(400_000)
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("J48", "REPTree", "AdaBoostM1 -I 50", "Logistic", "rows.arff", "rows.csv"):
            figures = []
            for data in (small, large):
                if name.startswith("rows"):
                    pukeko.write(data, Path(scratch, name))
                    job = partial(pukeko.read, Path(scratch, name))
                else:
                    job = partial(fit_and_predict, pukeko.from_weka(name), data.X, data.y)
                figures.append((best_of(job, 3)[0], peak_of(job)))
            time, memory = np.divide(figures[1], figures[0])
            yield (
                f"400,000 rows against 40,000: `{name}`",
                f"{time:.1f}× the time, {memory:.1f}× the memory",
            )


def large_svm(folder: Path) -> Rows:
    data, model = friedman(100_000), pukeko.from_weka('SMO -K "RBFKernel -G 1"')
    peer = partial(svm.SVC(gamma=1, cache_size=1000).fit, data.X.to_numpy(), data.y.to_numpy())
    job = partial(model.fit, data.X, data.y)
    with watching(psutil.Process(), 0.01) as sizes:
        ours = best_of(job, 2)[0]
    ratio = best_of(peer, 1)[0] / ours
    figures = f"{ours:.1f} s, {max(sizes):.0f} MB in all; {ratio:.1f}× as fast as SVC"
    yield "Training an RBF SVM on 100,000 rows", figures


def memory(folder: Path) -> Rows:
    random = np.random.default_rng(0)
    wide = sparse.random_array((10_000, 50_000), density=0.002, format="csr", rng=random)
    sets = {"10,000 by 50,000, sparse": pukeko.Dataset(wide, wide @ random.normal(size=50_000) > 0)}
    for name, scheme in (
        ("10,000 by 50,000, sparse", "SMO"),
        ("letter", LETTER_SVM),
        ("pendigits", "Logistic -R 1.0"),
        ("elevators", "LinearRegression -S 1 -C"),
        ("waveform5000", "SimpleLogistic"),
        ("waveform5000", "MultilayerPerceptron -N 50"),
        ("spambase", "VotedPerceptron -I 5 -E 2"),
        ("fried", "Bagging -I 100"),
    ):
        data = sets.get(name) or pukeko.read(folder / f"{name}.arff")
        fit_and_predict(model_for(scheme, data.y), data.X[:2000], data.y[:2000])
        model, packer = model_for(scheme, data.y), Packer()
        peak = peak_of(partial(fit_and_predict, model, data.X, data.y))
        packer.pack(model)
        own = (sum(map(len, packer.entries().values())) + len(json.dumps(packer.objects))) / 1e6
        encoded = (12 * data.X.nnz if name in sets else 8 * (data.X.size + 2 * len(data.y))) / 1e6
        figures = (
            f"{peak:.1f} MB: the model's {own:.1f}, and {(peak - own) / encoded:.1f}× the data"
        )
        yield f"Peak above the start: {name}, `{scheme}`", figures


def streams(folder: Path) -> Rows:
    with tempfile.TemporaryDirectory() as scratch:
        model, output = Path(scratch, "model"), Path(scratch, "out.csv")
        for ending in ("csv", "arff"):
            peaks, path = [], Path(scratch, f"rows.{ending}")
            for n_rows in (100, 100_000, 1_000_000):  # the first compiles
                pukeko.write(friedman(n_rows), path)
                train = succeed(
                    [PUKEKO, "train", path, "-m", "NaiveBayes", "--stream", "-o", model]
                )
                predict = succeed([PUKEKO, "predict", model, path, "--probabilities", "-o", output])
                peaks.append((train.megabytes, predict.megabytes))
            for name, short, long in zip(("train --stream", "predict"), *peaks[1:]):
                title = f"`pukeko {name}` on 1,000,000 rows of {ending.upper()} against 100,000"
                yield title, f"{long:.0f} MB, {long / short - 1:+.0%}"


PARTS = {part.__name__: part for part in (threads, one_row, growth, large_svm, memory, streams)}


def in_own_process(name: str, folder: Path) -> Rows:
    lines = succeed([sys.executable, __file__, folder, "--inner", name]).output.splitlines()
    return (json.loads(line) for line in lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of ARFF files")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--write", action="store_true", help="put it in docs/performance.md")
    parser.add_argument("--inner", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.inner:
        warnings.simplefilter("ignore")
        print(*map(json.dumps, PARTS[arguments.inner](arguments.data)), sep="\n")
    else:
        rows = (row for name in arguments.only for row in in_own_process(name, arguments.data))
        publish(table(["Measure", "Result"], rows), "scaling", arguments.write)
