"""KStar: every stored row votes, by how easily the query could turn into it."""

import math

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.overflow import require_cells_within
from pukeko.core.distributions import normalise, one_hot
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.options import choice, integer, switch
from pukeko.core.runtime.jit import borrowed, kernel
from pukeko.core.runtime.threads import checkpoint, run_each
from pukeko.core.table import Table
from pukeko.lazy._widths import N_SCRAMBLED, Stored, fit_widths
from pukeko.simple._remembering import Remembering

_MISSING = {"average": "a", "delete": "d", "most_different": "m", "neutral": "n"}
_CELLS_PER_JOB = 5 * 10**6


class KStar(Remembering):
    _weka_name = "weka.classifiers.lazy.KStar"
    _weights_unlike_copies = "rows are drawn at random"
    _takes_weights = False

    blend: int = integer(
        "-B",
        "The share of the rows that count: from the nearest alone, to all alike.",
        default=20,
        at_least=0,
        at_most=100,
    )
    missing: str = choice(
        "-M", "How near a stored row is that lacks a value.", default="average", words=_MISSING
    )

    def _label_sets(self) -> list[Ints]:
        """The classes, and scrambled copies of them, if the widths are fitted by entropy."""
        return []

    def _summed_votes(self, table: Table, amounts: Floats) -> Floats:
        """For each query, the stored rows' lines of `amounts`, each times the row's vote."""
        require_cells_within(self._largest_cell(), table)
        columns, label_sets = self._rows.columns, self._label_sets()
        widths = np.empty((len(table), table.n_columns, 2))

        def fit_column(j: int) -> None:
            widths[:, j] = self._widths(j, table.columns[j], label_sets)

        cells = len(table) * columns.size
        run_each(fit_column, range(table.n_columns), label="Columns", cells=20 * cells)

        def vote(rows: slice) -> Floats:
            votes = _votes(columns, table.schema.n_labels, table.by_row[rows], widths[rows])
            return votes @ amounts

        step = 1 + _CELLS_PER_JOB // (len(amounts) + columns.size)
        blocks = [slice(start, start + step) for start in range(0, max(len(table), 1), step)]
        return np.concatenate(run_each(vote, blocks, cells=cells))

    def _widths(self, j: int, queries: Floats, label_sets: list[Ints]) -> Floats:
        """They depend on a query only through its value, so each distinct one is fitted once."""
        is_known = ~np.isnan(self._rows.columns[j])
        cells = self._rows.columns[j][is_known]
        values, places, counts = np.unique(cells, return_inverse=True, return_counts=True)
        n_classes = self._rows.n_classes
        tallies = np.zeros((len(values), len(label_sets) * n_classes))
        for number, classes in enumerate(label_sets):
            np.add.at(tallies, (places, number * n_classes + classes[is_known]), 1)
        n_labels = int(self._rows.schema.n_labels[j])
        column = Stored(
            cells, values, counts.astype(np.float64), float(len(cells)), n_labels, tallies
        )

        distinct, places = np.unique(np.nan_to_num(queries), return_inverse=True)
        rules = -1 if label_sets else self.blend, list(_MISSING).index(self.missing)
        widths = np.empty((len(distinct), 2))
        step = 1 + _CELLS_PER_JOB // (1 + len(cells) + tallies.size)
        for start in range(0, len(distinct), step):
            checkpoint()
            widths[start : start + step] = fit_widths(
                column, distinct[start : start + step], *rules
            )
        return widths[places]

    def _describe(self) -> str:
        by_entropy = " -E" if self._label_sets() else ""
        return (
            "KStar, after J. Cleary and L. Trigg (1995)\n\n"
            f"KStar options : -B {self.blend}{by_entropy} -M {_MISSING[self.missing]}"
        )


class KStarClassifier(KStar, Classifier):
    """Let every training row vote, with the probability that small random changes lead to it.

    That probability is a product over the columns. How fast it falls with distance is fitted anew
    to each column and each value, so numbers and labels compare fairly, and nothing needs scaling.

    References
    ----------
    .. [1] J. Cleary and L. Trigg, "K*: an instance-based learner using an entropic distance
       measure", ICML, 108-114, 1995.

    Examples
    --------
    >>> model = KStarClassifier().fit([[1], [2], [3], [30], [90]], list("aaabb"))
    >>> model.predict([[4], [50]]).tolist()
    ['a', 'b']
    """

    by_entropy: bool = switch("-E", "In place of a blend, make the voters' classes purest.")

    def _label_sets(self) -> list[Ints]:
        if not self.by_entropy:
            return []
        classes, random = self._rows.classes, JavaRandom(42)
        draws = (random.doubles(len(classes) - 1) for _ in range(N_SCRAMBLED))
        return [classes, *(_scrambled(classes, own) for own in draws)]

    def _predict(self, table: Table) -> Floats:
        votes = self._summed_votes(table, one_hot(self._rows.classes, self._rows.n_classes))
        return normalise(np.where(votes.any(axis=1, keepdims=True), votes, 1.0))


class KStarRegressor(KStar, Regressor):
    """Like KStarClassifier, with the mean target of the voters.

    Examples
    --------
    >>> KStarRegressor().fit([[1], [2], [9]], [1.0, 2.0, 9.0]).predict([[8]]).round().tolist()
    [8.0]
    """

    def _predict(self, table: Table) -> Floats:
        amounts = np.column_stack([self._rows.y, np.ones(len(self._rows))])
        sums, votes = self._summed_votes(table, amounts).T
        return np.divide(sums, votes, out=np.zeros(len(table)), where=votes > 0)


@kernel
def _votes(columns: Floats, n_labels: Ints, queries: Floats, widths: Floats) -> Floats:
    """Queries by stored rows. Factors are multiplied as logarithms, so each pair needs one exp."""
    columns, (n_columns, n_rows) = borrowed(columns), columns.shape
    votes = np.zeros((len(queries), n_rows))
    for q in range(len(queries)):
        logs, power, n_skipped = votes[q], 1.0, 0
        for j in range(n_columns):
            n_skipped += math.isnan(queries[q, j])
        # As in Weka, after each column the vote is raised to a power that makes up for the values
        # missing so far. So a column's factor gets the powers of all columns from it to the last.
        for j in range(n_columns - 1, -1, -1):
            x, s, cells = queries[q, j], widths[q, j, 0], columns[j]
            if math.isnan(x):
                n_skipped -= 1
                continue
            power *= (n_columns + 1) / (n_columns + 1 - n_skipped)
            missing = power * np.log(widths[q, j, 1])
            if n_labels[j]:
                other = power * np.log((1 - s) / n_labels[j])
                same = power * np.log((1 - s) / n_labels[j] + s)
                for i in range(n_rows):
                    known = same if cells[i] == x else other
                    logs[i] += missing if math.isnan(cells[i]) else known
            else:
                peak, slope = power * math.log(s), power * 2 * s
                for i in range(n_rows):
                    known = peak - slope * abs(cells[i] - x)
                    logs[i] += missing if math.isnan(cells[i]) else known
        # Votes underflow to 0 as Weka's do, but are kept from overflowing.
        excess = 0.0
        for i in range(n_rows):
            excess = max(excess, logs[i] - 400)
        for i in range(n_rows):
            logs[i] = math.exp(logs[i] - excess) / n_rows
    return votes


def _scrambled(classes: Ints, draws: Floats) -> Ints:
    scrambled = classes.tolist()
    for j, draw in zip(range(len(classes) - 1, 0, -1), draws.tolist()):
        other = int(j * draw)
        scrambled[j], scrambled[other] = scrambled[other], scrambled[j]
    return np.array(scrambled, np.int64)
