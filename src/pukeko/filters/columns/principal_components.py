"""PrincipalComponents: new columns along the directions in which the rows vary most."""

from collections import Counter
from typing import Any

import numpy as np
from scipy import linalg, sparse

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.sorting import index_sort
from pukeko.core.compat.text import aligned
from pukeko.core.data.overflow import LARGEST_SQUARED, overflow_error, require_cells_within
from pukeko.core.data.scaling import Scaling
from pukeko.core.data.schema import Column
from pukeko.core.data.statistics import summarise
from pukeko.core.filter import Chain, Filter
from pukeko.core.model.lineage import Lineage
from pukeko.core.options import integer, real, switch
from pukeko.core.runtime.memory import require_memory
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import NominalToBinary
from pukeko.filters.columns.replace_missing import ReplaceMissingValues


def variance_option() -> Any:
    return real("-R", "The share of the variance to keep.", default=0.95, at_least=0, at_most=1)


def named_option() -> Any:
    return integer(
        "-A", "Terms in a component's name; None for all.", default=5, at_least=1, none=0
    )


def standardize_option() -> Any:
    return switch("-C", "Give each column a deviation of 1, and not only centre it.", default=True)


def back_option() -> Any:
    return switch("-O", "Map the kept components back to the columns, which smooths them.")


class PrincipalComponents(Filter):
    """Replace the columns by uncorrelated mixtures of them, the one that varies most first.

    Missing values are filled in, labels become indicators, and constant columns are dropped. The
    components are the eigenvectors of the correlation matrix of these terms. Their signs are
    arbitrary.

    Attributes
    ----------
    terms_ : list of str
        The names of the columns that are mixed.
    components_ : ndarray of shape (n_components, n_terms)
        The directions that are kept, each of length 1.
    eigenvalues_ : ndarray of shape (n_terms,)
        The variance along every direction, kept or not, the largest first.

    References
    ----------
    .. [1] H. Hotelling, "Analysis of a complex of statistical variables into principal
       components", Journal of Educational Psychology 24, 417-441, 1933.

    Examples
    --------
    >>> import pukeko
    >>> PrincipalComponents(n_named=1).fit(pukeko.sample("iris").X).get_feature_names_out().tolist()
    ['-0.58petal length (cm)...', '0.923sepal width (cm)...']
    """

    _weka_name = "weka.filters.unsupervised.attribute.PrincipalComponents"
    _weights_unlike_copies = "as in Weka, its covariances count rows"
    _takes_weights = False

    variance: float = variance_option()
    n_named: int | None = named_option()
    n_components: int | None = integer("-M", "The most to keep.", default=None, at_least=1, none=0)
    standardize: bool = standardize_option()
    transform_back: bool = back_option()

    components_: Floats = stored("components, terms")
    eigenvalues_: Floats = stored("terms")
    _encoding: Chain = stored()
    _varying: Ints = stored("terms")
    _scaling: Scaling = stored("terms")

    @property
    def terms_(self) -> list[str]:
        self._require_fitted()
        names = self._encoding.schema_after(self._schema).names
        return [names[j] for j in self._varying]

    def _fit(self, table: Table) -> None:
        if not self.standardize:
            require_cells_within(LARGEST_SQUARED, table)
        self._encoding = Chain(ReplaceMissingValues(), NominalToBinary())
        encoded = self._encoding.train(table)
        whole = summarise(encoded)
        self._varying = np.flatnonzero(whole.low < whole.high)
        centre, spread = (part[self._varying] for part in Scaling.to_unit_deviation(whole))
        self._scaling = Scaling(centre, spread if self.standardize else np.ones(len(spread)))

        self.eigenvalues_, directions = _eigen(self._covariances(table))
        n_enough = 1 + np.count_nonzero(self._covered() < self.variance)
        self.components_ = directions[:n_enough][: self.n_components].copy()

        terms = [encoded.schema.names[j] for j in self._varying]
        names = terms if self.transform_back else self._component_names(terms)
        self._schema_out = table.schema.with_columns(map(Column, names))

    def _transform(self, table: Table) -> Table:
        with np.errstate(over="ignore", invalid="ignore"):
            values = _product(self._scaled_terms(table), self.components_.T)
            if self.transform_back:
                centre, spread = self._scaling
                values = centre + spread * _product(values, self.components_)
        if not np.isfinite(values).all():
            raise overflow_error(self._name, table)
        return table.with_predictors(values, self._schema_out)

    def _scaled_terms(self, table: Table) -> Floats:
        return self._scaling.apply(self._encoding.transform(table).select(self._varying).columns.T)

    def _covariances(self, table: Table) -> Floats:
        n_terms = len(self._varying)
        require_memory(
            8 * n_terms * (6 * n_terms + 3 * len(table)),
            f"Finding the principal components of {n_terms:,} columns",
            "Drop any id column, or use RandomProjection.",
        )
        terms = self._scaled_terms(table)
        return terms.T @ terms / max(len(table) - 1, 1)

    def _covered(self) -> Floats:
        """The share of the variance that each component and those before it account for."""
        running = self.eigenvalues_.cumsum()
        return running / running[-1] if running.any() else np.ones(len(running))

    def _component_names(self, terms: list[str]) -> list[str]:
        """Each spells out its largest coefficients. Those that then coincide are numbered."""
        names, seen = [], Counter[str]()
        for direction in self.components_:
            largest = index_sort(-np.abs(direction))[: self.n_named]
            name = "".join(
                f"{'+' if direction[j] >= 0 else ''}{aligned(direction[j], 5, 3)}{terms[j]}"
                for j in largest
            ).removeprefix("+")
            name += "..." if len(largest) < len(terms) else ""
            seen[name] += 1
            names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
        return names

    def _lineage(self) -> Lineage:
        """A component owes each term the square of its coefficient."""
        of_terms = self._encoding.lineage(self._schema)[self._varying]
        return of_terms if self.transform_back else sparse.csr_array(self.components_**2) @ of_terms

    def _is_sound(self) -> bool:
        n_encoded = len(self._encoding.schema_after(self._schema))
        n_made = len(self._varying if self.transform_back else self.components_)
        return (
            self._encoding.reads(self._schema)
            and bool(((self._varying >= 0) & (self._varying < n_encoded)).all())
            and self._schema_out.all_numbers
            and len(self._schema_out) == n_made
        )


def _eigen(covariances: Floats) -> tuple[Floats, Floats]:
    """The eigenvalues, the largest first, and a line for each one's eigenvector."""
    if not len(covariances):
        return np.empty(0), covariances
    values, vectors = linalg.eigh(covariances)
    # Weka's solver first makes the matrix tridiagonal, starting from its last row. In that basis
    # the largest entry of a vector is nearly always positive.
    _, basis = linalg.hessenberg(covariances[::-1, ::-1], calc_q=True)
    reduced = basis.T @ vectors[::-1]
    vectors *= np.sign(reduced[np.abs(reduced).round(9).argmax(axis=0), np.arange(len(values))])
    values = np.maximum(values, 0)
    order = index_sort(values)[::-1]
    return values[order], vectors.T[order]


def _product(rows: Floats, matrix: Floats) -> Floats:
    """Unlike BLAS, a sparse product adds in one order, so that equal rows get equal values."""
    return sparse.csr_array(rows) @ matrix
