"""An ordinary large table, with many labels and missing values, beside pandas and scikit-learn."""

import sys
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from measuring import BESIDE_PEER, beside_peer, best_of, generated_table_arguments, publish, table
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

import pukeko

N_LABELS = (2, 3, 5, 8, 12, 20, 50, 100, 300, 2000)
NUMBERS = make_column_selector(dtype_include="number")
JOBS = {
    "Reading the CSV": None,
    "`Logistic`": "Logistic",
    "`RandomForest -I 10`": "RandomForest -I 10",
    "The same, without the 2,000 labels": "RandomForest -I 10",
}


def generated(n_rows: int) -> pd.DataFrame:
    """40 columns of numbers and 10 of labels, with 5% of the cells missing, and two classes."""
    random = np.random.default_rng(1)
    frame = pd.DataFrame(random.normal(size=(n_rows, 40)).round(4)).add_prefix("x")
    score = frame.iloc[:, :10] @ random.normal(size=10) + frame["x0"] * frame["x1"]
    for n_labels in N_LABELS:
        codes = random.integers(n_labels, size=n_rows)
        score += random.normal(0, 0.5, n_labels)[codes]
        frame[f"of{n_labels}"] = pd.Categorical.from_codes(
            codes, [f"k{k}" for k in range(n_labels)]
        )
    is_yes = score + random.logistic(size=n_rows) > 0
    return frame.mask(random.random(frame.shape) < 0.05).assign(y=np.where(is_yes, "yes", "no"))


def peer_of(scheme: str) -> Any:
    if scheme == "Logistic":
        numbers = make_pipeline(SimpleImputer(), StandardScaler())
        columns = make_column_transformer((numbers, NUMBERS), remainder=OneHotEncoder())
        return make_pipeline(columns, LogisticRegression(max_iter=1000))
    columns = make_column_transformer(("passthrough", NUMBERS), remainder=OrdinalEncoder())
    return make_pipeline(columns, RandomForestClassifier(10, criterion="entropy", n_jobs=-1))


def job_of(title: str, library: str, path: Path) -> Callable[[], Any]:
    """Reading, or else training on all rows and predicting them."""
    if (scheme := JOBS[title]) is None:
        return lambda: (pukeko.read if library == "pukeko" else pd.read_csv)(path)
    if library == "pukeko":
        data, model = pukeko.read(path), pukeko.from_weka(scheme)
        X, y = data.X, data.y
    else:
        X, model = pd.read_csv(path), peer_of(scheme)
        y = X.pop("y")
    X = X.drop(columns="of2000") if "without" in title else X
    return lambda: model.fit(X, y).predict(X)


if __name__ == "__main__":
    arguments = generated_table_arguments(__doc__, 100_000)
    if arguments.one:
        warnings.simplefilter("ignore")
        title, library, path = arguments.one
        print(best_of(job_of(title, library, Path(path)), 3)[0])
        sys.exit()
    with tempfile.TemporaryDirectory() as folder:
        generated(arguments.rows).to_csv(path := Path(folder) / "table.csv", index=False)
        rows = (beside_peer(__file__, title, path) for title in JOBS if arguments.k in title)
        headings = [f"{arguments.rows:,} rows", *BESIDE_PEER]
        publish(table(headings, rows), "large", arguments.write)
