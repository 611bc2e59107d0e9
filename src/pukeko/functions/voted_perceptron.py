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
from pukeko.core.runtime.lanes import aligned_empty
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
from pukeko.functions._svm.polynomials import Polynomial, short_formula
from pukeko.functions._svm.rows import Formula
from pukeko.functions.kernels import PolyKernel
from pukeko.functions.linear import FunctionLearner

_BLOCK = 128
_POLLED_ROWS = 64
_POLLED_MISTAKES = 1024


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

    _mistakes: Points = stored("rows, terms")
    _turns: Ints | None = stored("mistakes")
    """Which of those rows each mistake was made on. None if they are listed mistake by mistake."""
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

        kernel, starts = self._kernel(), range(0, len(table), _BLOCK)
        formula = short_formula(kernel, points)
        newest = _Terms(kernel, points) if formula is None else _MultipliedOut(formula, points)
        for start in chain.from_iterable(starts for _ in range(self.n_epochs)):
            checkpoint()
            rows, before = slice(start, start + _BLOCK), count
            block = points.take(order[rows]).by_column()
            with np.errstate(all="ignore"):
                sums, gram = newest.sums(block, start), kernel._gram(block, block)
                count = _visit(gram, signs[rows], start, sums, mistakes, votes, count)
                newest.add(order[mistakes[before:count]], signs[mistakes[before:count]])
            if not np.isfinite(sums).all():
                raise self._failure(table)
            if count == limit:
                break

        distinct, self._turns = np.unique(mistakes[:count], return_inverse=True)
        self._mistakes, self._signs = points.take(order[distinct]), signs[mistakes[:count]]
        self.n_mistakes_, self.votes_ = count, votes[: count + 1]

    def _kernel(self) -> PolyKernel:
        return PolyKernel(exponent=self.exponent, lower_order=True)

    def _mistake_rows(self) -> Ints:
        return np.arange(self._mistakes.size) if self._turns is None else self._turns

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
        kernel, mistakes, turns = self._kernel(), self._mistakes, self._mistake_rows()
        firsts = range(0, mistakes.size, _POLLED_MISTAKES)
        parts = [mistakes.take(slice(first, first + _POLLED_MISTAKES)) for first in firsts]

        def poll(start: int) -> Floats:
            """A row's kernel values are found once, however often it was mistaken."""
            block = points.take(slice(start, start + _POLLED_ROWS)).by_column()
            gram = aligned_empty(mistakes.size, block.size)
            with np.errstate(all="ignore"):
                for first, part in zip(firsts, parts):
                    checkpoint()
                    kernel._fill(part, block, gram[first : first + part.size])
            return _balance(gram, turns, self._signs, self.votes_)

        starts, cells = range(0, max(len(table), 1), _POLLED_ROWS), len(table) * self.n_mistakes_
        balance = np.concatenate(run_each(poll, starts, cells=cells))
        return two_classes(expit(balance), len(self._target.labels))

    def _probability_caveat(self, n_classes: int) -> str:
        return caveat(self._name, "a squashed count of votes")

    def _describe(self) -> str:
        return f"VotedPerceptron: Number of perceptrons={self.n_mistakes_}"

    def _is_sound(self) -> bool:
        turns = self._mistake_rows()
        return (
            super()._is_sound()
            and self.n_mistakes_ == len(turns) == len(self._signs)
            and bool(((turns >= 0) & (turns < self._mistakes.size)).all())
        )


class _Terms:
    """The newest perceptron, as a sum with a term for each mistake."""

    def __init__(self, kernel: PolyKernel, points: Points) -> None:
        self._kernel, self._points = kernel, points
        self._rows, self._signs = np.empty(0, np.int64), np.empty(0)
        self._last_turns: dict[int, tuple[Floats, int]] = {}

    def add(self, rows: Ints, signs: Floats) -> None:
        self._rows, self._signs = np.append(self._rows, rows), np.append(self._signs, signs)

    def sums(self, block: Points, place: int) -> Floats:
        """Each block keeps its sums, which need only the mistakes since its last turn."""
        sums, n_counted = self._last_turns.get(place, (np.zeros(block.size), 0))
        for start in range(n_counted, len(self._rows), _BLOCK):
            checkpoint()
            part = slice(start, start + _BLOCK)
            gram = self._kernel._gram(self._points.take(self._rows[part]), block)
            sums += self._signs[part] @ gram
        self._last_turns[place] = sums, len(self._rows)
        return sums.copy()


class _MultipliedOut:
    """The same, as a polynomial, whose size does not grow with the mistakes."""

    def __init__(self, formula: Formula, points: Points) -> None:
        self._formula, self._points = formula, points
        self._total = Polynomial.of(formula, points.take(slice(0)), np.empty(0))

    def add(self, rows: Ints, signs: Floats) -> None:
        self._total = self._total.plus(Polynomial.of(self._formula, self._points.take(rows), signs))

    def sums(self, block: Points, place: int) -> Floats:
        return self._total.at(block)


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
def _balance(gram: Floats, turns: Ints, signs: Floats, votes: Floats) -> Floats:
    """For each column of `gram`, the votes for it less those against, or NaN after an overflow."""
    sums, balance = np.zeros(gram.shape[1]), np.zeros(gram.shape[1])
    for m in range(len(turns)):
        row, sign, vote = turns[m], signs[m], votes[m + 1]
        for i in range(len(sums)):
            sums[i] += sign * gram[row, i]
            balance[i] += vote if sums[i] >= 0 else -vote
    for i in range(len(sums)):
        balance[i] += votes[0] if np.isfinite(sums[i]) else np.nan
    return balance
