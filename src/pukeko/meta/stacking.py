"""Stacking: a learner learns how far to trust each of the others."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Column, Schema
from pukeko.core.learner import Classifier, Learner, Regressor
from pukeko.core.model.foreign import unwrapped
from pukeko.core.options import nested
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.evaluation.held_out import tested_rows
from pukeko.evaluation.inner import folds, in_prepared_order, inner_folds
from pukeko.meta._ensemble.base import numbered, sections
from pukeko.meta._ensemble.combiner import Combiner, classifiers, held_out_outputs, regressors
from pukeko.simple.zero_r import ZeroRClassifier, ZeroRRegressor


class Stacker(Combiner):
    """What Stacking, StackingC and Grading share: top models learn from held-out answers."""

    _takes_weights = False
    _weights_unlike_copies = "rows are put in folds"
    _passes_weights_on = True

    cv: Any = folds(10)

    _tops: list[Learner] = stored()

    @property
    def final_estimators_(self) -> list[Any]:
        """The fitted top models."""
        self._require_fitted()
        return [unwrapped(top) for top in self._tops]

    def _problems(self, held_out: Table, answers: list[Floats]) -> list[Table]:
        """What each top model learns, from the members' answers for rows that they had not seen."""
        raise NotImplementedError

    def _combine(self, table: Table, answers: list[Floats]) -> Floats:
        raise NotImplementedError

    def _fit(self, table: Table) -> None:
        bases, parts = self._bases(), inner_folds(self.cv, table, self.random_state)
        answers = held_out_outputs(self, bases, table, parts)
        problems = self._problems(table.take(tested_rows(parts)), answers)
        tops = [self._base("final_estimator") for _ in problems]
        views = [in_prepared_order(self.cv, table, parts)] * len(bases) + problems
        models = self._train_each([m._fresh() for m in bases + tops], table, views.__getitem__)
        self._members, self._tops = models[: len(bases)], models[len(bases) :]

    def _predict(self, table: Table) -> Floats:
        return self._combine(table, [member._predict(table) for member in self._members])

    def _describe(self) -> str:
        headings = [f"Meta classifier {n}" for n in range(1, len(self._tops) + 1)]
        tops = zip(headings if len(headings) > 1 else ["Meta classifier"], self._tops)
        return sections(numbered(self._name, self._members), tops)

    def _impurity_falls(self) -> Floats:
        """There are none, since how far each member counts is up to the top models."""
        return Learner._impurity_falls(self)

    def _probability_caveat(self, n_classes: int) -> str:
        """The top model learns what the members' outputs mean, whatever they are."""
        top = self._base("final_estimator")
        return top._probability_caveat(n_classes) if isinstance(top, Classifier) else ""

    def _answer_columns(self, labels: Sequence[str] = ()) -> Schema:
        """A column for each member, or for each member and label."""
        names = [f"{base._name}-{n}" for n, base in enumerate(self._bases(), start=1)]
        endings = [f":{label}" for label in labels] or [""]
        return Schema(tuple(Column(name + ending) for name in names for ending in endings))

    def _is_top(self, model: Learner) -> bool:
        """Whether the model could have learned one of the `_problems`."""
        raise NotImplementedError

    def _is_sound(self) -> bool:
        return super()._is_sound() and all(map(self._is_top, self._tops))


class Stacking(Stacker):
    _weka_name = "weka.classifiers.meta.Stacking"

    @property
    def final_estimator_(self) -> Any:
        return self.final_estimators_[0]

    def _problems(self, held_out: Table, answers: list[Floats]) -> list[Table]:
        columns = self._answer_columns(held_out.target.texts)
        return [held_out.with_predictors(np.column_stack(answers), columns)]

    def _combine(self, table: Table, answers: list[Floats]) -> Floats:
        top = self._tops[0]
        return top._predict(table.with_predictors(np.column_stack(answers), top._schema))

    def _is_top(self, model: Learner) -> bool:
        n_classes = len(self._target.labels)
        return model._serves(Schema.of_array(len(self._members) * max(n_classes, 1)), n_classes)


class StackingClassifier(Stacking, Classifier):
    """Train a top learner on the members' answers, to learn how they are best combined.

    The answers come from inner cross-validation, since those for a member's own training rows
    would favour whichever overfits most. The members are then trained again on all rows.

    Attributes
    ----------
    estimators_ : list
    final_estimator_ : estimator
        The top learner, whose columns are the probabilities of each member.

    References
    ----------
    .. [1] D. Wolpert, "Stacked generalization", Neural Networks 5, 241-259, 1992.

    Examples
    --------
    >>> import pukeko
    >>> wine, members = pukeko.sample("wine"), [pukeko.trees.J48(), pukeko.simple.NaiveBayes()]
    >>> stack = StackingClassifier(members, final_estimator=pukeko.functions.Logistic(ridge=1))
    >>> stack.fit(wine.X, wine.y).score(wine.X, wine.y) > 0.98
    True
    """

    _example_flags = '-X 3 -M "Logistic -R 0.1" -B J48 -B NaiveBayes'

    estimators: Any = classifiers()
    final_estimator: Any = nested("-M", "The top learner.", "classifier", ZeroRClassifier)


class StackingRegressor(Stacking, Regressor):
    """Like StackingClassifier, with one column for each member's number.

    Examples
    --------
    >>> from pukeko.functions import LinearRegression
    >>> stack = StackingRegressor([LinearRegression()], final_estimator=LinearRegression(), cv=3)
    >>> stack.fit([[x] for x in range(9)], [2.0 * x for x in range(9)]).predict([[20]]).round(3)
    array([40.])
    """

    _example_flags = "-X 3 -M LinearRegression -B REPTree -B LinearRegression"

    estimators: Any = regressors()
    final_estimator: Any = nested("-M", "The top learner.", "regressor", ZeroRRegressor)
