"""Turning numbers into labels that name intervals."""

from itertools import pairwise
from typing import Any, TypeGuard

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.text import format_number
from pukeko.core.filter import TARGET_AS_COLUMN, Filter
from pukeko.core.model.lineage import Lineage, one_source_each
from pukeko.core.model.ranges import chosen_columns, column_range, inverted
from pukeko.core.options import flag_choice, integer, real, switch
from pukeko.core.runtime.threads import checkpoint, run_each
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns._cuts import (
    ascending,
    bins_of,
    by_entropy,
    equal_frequency,
    equal_width,
    likeliest_equal_width,
)

MOST_BINS = 100_000


class Binning(Filter):
    columns: Any = column_range("The columns to cut, if they are numeric.")
    invert: bool = inverted()
    binary: bool = switch("-D", "Make a column of two labels for each cut.")
    bin_numbers: bool = switch("-Y", "Name the bins by number, as 'B1of3'.")
    precision: int = integer(
        "-precision", "Decimals in the labels.", default=6, at_least=0, at_most=300
    )

    _reads_labels = False

    _cuts: list[Floats | None] = stored("columns, any")

    @property
    def cuts_(self) -> dict[str, Floats]:
        self._require_fitted()
        return {self._schema[j].name: at for j, at in enumerate(self._cuts) if at is not None}

    def _cuts_for(self, values: Floats, table: Table) -> Floats:
        """For one column's known values, and the rows that have them."""
        raise NotImplementedError

    def _fit(self, table: Table) -> None:
        def cuts_of(j: int) -> Floats:
            known = ~np.isnan(table.columns[j])
            return self._cuts_for(table.columns[j][known], table.where(known))

        chosen = chosen_columns(self.columns, table, self.invert)
        chosen = chosen[~table.schema.is_nominal[chosen]].tolist()
        cuts = dict(zip(chosen, run_each(cuts_of, chosen, cells=len(table) * len(chosen))))
        self._cuts = [cuts.get(j) for j in range(table.n_columns)]
        columns = []
        for column, at in zip(table.schema.columns, self._cuts):
            for number, part in enumerate(self._pieces(at), start=1):
                name = f"{column.name}_{number}" if self._is_split(at) else column.name
                columns.append(column if part is None else column.derived(name, self._labels(part)))
        self._schema_out = table.schema.with_columns(columns)

    def _lineage(self) -> Lineage:
        sources = [j for j, at in enumerate(self._cuts) for _ in self._pieces(at)]
        return one_source_each(sources, len(self._schema))

    def _is_split(self, at: Floats | None) -> TypeGuard[Floats]:
        """Whether the column with these cuts becomes one column for each."""
        return self.binary and at is not None and len(at) > 0

    def _pieces(self, at: Floats | None) -> list[Floats | None]:
        """The cuts of each column that one column becomes."""
        return list(at[:, None]) if self._is_split(at) else [at]

    def _labels(self, at: Floats) -> tuple[str, ...]:
        if not len(at):
            return ("'All'",)
        texts = [format_number(cut, self.precision) for cut in at.tolist()]
        if self.bin_numbers or len(set(texts)) < len(texts):
            return tuple(f"'B{number}of{len(at) + 1}'" for number in range(1, len(at) + 2))
        closed = (f"'({low}-{high}]'" for low, high in pairwise(["-inf", *texts]))
        return (*closed, f"'({texts[-1]}-inf)'")

    def _transform(self, table: Table) -> Table:
        parts = [(j, part) for j, at in enumerate(self._cuts) for part in self._pieces(at)]
        binned = np.empty((len(parts), len(table)))
        for bins, (j, part) in zip(binned, parts):
            checkpoint()
            bins[:] = table.columns[j] if part is None else bins_of(table.columns[j], part)
        return table.with_predictors(binned.T, self._schema_out)

    def _is_sound(self) -> bool:
        # Each output is its input unchanged, or has a label for each of its bins.
        n_labels = [
            len(column.labels) if piece is None else len(piece) + 1
            for column, at in zip(self._schema.columns, self._cuts)
            for piece in self._pieces(at)
        ]
        return n_labels == self._schema_out.n_labels.tolist()


class Discretize(Binning):
    """Cut numeric columns into bins of equal width, or of equal frequency.

    Attributes
    ----------
    cuts_ : dict
        The cut points of each column that was cut.

    Examples
    --------
    >>> import pandas as pd
    >>> Discretize(n_bins=2).fit_transform(pd.DataFrame({"age": [1, 2, 9]}))["age"].tolist()
    ["'(-inf-5]'", "'(-inf-5]'", "'(5-inf)'"]
    """

    _weka_name = "weka.filters.unsupervised.attribute.Discretize"
    _ignored_flags = {**Filter._ignored_flags, "-spread-attribute-weight": False}
    _refused_flags = TARGET_AS_COLUMN

    n_bins: int = integer("-B", "Most bins.", default=10, at_least=1, at_most=MOST_BINS)
    strategy: str = flag_choice(
        "Equal widths, the likeliest number of equal widths, or equal frequencies.",
        default="width",
        flags={"likeliest": "-O", "frequency": "-F"},
    )
    bin_weight: float | None = real(
        "-M", "With -F, the weight for each bin, in place of -B.", default=None, above=0, none=0
    )

    def _cuts_for(self, values: Floats, table: Table) -> Floats:
        if self.strategy == "frequency":
            return equal_frequency(values, table.weights, self.n_bins, self.bin_weight)
        if self.strategy == "likeliest":
            return likeliest_equal_width(values, table.weights, self.n_bins)
        return equal_width(values, self.n_bins)


class SupervisedDiscretize(Binning):
    """Cut numeric columns where that separates the classes, for as long as a cut saves bits.

    Attributes
    ----------
    cuts_ : dict
        The cut points of each column that was cut.

    References
    ----------
    .. [1] U. Fayyad and K. Irani, "Multi-interval discretization of continuous-valued attributes
       for classification learning", IJCAI, 1022-1027, 1993.

    Examples
    --------
    >>> SupervisedDiscretize().fit([[x] for x in range(20)], ["a"] * 6 + ["b"] * 14).cuts_
    {'x0': array([5.5])}
    """

    _weka_name = "weka.filters.supervised.attribute.Discretize"
    _weights_unlike_copies = "as in Weka, it also counts rows"
    _ignored_flags = Discretize._ignored_flags
    _supervised = True
    _needs_classes = True

    count_gaps: bool = switch("-E", "Charge a cut for the gaps it was chosen from, not the rows.")
    kononenko: bool = switch("-K", "Use Kononenko's criterion.")

    def _cuts_for(self, values: Floats, table: Table) -> Floats:
        values, table = values[table.y == table.y], table.labelled()
        order = ascending(values, table.weights)
        rows = values[order], table.y[order], table.weights[order]
        return by_entropy(*rows, table.n_classes, bool(self.count_gaps), bool(self.kononenko))
