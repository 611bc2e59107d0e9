"""VotedPerceptron: every perceptron that training passed through gets a vote."""

from itertools import chain

import numpy as np
from scipy import sparse
from scipy.special import expit

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.overflow import LARGEST_SQUARED, finite_answers, overflow_error
from pukeko.core.distributions import two_classes
from pukeko.core.errors import OptionError, PukekoError
from pukeko.core.learner import Classifier
from pukeko.core.model.caveats import caveat
from pukeko.core.options import integer, jobs, real, seed
from pukeko.core.runtime.jit import kernel
from pukeko.core.runtime.threads import checkpoint, run_each
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import (
    NominalToBinary,
    SparseIndicators,
    has_bulky_indicators,
)
from pukeko.filters.columns.replace_missing import ReplaceMissingValues
from pukeko.functions._svm.points import Points, as_points
from pukeko.functions.kernels import PolyKernel
from pukeko.functions.linear import FunctionLearner

_BLOCK = 256


class VotedPerceptron(FunctionLearner, Classifier):
    """The kernel perceptron, in which each version votes by how many rows it survived.

    A perceptron is the sum of its mistakes, so it can use the kernel (x·z + 1)ᵉ. Voting steadies
    it on data that is not separable.

    Attributes
    ----------
    n_mistakes_ : int
    votes_ : ndarray of shape (n_mistakes + 1,)
        The vote of each perceptron, from the one that has seen no mistake.

    References
    ----------
    .. [1] Y. Freund and R. Schapire, "Large margin classification using the perceptron
       algorithm", Machine Learning 37, 277-296, 1999.

    Examples
    --------
    >>> X, xor = [[-1, -1], [-1, 1], [1, -1], [1, 1]], [0, 1, 1, 0]
    >>> VotedPerceptron(exponent=2, n_epochs=10).fit(X, xor).predict(X).tolist()
    [0, 1, 1, 0]
    """

    _weka_name = "weka.classifiers.functions.VotedPerceptron"
    _holds_rows = "the training rows on which it erred"
    _weights_unlike_copies = "rows are shuffled"
    _example_flags = "-I 3"
    _two_classes_only = True
    _takes_weights = False

    n_epochs: int = integer("-I", "Passes over the rows.", default=1, at_least=1)
    exponent: float = real("-E", "The degree e of the kernel.", default=1.0)
    random_state: int = seed()
    max_mistakes: int = integer("-M", "Stop at this many mistakes.", default=10_000, at_least=1)
    n_jobs: int | None = jobs()

    _mistakes: Points = stored("mistakes, terms")
    _signs: Floats = stored("mistakes")
    votes_: Floats = stored("mistakes + 1")
    n_mistakes_: int = stored()

    def _largest_cell(self) -> float:
        return LARGEST_SQUARED

    def _fit(self, table: Table) -> None:
        coding = SparseIndicators() if has_bulky_indicators(table) else NominalToBinary()
        table = self._prepare(table, ReplaceMissingValues(), coding)
        order = JavaRandom(self.random_state).permutation(len(table))
        points, signs = as_points(table.matrix), 2 * table.y[order] - 1
        limit = min(self.max_mistakes, self.n_epochs * len(table))
        mistakes, votes, count = np.zeros(limit, np.int64), np.zeros(limit + 1), 0

        # Each row keeps its sum, which needs only the mistakes made since its block's last turn.
        sums, starts = np.zeros(len(table)), range(0, len(table), _BLOCK)
        counted = dict.fromkeys(starts, 0)
        for start in chain.from_iterable(starts for _ in range(self.n_epochs)):
            rows = slice(start, start + _BLOCK)
            block = points.take(order[rows]).by_column()
            recent = mistakes[counted[start] : count]
            no_votes = np.zeros(len(recent))
            self._add_mistakes(
                points.take(order[recent]), signs[recent], no_votes, block, sums[rows]
            )
            gram = self._gram(block, block)
            count = _visit(gram, signs[rows], start, sums[rows], mistakes, votes, count)
            if not np.isfinite(sums[rows]).all():
                raise self._failure(table)
            counted[start] = count
            if count == limit:
                break

        mistakes = mistakes[:count]
        self._mistakes, self._signs = points.take(order[mistakes]), signs[mistakes]
        self.n_mistakes_, self.votes_ = count, votes[: count + 1]

    def _gram(self, a: Points, b: Points) -> Floats:
        with np.errstate(all="ignore"):
            return PolyKernel(exponent=self.exponent, lower_order=True)._gram(a, b)

    def _add_mistakes(
        self, mistakes: Points, signs: Floats, votes: Floats, block: Points, sums: Floats
    ) -> Floats:
        """Add each mistake to the block's sums. Returns the votes cast on the way."""
        balance = np.zeros(block.size)
        for start in range(0, mistakes.size, _BLOCK):
            checkpoint()
            part = slice(start, start + _BLOCK)
            _accumulate(
                self._gram(mistakes.take(part), block), signs[part], votes[part], sums, balance
            )
        return balance

    def _failure(self, table: Table) -> PukekoError:
        if self.exponent % 1 == 0:
            return overflow_error(self._name, table)
        return OptionError(
            f"The exponent {self.exponent} gives no number for these rows, as where the product "
            "of two is negative. Give a whole exponent (-E), or put Normalize before the learner."
        )

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        table = self._terms(table)
        is_sparse = sparse.issparse(self._mistakes.rows)
        points = as_points(sparse.csr_array(table.matrix) if is_sparse else table.by_row)

        def poll(start: int) -> Floats:
            block = points.take(slice(start, start + _BLOCK)).by_column()
            sums = np.zeros(block.size)
            votes = self._add_mistakes(self._mistakes, self._signs, self.votes_[1:], block, sums)
            return np.where(np.isfinite(sums), votes, np.nan)

        starts, cells = range(0, max(len(table), 1), _BLOCK), len(table) * self.n_mistakes_
        balance = self.votes_[0] + np.concatenate(run_each(poll, starts, cells=cells))
        return two_classes(expit(balance), len(self._target.labels))

    def _probability_caveat(self, n_classes: int) -> str:
        return caveat(self._name, "a squashed count of votes")

    def _describe(self) -> str:
        return f"VotedPerceptron: Number of perceptrons={self.n_mistakes_}"

    def _is_sound(self) -> bool:
        return super()._is_sound() and self.n_mistakes_ == self._mistakes.size


@kernel
def _visit(
    gram: Floats, signs: Floats, start: int, sums: Floats, mistakes: Ints, votes: Floats, count: int
) -> int:
    """Test a block's rows in turn with the newest perceptron. Returns the count of mistakes."""
    for i in range(len(signs)):
        if (sums[i] >= 0) != (signs[i] > 0):
            mistakes[count] = start + i
            count += 1
            for other in range(len(sums)):
                sums[other] += signs[i] * gram[i, other]
        votes[count] += 1
        if count == len(mistakes):
            break
    return count


@kernel
def _accumulate(gram: Floats, signs: Floats, votes: Floats, sums: Floats, balance: Floats) -> None:
    for m in range(len(gram)):
        sign, vote = signs[m], votes[m]
        for i in range(len(sums)):
            sums[i] += sign * gram[m, i]
            balance[i] += vote if sums[i] >= 0 else -vote
