"""Add a stored model for each learner and filter that has none in the present format.

    PYTHONPATH=tests uv run python tests/store/keep_models.py

Files that are there are never replaced: they stand for what users have saved.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from support import FILTERS, LEARNERS, example, outputs, table_for

import pukeko
from pukeko.store.archive import VERSION

FOLDER = Path(__file__).with_name(f"format_{VERSION}")
TEXTS = ["corn and wheat", "oil and gas", "more corn", "gas again"] * 5


def fitted_models():
    for kind in LEARNERS + FILTERS:
        yield kind.__name__, example(kind).fit(*table_for(kind, 60))
    X, y = table_for(pukeko.functions.SMO, 60)
    for name, scheme in {
        "SMO-calibrated": 'SMO -M -K "RBFKernel -G 1"',
        "NaiveBayes-kernels": "NaiveBayes -K",
        "MultiClassClassifier-pairs": "MultiClassClassifier -M 3 -P",
        "FilteredClassifier-words": 'FilteredClassifier -F StringToWordVector -W SMO -- -K "Puk"',
    }.items():
        yield name, pukeko.from_weka(scheme).fit(X.assign(note=TEXTS * 3), y)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    if not (rows := FOLDER / "rows.arff").exists():
        pukeko.write(table_for(pukeko.functions.SMO, 8, seed=1)[0].assign(note=TEXTS[:8]), rows)
    data = pukeko.read(rows)
    X = pd.concat([data.X, data.y], axis="columns")
    for name, model in fitted_models():
        if not (path := FOLDER / f"{name}.pukeko").exists():
            pukeko.save(model, path)
            np.savetxt(path.with_suffix(".txt"), outputs(model, X), "%.12g")
