"""SMO: support vector classification, one machine for each pair of classes."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Floats, Ints, Labels
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.overflow import finite_answers
from pukeko.core.data.schema import Column, Schema
from pukeko.core.data.target import label_array
from pukeko.core.distributions import normalise
from pukeko.core.learner import Classifier, Learner
from pukeko.core.model.caveats import caveat
from pukeko.core.model.foreign import as_learner
from pukeko.core.options import integer, nested, real, seed, switch
from pukeko.core.runtime.jit import kernel
from pukeko.core.runtime.threads import run_each
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.evaluation.folds import cut_folds, stratified
from pukeko.functions._solvers.coupling import couple
from pukeko.functions._solvers.pairs import ClassPairs
from pukeko.functions._svm.base import SupportVectorMachine
from pukeko.functions._svm.machines import assemble, outputs
from pukeko.functions._svm.points import Points
from pukeko.functions._svm.solver import Problem, Solution
from pukeko.functions.logistic import Logistic

_OUTPUT = Schema((Column("pred"),))
_MANY_ROWS = 2048


class SMO(SupportVectorMachine, Classifier):
    """A support vector machine: the boundary with the widest margin between two classes.

    It minimises ½‖w‖² + C·Σ wᵢ·max(0, 1 − yᵢ·f(xᵢ)), in the space that the kernel stands for. With
    more classes, each pair gets a machine and they vote. The probabilities are shares of the vote
    unless `probability` is set; then each machine's output is calibrated, and the pairs are
    coupled. Missing values are filled in, labels become indicators, and sparse data stays sparse.

    Attributes
    ----------
    pairs_ : ndarray of shape (n_machines, 2)
        The classes of each machine, whose output is positive for the second.
    support_ : ndarray of shape (n_vectors,)
        The positions of the support vectors among the training rows.
    support_vectors_, dual_coef_
        The vectors and their multipliers, on the scale that the machines work on.
    coef_ : ndarray of shape (n_machines, n_terms)
        With the linear kernel, the weights in the units of the data.
    intercept_ : ndarray of shape (n_machines,)
    terms_ : ndarray of shape (n_terms,)
        The names of the columns, after labels have become indicators.

    References
    ----------
    .. [1] J. Platt, "Fast training of support vector machines using sequential minimal
       optimization", in Advances in Kernel Methods, MIT Press, 1998.

    Examples
    --------
    >>> svm = SMO(C=100).fit([[0], [1], [3], [4]], ["low", "low", "up", "up"])
    >>> svm.support_.tolist(), svm.decision_function([[1], [2.5], [3]]).round(2).tolist()
    ([1, 2], [-1.0, 0.5, 1.0])
    """

    _weka_name = "weka.classifiers.functions.SMO"
    _weights_unlike_copies = "the solver stops at a tolerance"
    _ignored_flags = {**Classifier._ignored_flags, "-P": True}

    tol: float = real("-L", "Tolerance of the solver.", default=0.001, above=0)
    probability: bool = switch("-M", "Calibrate the outputs into probabilities.")
    calibrator: Any = nested("-calibrator", "What learns the calibration.", "classifier", Logistic)
    calibration_folds: int | None = integer(
        "-V", "Folds for calibration; None uses training outputs.", default=None, at_least=1, none=0
    )
    random_state: int = seed("-W")
    indicators: bool = switch("-no-checks", "Turn labels into indicators.", default=True)

    _pair_weights: Floats = stored("problems")
    _calibrators: list[Learner | None] = stored("any")

    def decision_function(self, X: Any) -> Floats:
        """For two classes, the machine's output, which is positive for the second of `classes_`.

        For more, each class's votes, plus a fraction that grows with its machines' outputs.
        """
        table, pairs, public = self._encode(X), self._pairs(), self._public_classes()
        with self._threads():
            values = self._machine_outputs(table)
        values *= self._pair_weights > 0
        if len(public) == 2:
            machines, signs = self._public_machines()
            return values[:, machines[0]] * signs[0]
        votes = self._votes(values.T.copy())
        leaning = values @ pairs.incidence()
        scores = votes + leaning / (3 * (1 + np.abs(leaning)))
        # Tied votes go to the class declared first, here as in `predict`.
        winners = (votes * self._seen).argmax(axis=1)
        scores[np.arange(len(table)), winners] = np.nextafter(scores.max(axis=1), np.inf)
        return scores[:, public]

    @property
    def pairs_(self) -> Labels:
        machines, signs = self._public_machines()
        pairs = self._pairs()
        classes = np.column_stack([pairs.first, pairs.second])[machines]
        return label_array(self._target)[np.where(signs[:, None] > 0, classes, classes[:, ::-1])]

    @property
    def coef_(self) -> Floats:
        weights, _ = self._linear_models()
        return self._listed(self._for_public_machines(weights))

    @property
    def intercept_(self) -> Floats:
        return self._for_public_machines(self._offsets()[:, None])[:, 0]

    @property
    def dual_coef_(self) -> Any:
        return self._for_public_machines(super().dual_coef_).tocsr()

    def _fit(self, table: Table) -> None:
        table = table.where(table.weights > 0)
        points = self._training_points(table, self.indicators)
        pairs = ClassPairs.of(table.n_classes)
        members = pairs.rows(table.classes)
        if self.probability and self.calibration_folds:
            members = list(map(JavaRandom(self.random_state).shuffled, members))
        elif len(members) == 1 and len(table) > _MANY_ROWS:
            members = [np.arange(len(table))]  # in their own order, they need no copy
        parts = [table.take(rows) for rows in members]

        def train(pair: int) -> tuple[Solution, Any]:
            part, rows = pairs.narrowed(parts[pair], pair), members[pair]
            own = points if np.array_equal(rows, np.arange(points.size)) else points.take(rows)
            solution = self._separate(own, part)
            if self.probability and len(part) > 0:
                return solution, self._calibrate(own, part, solution)
            return solution, None

        cells = len(table) * len(pairs.first) * max(table.n_columns, 10)
        trained = run_each(train, range(len(parts)), label="Pairs of classes", cells=cells)
        self._keep(table, points, [(rows, s) for rows, (s, _) in zip(members, trained)])
        self._calibrators = [calibrator for _, calibrator in trained] if self.probability else []
        self._pair_weights = np.array([part.weights.sum() for part in parts])

    def _separate(self, points: Points, table: Table) -> Solution:
        """The machine for two classes. If one has no rows, it always gives the other."""
        signs = 2 * table.y - 1
        if len(table) == 0:
            return Solution(np.zeros(0), intercept=0.0, n_steps=0)
        if (signs == signs[0]).all():
            return Solution(np.zeros(len(table)), float(signs[0]), n_steps=0)
        bounds = signs * self.C * table.weights
        problem = Problem(signs, np.minimum(bounds, 0), np.maximum(bounds, 0))
        return self._solve(points, problem, self.tol)

    def _calibrate(self, points: Points, table: Table, solution: Solution) -> Any:
        """Learn the class from the machine's output, on the training rows or on held-out ones."""

        def output(trained: Ints, solution: Solution, tested: Ints) -> Floats:
            machine = assemble(self._kernel(), points, [(trained, solution)])
            return outputs(machine, self._kernel(), points.take(tested))

        rows, n_folds = np.arange(len(table)), min(self.calibration_folds or 0, len(table))
        if n_folds < 2:
            values = output(rows, solution, rows)
        else:
            rows = stratified(table, JavaRandom(self.random_state).shuffled(rows), n_folds)
            values = np.concatenate(
                [
                    output(train, self._separate(points.take(train), table.take(train)), test)
                    for train, test in cut_folds(rows, n_folds)
                ]
            )
        examples = Table(values, _OUTPUT, table.target, table.y[rows], table.weights[rows])
        return as_learner(self._part("calibrator"))._fresh()._train(examples)

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        if len(self._target.labels) == 1:
            return np.ones((len(table), 1))
        finish = self._coupled if self._calibrators else self._vote_shares
        return self._machine_outputs(table, finish)

    def _probability_caveat(self, n_classes: int) -> str:
        if self.probability:
            return ""
        return caveat(self._name, "shares of a vote", "give it -M (probability=True)")

    def _votes(self, values: Floats) -> Floats:
        """From a line of outputs for each machine to a line of votes for each row."""
        pairs, votes = self._pairs(), np.zeros((len(self._target.labels), values.shape[1]))
        used = np.flatnonzero(self._pair_weights > 0)
        _count_votes(np.ascontiguousarray(values), used, pairs.first, pairs.second, votes)
        return votes.T

    def _vote_shares(self, values: Floats) -> Floats:
        return normalise(self._votes(values))

    def _coupled(self, values: Floats) -> Floats:
        first_wins = np.zeros(values.shape)
        for pair, calibrator in enumerate(self._calibrators):
            if calibrator is not None:
                first_wins[pair] = calibrator._predict(Table(values[pair, :, None], _OUTPUT))[:, 0]
        if len(first_wins) == 1:
            return np.column_stack([first_wins[0], 1 - first_wins[0]])
        return couple(first_wins.T, self._pair_weights, len(self._target.labels))

    def _pairs(self) -> ClassPairs:
        return ClassPairs.of(len(self._target.labels))

    def _public_machines(self) -> tuple[Ints, Floats]:
        """The machine for each pair of `classes_`, and −1 where it has them the other way round."""
        self._require_fitted()
        public = self._public_classes()
        pairs = ClassPairs.of(len(public))
        a, b = public[pairs.first], public[pairs.second]
        machines = self._pairs().position(np.minimum(a, b), np.maximum(a, b))
        return machines, np.where(a < b, 1.0, -1.0)

    def _for_public_machines(self, lines: Any) -> Any:
        machines, signs = self._public_machines()
        return lines[machines] * signs[:, None]

    def _describe(self) -> str:
        texts, pairs = [f"SMO\n\nKernel used:\n  {self._kernel().describe()}"], self._pairs()
        for pair in np.flatnonzero(self._pair_weights > 0).tolist():
            a, b = self._target.texts[pairs.first[pair]], self._target.texts[pairs.second[pair]]
            texts.append(f"Classifier for classes: {a}, {b}\n\n{self._machine_text(pair)}")
            if self._calibrators and (calibrator := self._calibrators[pair]) is not None:
                texts.append(f"Calibration model:\n{calibrator._describe()}")
        return "\n\n".join(texts)

    def _is_sound(self) -> bool:
        return (
            super()._is_sound()
            and len(self._calibrators) in (0, len(self._pair_weights))
            and all(own is None or own._serves(_OUTPUT, 2) for own in self._calibrators)
        )


@kernel
def _count_votes(values: Floats, pairs: Ints, first: Ints, second: Ints, votes: Floats) -> None:
    for pair in pairs:
        for row in range(values.shape[1]):
            votes[first[pair], row] += 1.0 if values[pair, row] <= 0 else 0.0
            votes[second[pair], row] += 1.0 if values[pair, row] > 0 else 0.0
