"""RandomProjection: fewer columns, each a random mixture of all."""

import math

import numpy as np
from scipy import sparse

from pukeko.core.arrays import Floats
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.overflow import LARGEST_SUMMED, require_cells_within
from pukeko.core.data.schema import Column
from pukeko.core.data.statistics import with_zeros_for_missing
from pukeko.core.filter import Chain, Filter
from pukeko.core.options import choice, integer, real, seed, switch
from pukeko.core.runtime.memory import require_memory
from pukeko.core.stored import Sizes, stored
from pukeko.core.table import NO_TARGET, Table
from pukeko.filters.columns.nominal_to_binary import NominalToBinary, SupervisedNominalToBinary
from pukeko.filters.columns.replace_missing import ReplaceMissingValues

_MOST_COLUMNS = 1_000_000
_DISTRIBUTIONS = {"sparse": "Sparse1", "signs": "Sparse2", "gaussian": "Gaussian"}


class RandomProjection(Filter):
    """Project the rows onto random directions, which keeps their distances in proportion, nearly.

    Nothing is scaled, and a missing value counts as 0.

    Attributes
    ----------
    components_ : ndarray of shape (n_components, n_terms)
        The directions, among the columns after labels have become indicators.

    References
    ----------
    .. [1] D. Achlioptas, "Database-friendly random projections", PODS, 274-281, 2001.

    Examples
    --------
    >>> projection = RandomProjection(n_components=2, distribution="signs")
    >>> projection.fit_transform([[1, 10, 100]]).tolist()
    [[-89.0, 109.0]]
    """

    _weka_name = "weka.filters.unsupervised.attribute.RandomProjection"
    _reseedable = True

    n_components: int = integer(
        "-N", "Columns to make.", default=10, at_least=1, at_most=_MOST_COLUMNS
    )
    percent: float = real("-P", "If not 0, as a share of those given.", default=0.0, at_least=0)
    distribution: str = choice(
        "-D",
        "Of a coefficient: ±√3 or mostly 0, ±1, or normal.",
        default="sparse",
        words=_DISTRIBUTIONS,
    )
    fill_missing: bool = switch("-M", "Replace missing values by means first.")
    random_state: int = seed("-R", default=42)

    components_: Floats = stored("components, terms")
    _encoding: Chain = stored()

    def _fit(self, table: Table) -> None:
        has_target = table.target is not NO_TARGET
        steps: list[Filter] = [ReplaceMissingValues()] if self.fill_missing else []
        self._encoding = Chain(
            *steps, SupervisedNominalToBinary() if has_target else NominalToBinary()
        )
        terms = self._encoding.train(table).schema
        count = int(table.n_columns * (self.percent / 100)) if self.percent else self.n_components
        require_memory(
            16 * count * (len(terms) + len(table)), f"Making {count:,} columns", "Ask for fewer."
        )
        drawn = self._draw(count * (len(terms) + has_target)).reshape(
            count, len(terms) + has_target
        )
        # Weka draws a coefficient for the target too, and does not use it.
        self.components_ = np.delete(drawn, terms.target_place, axis=1) if has_target else drawn
        self._schema_out = terms.with_columns(Column(f"K{k + 1}") for k in range(count))

    def _draw(self, count: int) -> Floats:
        random = JavaRandom(self.random_state)
        if self.distribution == "gaussian":
            return np.array([random.next_gaussian() for _ in range(count)])
        values = [-1.0, 1.0]
        if self.distribution == "sparse":
            values = [-math.sqrt(3), math.sqrt(3), 0.0, 0.0, 0.0, 0.0]
        return np.array(values)[(len(values) * random.doubles(count)).astype(np.int64)]

    def _transform(self, table: Table) -> Table:
        require_cells_within(LARGEST_SUMMED, table)
        # A sparse product adds each row's terms in order, so equal rows get equal values.
        terms = sparse.csr_array(with_zeros_for_missing(self._encoding.transform(table)))
        return table.with_predictors(terms @ self.components_.T, self._schema_out)

    def _known_sizes(self) -> Sizes:
        n_terms = len(self._encoding.schema_after(self._schema))
        return super()._known_sizes() | {"terms": n_terms, "components": len(self._schema_out)}

    def _is_sound(self) -> bool:
        return self._encoding.reads(self._schema) and self._schema_out.all_numbers
