"""A million rows by 50 columns, beside scikit-learn's exact learners."""

import sys
import time
import warnings
from typing import Any

import numpy as np
from measuring import BESIDE_PEER, beside_peer, generated_table_arguments, publish, table
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

import pukeko

N_COLUMNS, WARMING_ROWS = 50, 20_000
PEERS = {
    "J48": DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2),
    "RandomForest -I 10": RandomForestClassifier(
        10, criterion="entropy", max_features=6, n_jobs=-1
    ),
    "LogitBoost -I 10": GradientBoostingClassifier(n_estimators=10, max_depth=1, learning_rate=1),
    "Logistic": LogisticRegression(C=1e8),
    "SMO": LinearSVC(loss="hinge", max_iter=10**6),
}


def generated(n_rows: int) -> tuple[np.ndarray, np.ndarray]:
    """Normal columns of four decimals. Two noisy classes follow from ten of them, and a product."""
    random = np.random.default_rng(2)
    X = random.normal(size=(n_rows, N_COLUMNS))
    X.round(4, out=X)
    score = X[:, :10] @ random.normal(size=10) + X[:, 0] * X[:, 1]
    return X, score + random.logistic(size=n_rows) > 0


def report_one(scheme: str, library: str, n_rows: int) -> None:
    X, y = generated(n_rows)
    model: Any = pukeko.from_weka(scheme) if library == "pukeko" else PEERS[scheme]
    if library == "peer" and scheme == "SMO":  # the same problem, since SMO scales its columns
        X -= X.min(axis=0)
        X /= X.max(axis=0)
    model.fit(X[:WARMING_ROWS], y[:WARMING_ROWS]).predict(X[:WARMING_ROWS])
    start, used = time.perf_counter(), time.process_time()
    accuracy = np.mean(model.fit(X, y).predict(X) == y)
    seconds, used = time.perf_counter() - start, time.process_time() - used
    print(f"{accuracy:.4f}, {used / seconds:.1f} cores {seconds}")


if __name__ == "__main__":
    arguments = generated_table_arguments(__doc__, 1_000_000)
    if arguments.one:
        warnings.simplefilter("error", ConvergenceWarning)
        title, library, n_rows = arguments.one
        report_one(title.strip("`"), library, int(n_rows))
        sys.exit()
    rows = (beside_peer(__file__, f"`{s}`", arguments.rows) for s in PEERS if arguments.k in s)
    publish(table([f"{arguments.rows:,} rows", *BESIDE_PEER], rows), "million", arguments.write)
