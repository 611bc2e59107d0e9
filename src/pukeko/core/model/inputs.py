"""The form in which a foreign estimator gets its predictors."""

import re
from typing import Any, Literal

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags

from pukeko.core.arrays import Bools, Ints
from pukeko.core.data.encoding import decode
from pukeko.core.data.schema import Schema
from pukeko.core.errors import DataError, listing
from pukeko.core.model.component import Component, role_of
from pukeko.core.table import Table

Form = Literal["numbers", "categories", "frame"]
"""Indicators for labels; categoricals for labels; or the cells as they came.

In the first two, dates are numbers.
"""

_MOST_CATEGORIES = 255  # a histogram's bins
_NO_PART_OF_NAMES = re.compile(r"""[][{}<":,\s]""")  # to LightGBM and XGBoost


def input_form(foreign: Any) -> Form:
    """A transformer, or what has one, may read any cell. A learner alone reads no text."""
    if not hasattr(foreign, "__sklearn_tags__") or isinstance(foreign, Component):
        return "numbers"
    params, inputs = foreign.get_params(), get_tags(foreign).input_tags
    if inputs.string or any(hasattr(value, "transform") for value in params.values()):
        return "frame"
    # With this parameter it can read labels, but only if it is asked to.
    reads_labels = params.get("categorical_features", inputs.categorical or None) is not None
    if (_is_scikit_learns(foreign) or hasattr(foreign, "fit_resample")) and not reads_labels:
        return "numbers"
    return "frame" if role_of(foreign) == "filter" else "categories"


def inputs_for(foreign: Any, form: Form, table: Table) -> Any:
    X = decode(table)
    if not isinstance(X, pd.DataFrame):
        return X
    if form == "frame":
        return _documents(foreign, X) if wants_documents(foreign) else X
    for values, column in zip(table.columns, table.schema.columns):
        if column.is_nominal:
            codes = np.nan_to_num(values, nan=-1).astype(int)
            X[column.name] = pd.Categorical.from_codes(codes, column.texts)
        elif column.kind == "date":
            X[column.name] = values
    if form == "numbers":
        return pd.get_dummies(X, prefix_sep="=", dtype=float)
    if not _is_scikit_learns(foreign):
        return X.set_axis(_plain_names(table.schema.names), axis="columns")
    crowded = X.columns[_is_expanded(foreign, form, table.schema)]
    return pd.get_dummies(X, prefix_sep="=", columns=crowded, dtype=float) if len(crowded) else X


def input_sources(foreign: Any, form: Form, schema: Schema) -> Ints:
    """The column behind each of its inputs. Indicators come after all others."""
    expanded = _is_expanded(foreign, form, schema)
    indicators = np.repeat(np.flatnonzero(expanded), schema.n_labels[expanded])
    return np.concatenate([np.flatnonzero(~expanded), indicators])


def _is_expanded(foreign: Any, form: Form, schema: Schema) -> Bools:
    """Which columns it gets as indicators."""
    if form == "numbers":
        return schema.is_nominal
    has_bins = form == "categories" and _is_scikit_learns(foreign)
    return (schema.n_labels > _MOST_CATEGORIES) & has_bins


def wants_documents(foreign: Any) -> bool:
    if isinstance(foreign, Pipeline):
        return wants_documents(foreign.steps[0][1])
    inputs = get_tags(foreign).input_tags if role_of(foreign) else None
    return inputs is not None and inputs.string and not inputs.two_d_array


def _documents(foreign: Any, X: pd.DataFrame) -> list[str]:
    if X.shape[1] != 1:
        raise DataError(
            f"{type(foreign).__name__} reads one column of text, but got {listing(X.columns)}. "
            "Choose one with scikit-learn's ColumnTransformer."
        )
    return X.iloc[:, 0].astype(object).fillna("").astype(str).tolist()


def _plain_names(names: list[str]) -> list[str]:
    plain = [_NO_PART_OF_NAMES.sub("_", name) for name in names]
    if len(set(plain)) == len(plain):
        return plain
    return [f"{name}_{place}" for place, name in enumerate(plain)]


def _is_scikit_learns(foreign: Any) -> bool:
    return type(foreign).__module__.startswith("sklearn.")
