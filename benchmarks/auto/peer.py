"""Fit one peer to a split, and write what it predicts: `peer.py NAME FOLDER`.

It imports nothing of pukeko's, since AutoGluon needs an environment of its own.
"""

import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import pandas as pd

TARGET = "target"
AUTOGLUON_SECONDS = 60


def autogluon(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> pd.DataFrame:
    from autogluon.tabular import TabularPredictor

    if is_numeric(y):
        problem, measure = "regression", "root_mean_squared_error"
    else:
        problem, measure = "binary" if y.nunique() == 2 else "multiclass", "log_loss"
    with tempfile.TemporaryDirectory() as folder:
        model = TabularPredictor(TARGET, problem, measure, path=folder, verbosity=0)
        model.fit(X.assign(**{TARGET: y}), presets="best_quality", time_limit=AUTOGLUON_SECONDS)
        return model.predict(new).to_frame() if is_numeric(y) else model.predict_proba(new)


def catboost(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> pd.DataFrame:
    from catboost import CatBoostClassifier, CatBoostRegressor

    labels = list(X.select_dtypes("category"))
    X, new = (own.assign(**{name: own[name].cat.codes for name in labels}) for own in (X, new))
    kind = CatBoostRegressor if is_numeric(y) else CatBoostClassifier
    return outputs(kind(cat_features=labels, verbose=0, allow_writing_files=False), X, y, new)


def lightgbm(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> pd.DataFrame:
    from lightgbm import LGBMClassifier, LGBMRegressor

    return outputs((LGBMRegressor if is_numeric(y) else LGBMClassifier)(verbose=-1), X, y, new)


def forest(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> pd.DataFrame:
    from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

    kind = RandomForestRegressor if is_numeric(y) else RandomForestClassifier
    return outputs(kind(n_jobs=-1, random_state=0), pd.get_dummies(X), y, pd.get_dummies(new))


def outputs(model: Any, X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> pd.DataFrame:
    model.fit(X, y)
    if is_numeric(y):
        return pd.DataFrame({TARGET: model.predict(new)})
    return pd.DataFrame(model.predict_proba(new), columns=model.classes_)


def is_numeric(y: pd.Series) -> bool:
    return pd.api.types.is_float_dtype(y)


PEERS = {own.__name__: own for own in (autogluon, catboost, lightgbm, forest)}

if __name__ == "__main__":
    name, folder = sys.argv[1], Path(sys.argv[2])
    train, test = (pd.read_parquet(folder / f"{part}.parquet") for part in ("train", "test"))
    start = time.perf_counter()
    found = PEERS[name](train.drop(columns=TARGET), train[TARGET], test.drop(columns=TARGET))
    found.attrs["seconds"] = time.perf_counter() - start
    found.to_parquet(folder / f"{name}.parquet")
