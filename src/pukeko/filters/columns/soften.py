"""Soften: any table as numbers that suit networks, kernels and neighbours."""

from collections.abc import Iterator

import numpy as np
from scipy import special

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.overflow import LARGEST_SUMMED, require_cells_within
from pukeko.core.data.scaling import Scaling
from pukeko.core.data.schema import Column
from pukeko.core.data.statistics import label_weights
from pukeko.core.filter import Filter
from pukeko.core.model.lineage import Lineage, one_source_each
from pukeko.core.options import choice, integer
from pukeko.core.runtime.memory import require_memory
from pukeko.core.runtime.threads import run_each
from pukeko.core.stored import Sizes, stored
from pukeko.core.table import Table

_SAMPLE_ROWS, _N_KNOTS, _MOST_LABELS = 5000, 65, 64
_FARTHEST = 30.0  # mean deviations from the median
_MOST_DEVIATIONS, _CELLS_AT_ONCE = 12.0, 2**17
_BENDS = 3.0 ** np.arange(1, -7, -1)  # where the logarithm sets in, as a share of the range
_WORTH_BENDING = 0.01
_SHARES = (np.arange(_N_KNOTS) + 0.5) / _N_KNOTS


def curve_option(default: str = "log") -> str:
    return choice(
        "-curve",
        "How numbers are bent: not at all, by as much of a logarithm as they need, or to ranks.",
        default=default,
        words=["straight", "log", "ranks"],
    )


def ramps_option() -> int:
    help = "Cut each number's range into so many equally full parts, each a further column."
    return integer("-ramps", help, default=0, at_least=0, at_most=64)


