"""A learner's answers as columns."""

from dataclasses import replace
from typing import Any

import numpy as np

from pukeko.core.data.schema import Column
from pukeko.core.learner import UNCLASSIFIED, Learner, winners
from pukeko.core.model.foreign import as_learner, unwrapped
from pukeko.core.options import switch
from pukeko.core.stored import stored
from pukeko.core.table import NO_TARGET, Table
from pukeko.evaluation.held_out import predict_blind
from pukeko.filters._places import assembled, laid_out
from pukeko.filters._teacher import learner_for, learner_option
from pukeko.filters.columns._adding import ColumnAdder


class AddClassification(ColumnAdder):
    """Train a learner, and add what it says of each row. Its own training rows are flattered.

    Attributes
    ----------
    estimator_ : estimator

    Examples
    --------
    >>> import pukeko
    >>> iris, step = pukeko.sample("iris"), AddClassification(pukeko.trees.J48(), errors=True)
    >>> X, _, _ = step.fit_apply(iris.X, iris.y)
    >>> X["error"].value_counts().to_dict()
    {'no': 147, 'yes': 3}
    """

    _weka_name = "weka.filters.supervised.attribute.AddClassification"
    _refused_flags = {"-serialized": "Weka's model files cannot be opened. Give a learner with -W."}
    _example_flags = "-distribution"
    _supervised = True

    estimator: Any = learner_option("The learner.")
    predictions: bool = switch("-classification", "Add the prediction.")
    replace_target: bool = switch("-remove-old-class", "Drop the target, for that prediction.")
    distribution: bool = switch("-distribution", "Add the probability of each class.")
    errors: bool = switch("-error", "Add whether it is wrong or, for numbers, by how much.")

    _model: Learner = stored()

    @property
    def estimator_(self) -> Any:
        self._require_fitted()
        return unwrapped(self._model)

    def _task_for(self, y: Any) -> Any:
        return super()._task_for(y) if self.estimator is None else as_learner(self.estimator)._task

    def _fit(self, table: Table) -> None:
        self._model = learner_for(self.estimator, table)._train(table)
        self._add_columns(table, self._columns(table.target))
        if self.replace_target:  # the prediction is the first of the columns that are added
            self._schema_out = laid_out(self._schema_out.columns, table.n_columns, table.schema)

    def _columns(self, target: Column) -> list[Column]:
        columns = []
        if self.predictions and not self.replace_target:
            columns.append(self._prediction(target))
        if self.distribution:
            columns += [Column(f"distribution_{own}") for own in target.texts] or [
                Column("distribution")
            ]
        if self.errors:
            columns.append(
                Column("error", "nominal", ("no", "yes")) if target.is_nominal else Column("error")
            )
        return columns

    def _prediction(self, target: Column) -> Column:
        return replace(
            target, name="classification", kind="nominal" if target.is_nominal else "numeric"
        )

    def _transform(self, table: Table) -> Table:
        outputs, target = predict_blind(self._model, table), self._model._target
        said = outputs
        if target.is_nominal:
            said = np.where((best := winners(outputs)) == UNCLASSIFIED, np.nan, best)
        added = [said] if self.predictions and not self.replace_target else []
        if self.distribution:
            added += list(outputs.T) if target.is_nominal else [outputs]
        if self.errors:
            added.append(1.0 * (said != table.y) if target.is_nominal else said - table.y)
        parts = [*range(table.n_columns), *added]
        output = table.with_predictors(assembled(table, parts), self._schema_out)
        if not self.replace_target:
            return output
        if self.predictions:
            return output.with_target(said, self._prediction(target))
        return output.with_target(np.full(len(table), np.nan), NO_TARGET)

    def _is_sound(self) -> bool:
        expected = [len(own.labels) for own in self._columns(self._model._target)]
        is_as_declared = expected == [len(own.labels) for own in self._added]
        return super()._is_sound() and is_as_declared and self._model._schema.agrees(self._schema)
