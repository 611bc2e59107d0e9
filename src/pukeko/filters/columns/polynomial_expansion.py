"""Products of columns, with which a linear model can draw a curved boundary."""

import math
from collections import Counter
from itertools import combinations_with_replacement

import numpy as np

from pukeko.core.data.overflow import overflow_error
from pukeko.core.data.schema import Column
from pukeko.core.errors import DataError
from pukeko.core.filter import Filter
from pukeko.core.model.lineage import Lineage, in_equal_shares
from pukeko.core.options import integer, switch
from pukeko.core.runtime.memory import require_memory
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import NominalToBinary

MOST_PRODUCTS = 1_000_000
_REMEDY = "Lower the degree, or use SMO with PolyKernel, which never forms the products."


class PolynomialExpansion(Filter):
    """Replace the columns by all their products of n factors.

    This is the space that PolyKernel works in without building it. Labels become indicators first.

    Examples
    --------
    >>> import pandas as pd
    >>> PolynomialExpansion(degree=3).fit_transform(pd.DataFrame({"a": [2], "b": [5]}))
       a^3  a^2*b  a*b^2    b^3
    0  8.0   20.0   50.0  125.0
    """

    _weka_name = "pukeko.filters.PolynomialExpansion"

    degree: int = integer("-E", "The number of factors, n.", default=2, at_least=1, at_most=50)
    lower_order: bool = switch("-L", "Keep the products of fewer factors too.")

    _indicators: NominalToBinary = stored()
    _factors: list[list[int]] = stored()

    def _fit(self, table: Table) -> None:
        self._indicators = NominalToBinary()
        names = self._indicators._train(table).schema.names
        degrees = range(1 if self.lower_order else self.degree, self.degree + 1)
        width = sum(math.comb(len(names) + degree - 1, degree) for degree in degrees)
        if width > MOST_PRODUCTS:
            raise DataError(
                f"{len(names):,} columns have {width:,} products of degree {self.degree}, and the "
                f"limit is {MOST_PRODUCTS:,}. {_REMEDY}"
            )
        _require_room(len(table), width)
        self._factors = [
            list(factors)
            for degree in degrees
            for factors in combinations_with_replacement(range(len(names)), degree)
        ]
        columns = (Column(_product_name(factors, names)) for factors in self._factors)
        self._schema_out = table.schema.with_columns(columns)

    def _transform(self, table: Table) -> Table:
        _require_room(len(table), len(self._factors))
        columns = self._indicators._transform(table).columns
        products = np.empty((len(self._factors), len(table)))
        with np.errstate(over="ignore", invalid="ignore"):
            for product, factors in zip(products, self._factors):
                columns[factors].prod(axis=0, out=product)
        if np.isinf(products).any():
            raise overflow_error(self._name, table)
        return table.with_predictors(products.T, self._schema_out)

    def _lineage(self) -> Lineage:
        indicators = self._indicators._lineage()
        return in_equal_shares(self._factors, indicators.shape[0]) @ indicators

    def _is_sound(self) -> bool:
        return self._indicators._schema.agrees(self._schema) and self._schema_out.all_numbers


def _require_room(n_rows: int, width: int) -> None:
    require_memory(3 * 8 * n_rows * width, f"Making {width:,} products of {n_rows:,} rows", _REMEDY)


def _product_name(factors: list[int], names: list[str]) -> str:
    powers = Counter(factors).items()
    return "*".join(names[j] + (f"^{power}" if power > 1 else "") for j, power in powers)
