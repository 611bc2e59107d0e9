"""What SGDText and NaiveBayesMultinomialText share: they make their own bags of words."""

import warnings

import numpy as np

from pukeko.core.arrays import Floats, Matrix
from pukeko.core.errors import DataWarning
from pukeko.core.incremental import Incremental
from pukeko.core.learner import Classifier
from pukeko.core.options import integer, real, switch
from pukeko.core.table import Table
from pukeko.filters.text._words import WordReader, is_document


class TextLearner(WordReader, Incremental, Classifier):
    _updateable_in_weka = True
    _is_weak = True  # on tables of numbers

    counts: bool = switch("-W", "Count each word, times the row's weight, and not only note it.")
    min_count: float = real("-M", "A word that is rarer is left out.", default=3.0)
    prune_every: int = integer(
        "-P", "Drop the rare words after so many rows, to save memory.", default=0, at_least=0
    )
    normalize: bool = switch("-normalize", "Scale each document to one length.")
    norm: float = real("-norm", "That length.", default=1.0, above=0)
    norm_power: float = real("-lnorm", "The p of its Lᵖ norm.", default=2.0, above=0)
    lower_case: bool = switch("-lowercase", "Ignore case.")

    def _begin(self, table: Table) -> None:
        self._choose_text(
            np.flatnonzero([is_document(own, len(table)) for own in table.schema.columns])
        )
        if not len(self._read):
            message = (
                f"{self._name} reads only text, and no column holds any, so it learns only how "
                "common the classes are. Give it strings, or use a learner of numbers and labels."
            )
            warnings.warn(message, DataWarning, stacklevel=2)

    def _values(self, occurrences: Matrix, table: Table) -> Matrix:
        """What each word of each document counts for."""
        values = occurrences.copy()
        if self.counts:
            values.data *= np.repeat(table.weights, np.diff(values.indptr))
        else:
            values.data[:] = 1.0
        return values

    def _scales(self, values: Matrix) -> Floats:
        """For each document, the factor that gives it its length."""
        if not self.normalize:
            return np.ones(values.shape[0])
        lengths = values.power(self.norm_power).sum(axis=1) ** (1 / self.norm_power)
        return self.norm / np.where(lengths > 0, lengths, np.inf)
