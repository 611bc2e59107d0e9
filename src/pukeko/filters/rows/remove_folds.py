"""One fold of a cross-validation."""

import numpy as np

from pukeko.core.compat.random import JavaRandom
from pukeko.core.errors import OptionError
from pukeko.core.options import integer, switch
from pukeko.core.table import Table
from pukeko.evaluation.folds import cut_folds, stratified
from pukeko.filters.rows._base import RowSampler


class RemoveFolds(RowSampler):
    """Keep one fold of the training rows or, inverted, all the others.

    Examples
    --------
    >>> RemoveFolds(n_folds=2, fold=2).fit_resample([[0]] * 4, list("aabb"))[1].tolist()
    ['b', 'b']
    """

    _weka_name = "weka.filters.unsupervised.instance.RemoveFolds"
    _chooses_rows = True
    _example_flags = "-N 3 -V"
    _takes_weights = False

    n_folds: int = integer("-N", "The number of folds.", default=10, at_least=2)
    fold: int = integer("-F", "Which, from 1.", default=1, at_least=1)
    invert: bool = switch("-V", "Keep the other folds instead.")
    random_state: int = integer("-S", "Seed of a shuffle; 0 keeps the order.", default=0)

    def _check_options(self) -> None:
        if self.fold > self.n_folds:
            raise OptionError(f"There is no fold {self.fold} among {self.n_folds}. Lower -F.")

    def _training_rows(self, table: Table) -> Table:
        order = np.arange(len(table))
        order = JavaRandom(self.random_state).shuffled(order) if self.random_state > 0 else order
        order = stratified(table, order, self.n_folds) if self._supervised else order
        others, fold = cut_folds(order, self.n_folds)[self.fold - 1]
        return table.take(others if self.invert else fold)


class StratifiedRemoveFolds(RemoveFolds):
    """Like RemoveFolds, with each fold's share of every class.

    Examples
    --------
    >>> StratifiedRemoveFolds(n_folds=2).fit_resample([[0]] * 4, list("aabb"))[1].tolist()
    ['a', 'b']
    """

    _weka_name = "weka.filters.supervised.instance.StratifiedRemoveFolds"
    _supervised = True
