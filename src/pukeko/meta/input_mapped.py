"""InputMappedClassifier: a model for rows whose columns are not quite those of training."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats
from pukeko.core.data.cells import encode_cells, encode_cells_like
from pukeko.core.data.encoding import as_frame
from pukeko.core.data.schema import Column, Schema
from pukeko.core.data.target import target_cells
from pukeko.core.errors import DataWarning, listing
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.options import base_learner, switch
from pukeko.core.table import Table
from pukeko.meta._ensemble.wrapper import Wrapper
from pukeko.simple.zero_r import ZeroRClassifier, ZeroRRegressor


class InputMapped(Wrapper):
    _weka_name = "weka.classifiers.misc.InputMappedClassifier"
    _ignored_flags = {**Wrapper._ignored_flags, "-M": False}
    _refused_flags = {"-L": "Weka's model files cannot be opened. Give the learner with -W."}
    _keeps_unlabelled = True

    ignore_case: bool = switch("-I", "Match the names of columns whatever their case.")
    trim: bool = switch("-trim", "Match them whatever spaces stand around them.")

    def _check_target(self, table: Table) -> None:
        self._base()._check_target(table)

    def _fit(self, table: Table) -> None:
        self._train_model(self._base()._fresh(), table)

    def _encode_like(self, X: Any, schema: Schema) -> Table:
        if not schema.named or (frame := as_frame(X)) is None:
            return super()._encode_like(X, schema)
        given = {self._key(str(name)): cells for name, cells in frame.items()}
        mapped = {}
        for column in schema.columns:
            cells = given.get(self._key(column.name))
            if cells is not None and _is_of_its_kind(cells, column):
                mapped[column.name] = cells
        if unmatched := [name for name in schema.names if name not in mapped]:
            message = f"No column of the same name and kind matches {listing(unmatched)}."
            warnings.warn(f"{message} Its values count as missing.", DataWarning, stacklevel=2)
        frame = pd.DataFrame(mapped, frame.index).reindex(columns=schema.names)
        return super()._encode_like(frame, schema)

    def _encode_target_like(self, y: Any, n_rows: int, target: Column) -> Floats:
        """A class that training lacked counts as missing."""
        return encode_cells_like(target_cells(y, n_rows, self._name), target)[0]

    def _key(self, name: str) -> str:
        name = name.strip() if self.trim else name
        return name.lower() if self.ignore_case else name

    def _describe(self) -> str:
        return self._with_model("InputMappedClassifier:")


class InputMappedClassifier(InputMapped, Classifier):
    """Predict rows that lack some of the training columns, or have them as another kind.

    Every learner finds columns by name and labels by text. This one also takes a column that it
    cannot find as missing, where the others stop.

    Attributes
    ----------
    estimator_ : estimator

    Examples
    --------
    >>> import pukeko
    >>> iris = pukeko.sample("iris")
    >>> model = InputMappedClassifier(pukeko.trees.J48(), ignore_case=True).fit(iris.X, iris.y)
    >>> model.score(iris.X.rename(columns=str.upper), iris.y)
    0.98
    """

    _example_flags = "-W NaiveBayes"

    estimator: Any = base_learner("classifier", ZeroRClassifier)


class InputMappedRegressor(InputMapped, Regressor):
    """Like InputMappedClassifier, for numbers.

    Examples
    --------
    >>> model = InputMappedRegressor(trim=True).fit(pd.DataFrame({"x": [1, 2]}), [1.0, 2.0])
    >>> model.predict(pd.DataFrame({" x ": [7]})).tolist()
    [1.5]
    """

    _example_flags = "-W SimpleLinearRegression"

    estimator: Any = base_learner("regressor", ZeroRRegressor)


def _is_of_its_kind(cells: pd.Series, column: Column) -> bool:
    """Plain strings may spell anything, so only declared kinds can fail to match."""
    found, values = encode_cells(cells, column.name)
    if found.kind == "text" or np.isnan(values).all():
        return True
    return found.kind == column.kind or (found.is_nominal and column.is_nominal)