class Soften(Filter):
    """Make all columns complete numbers of a like size, with no long tails.

    A number is bent by the curve, standardised, and held within 12 deviations. A missing one
    becomes the median, and a further column says that it was missing. Each of a column's 64
    commonest labels gets an indicator. A ramp rises from 0 to 1 across its part of a range, so that
    a linear model of ramps can follow any curve.

    Examples
    --------
    >>> incomes = [[20], [30], [40], [50], [900]]
    >>> Soften().fit_transform(incomes).round(1).ravel().tolist()
    [-1.1, -0.9, -0.2, 0.5, 1.6]
    """

    _weka_name = "pukeko.filters.Soften"
    _weights_unlike_copies = "quantiles count rows"

    curve: str = curve_option()
    n_ramps: int = ramps_option()

    _knots: Floats = stored("numbers, knots")
    """Evenly spaced quantiles of each numeric column, or only its median if they are not needed."""
    _robust: Scaling = stored("numbers")
    _standard: Scaling = stored("numbers")
    _ramped: Ints = stored("any")
    """Places among the numeric columns."""
    _gappy: Ints = stored("any")
    _indicated: Ints = stored("any, 2")
    """The position of a column, and the code of a label."""

    @property
    def _holds_rows(self) -> str:  # type: ignore[override]
        needs_knots = self.curve == "ranks" or self.n_ramps > 0
        return f"{_N_KNOTS} values of each numeric column" if needs_knots else ""

    @property
    def _medians(self) -> Floats:
        return self._knots[:, self._knots.shape[1] // 2]

    def _known_sizes(self) -> Sizes:
        n_numbers = int(np.count_nonzero(~self._schema.is_nominal))
        return super()._known_sizes() | {
            "numbers": n_numbers,
            "knots": _N_KNOTS if self._holds_rows else 1,
        }

    def _fit(self, table: Table) -> None:
        require_cells_within(LARGEST_SUMMED, table)
        sample = table.take(np.arange(0, len(table), max(1, len(table) // _SAMPLE_ROWS)))
        numbers = sample.columns[self._numeric(table)].T
        self._knots = _quantiles(numbers)
        self._robust = self._about_the_median(numbers)
        if self.curve == "log":
            self._robust = _most_normal(self._knots, self._robust)
        bent = self._bent(numbers)
        deviations = bent.std(axis=0)
        self._standard = Scaling(bent.mean(axis=0), np.where(deviations > 1e-9, deviations, np.inf))
        is_varied = np.count_nonzero(np.diff(self._knots), axis=1) > 1
        self._ramped = np.flatnonzero(is_varied & (self.n_ramps > 0))
        if not self._holds_rows:
            self._knots = self._medians[:, None].copy()
        self._gappy = np.flatnonzero(table.has_missing & ~table.schema.is_nominal)
        self._indicated = np.array(list(_common_labels(table)), np.int64).reshape(-1, 2)
        self._schema_out = table.schema.with_columns(self._columns(table))

    def _about_the_median(self, numbers: Floats) -> Scaling:
        median = self._medians
        spread = np.nan_to_num(np.abs(numbers - median)).mean(axis=0)
        return Scaling(median, np.where(spread > 0, spread, np.inf))

    def _bent(self, numbers: Floats) -> Floats:
        if self.curve == "ranks":
            return special.ndtri(_ranks(numbers, self._knots))
        gaps = np.isnan(numbers)
        filled = np.where(gaps, self._medians, numbers) if gaps.any() else numbers
        with np.errstate(over="ignore"):
            distances = self._robust.apply(filled)
        if self.curve == "log":
            np.arcsinh(distances, out=distances)
        return distances.clip(-_FARTHEST, _FARTHEST, out=distances)

    def _transform(self, table: Table) -> Table:
        width = len(self._schema_out)
        what = f"Softening {len(table):,} rows into {width:,} columns"
        require_memory(12 * len(table) * width, what, "Use a learner such as Logistic or J48.")
        columns, made = table.columns, np.empty((width, len(table)))
        numeric, step = self._numeric(table), max(_CELLS_AT_ONCE // max(width, 1), 64)

        def fill(start: int) -> None:
            block = columns[:, start : start + step]
            np.concatenate(self._lines_of(block, numeric), out=made[:, start : start + step])

        run_each(fill, range(0, len(table), step))
        return table.with_predictors(made.T, self._schema_out)

    def _lines_of(self, columns: Floats, numeric: Ints) -> list[np.ndarray]:
        """The new columns of a block of rows, which is small enough to stay in the cache."""
        numbers, (positions, codes) = columns[numeric].T, self._indicated.T
        ranks = _ranks(numbers[:, self._ramped], self._knots[self._ramped]).T
        return [
            self._standard.apply(self._bent(numbers)).clip(-_MOST_DEVIATIONS, _MOST_DEVIATIONS).T,
            *((ranks * self.n_ramps - k).clip(0, 1) for k in range(self.n_ramps)),
            np.isnan(columns[self._gappy]),
            columns[positions] == codes[:, None],
        ]

    def _columns(self, table: Table) -> Iterator[Column]:
        schema, numeric = table.schema, self._numeric(table)
        yield from (Column(schema[j].name) for j in numeric)
        for k in range(self.n_ramps):
            yield from (Column(f"{schema[j].name} ramp {k + 1}") for j in numeric[self._ramped])
        yield from (Column(f"{schema[j].name} is missing") for j in self._gappy)
        yield from (Column(f"{schema[j].name}={schema[j].texts[k]}") for j, k in self._indicated)

    @staticmethod
    def _numeric(table: Table) -> Ints:
        return np.flatnonzero(~table.schema.is_nominal)

    def _lineage(self) -> Lineage:
        numeric = np.flatnonzero(~self._schema.is_nominal)
        ramps = np.tile(numeric[self._ramped], self.n_ramps)
        sources = np.concatenate([numeric, ramps, self._gappy, self._indicated[:, 0]])
        return one_source_each(sources, len(self._schema))


def _quantiles(numbers: Floats) -> Floats:
    """A line for each column. All are 0 for a column without a known value."""
    places = (np.count_nonzero(~np.isnan(numbers), axis=0) * _SHARES[:, None]).astype(np.int64)
    return np.nan_to_num(np.take_along_axis(np.sort(numbers, axis=0), places, axis=0)).T.copy()


def _most_normal(knots: Floats, otherwise: Scaling) -> Scaling:
    """Of some centres and spreads, those whose asinh makes the quantiles most like normal ones."""
    low, median, high = knots[:, 0], knots[:, _N_KNOTS // 2], knots[:, -1]
    width = np.where(high > low, high - low, otherwise.spread)
    choices = [Scaling(centre, bend * width) for bend in _BENDS for centre in (median, low, high)]
    normal = special.ndtri(_SHARES) / np.linalg.norm(special.ndtri(_SHARES))
    fits = np.zeros((len(choices), len(knots)))
    for fit, scaling in zip(fits, choices):
        bent = np.arcsinh(scaling.apply(knots.T))
        fit[:] = normal @ bent / np.maximum(np.linalg.norm(bent - bent.mean(axis=0), axis=0), 1e-12)
    best = (fits >= fits.max(axis=0) - _WORTH_BENDING).argmax(axis=0)  # the mildest that is as good
    return Scaling(*np.array(choices)[best, :, np.arange(len(knots))].T.copy())


def _ranks(numbers: Floats, knots: Floats) -> Floats:
    """The share of the training rows that are below each cell, with half of the equal ones."""
    ranks = np.empty(numbers.shape, order="F")
    for j, own in enumerate(knots):
        shares = (own.searchsorted(own, "left") + own.searchsorted(own, "right")) / (2 * _N_KNOTS)
        ranks[:, j] = np.interp(numbers[:, j], own, shares)
    return np.nan_to_num(ranks, copy=False, nan=0.5).clip(_SHARES[0], _SHARES[-1])


def _common_labels(table: Table) -> Iterator[tuple[int, int]]:
    for j in np.flatnonzero(table.schema.is_nominal & ~table.schema.is_free_text).tolist():
        weights = label_weights(table, j)
        commonest = np.argsort(-weights, kind="stable")[:_MOST_LABELS]
        yield from ((j, code) for code in np.sort(commonest).tolist() if weights[code] > 0)
