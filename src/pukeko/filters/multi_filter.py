"""Several filters as one."""

from collections.abc import Sequence
from typing import Any

from pukeko.core.data.schema import Column
from pukeko.core.filter import Chain, Filter
from pukeko.core.model.foreign import as_filter, unwrapped
from pukeko.core.model.lineage import Lineage
from pukeko.core.options import seed, several
from pukeko.core.stored import stored
from pukeko.core.table import Table


class AllFilter(Filter):
    """Let everything through unchanged.

    Examples
    --------
    >>> AllFilter().fit_transform([[1.5]]).tolist()
    [[1.5]]
    """

    _weka_name = "weka.filters.AllFilter"
    _reads_labels = False

    def _fit(self, table: Table) -> None:
        pass

    def _transform(self, table: Table) -> Table:
        return table


class MultiFilter(Filter):
    """Apply filters one after another, each learning from what the one before it gives.

    Attributes
    ----------
    filters_ : list
        The fitted filters.

    Examples
    --------
    >>> from pukeko.filters import Normalize, ReplaceMissingValues
    >>> MultiFilter([ReplaceMissingValues(), Normalize()]).fit_transform([[2], [None], [6]]).ravel()
    array([0. , 0.5, 1. ])
    """

    _weka_name = "weka.filters.MultiFilter"
    _reseedable = True

    filters: Any = several("-F", "The filters. Their seeds are replaced.", "filter", AllFilter)
    random_state: int = seed()

    _chain: Chain = stored()

    @property
    def filters_(self) -> list[Any]:
        self._require_fitted()
        return [unwrapped(step) for step in self._chain.filters]

    @property
    def _reads_labels(self) -> bool:  # type: ignore[override]
        return any(step._reads_labels for step in self._chain.filters)

    def _labels_needed(self) -> Sequence[Column]:
        return ()  # each of its filters says what it needs

    def _fit_and_filter(self, table: Table) -> Table:
        steps = map(as_filter, self._part("filters"))
        self._chain = Chain(
            *(s._with_seed(self.random_state) if s._reseedable else s._fresh() for s in steps)
        )
        return self._chain.train(table)

    def _transform(self, table: Table) -> Table:
        return self._chain.transform(table)

    def _shifts_classes(self) -> bool:
        return any(as_filter(step)._shifts_classes() for step in self._part("filters"))

    def _lineage(self) -> Lineage:
        return self._chain.lineage(self._schema)

    def _is_sound(self) -> bool:
        return self._chain.reads(self._schema)
