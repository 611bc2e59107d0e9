"""NaiveBayesMultinomialText: multinomial naive Bayes, straight from the text."""

from itertools import pairwise

import numpy as np

from pukeko.bayes.multinomial import titled_lines
from pukeko.core.arrays import Floats, Matrix
from pukeko.core.distributions import one_hot, softmax
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.functions._text_learner import TextLearner


class NaiveBayesMultinomialText(TextLearner):
    """NaiveBayesMultinomial that finds the words itself. It ignores all columns but text.

    Each class has its own dictionary, from which its rare words are dropped. The dictionaries grow
    as words appear, so it can learn from a stream.

    Attributes
    ----------
    vocabulary_ : list of str
        The words that some class has kept.

    References
    ----------
    .. [1] A. McCallum and K. Nigam, "A comparison of event models for naive Bayes text
       classification", AAAI Workshop on Learning for Text Categorization, 41-48, 1998.

    Examples
    --------
    >>> X, y = [["cheap pills"], ["cheap loans"], ["lunch today"], ["lunch soon"]], [1, 1, 0, 0]
    >>> NaiveBayesMultinomialText().fit(X, y).vocabulary_
    ['cheap', 'lunch']
    """

    _weka_name = "weka.classifiers.bayes.NaiveBayesMultinomialText"
    _weights_unlike_copies = "unless words are counted, weights reach only the prior"

    _words: list[str] = stored("words")
    _class_counts: Floats = stored("classes")
    _word_counts: Floats = stored("classes, words")
    """From 1 up, or 0 where a class's dictionary lacks the word."""
    _n_seen: int = stored()

    @property
    def vocabulary_(self) -> list[str]:
        self._require_fitted()
        return [self._words[j] for j in np.flatnonzero(self._pruned().any(axis=0))]

    def _fit(self, table: Table) -> None:
        self._begin(table)
        self._update(table)
        kept = np.flatnonzero(self._pruned().any(axis=0))
        self._words = [self._words[j] for j in kept.tolist()]
        self._word_counts = self._pruned()[:, kept]

    def _begin(self, table: Table) -> None:
        super()._begin(table)
        self._words, self._word_counts = [], np.empty((table.n_classes, 0))
        self._class_counts, self._n_seen = np.ones(table.n_classes), 0

    def _update(self, table: Table) -> None:
        self._words, occurrences = self._count_words(table, self.lower_case, self._words)
        n_new = len(self._words) - self._word_counts.shape[1]
        self._word_counts = np.pad(self._word_counts, [(0, 0), (0, n_new)])
        values = self._values(occurrences, table)
        by_class = one_hot(table.classes, table.n_classes).T * self._scales(values)
        prunings = range(0)
        if self.prune_every:
            first = self.prune_every - self._n_seen % self.prune_every
            prunings = range(first, len(table) + 1, self.prune_every)
        for start, end in pairwise([0, *prunings, len(table)]):
            self._add(values[start:end] if prunings else values, by_class[:, start:end])
            if end in prunings:
                self._word_counts = self._pruned()
        self._class_counts = self._class_counts + table.class_weights()
        self._n_seen += len(table)

    def _add(self, values: Matrix, by_class: Floats) -> None:
        occurs = np.bincount(values.indices, minlength=values.shape[1]) > 0
        self._word_counts[(self._word_counts == 0) & occurs] = 1.0
        self._word_counts += by_class @ values

    def _pruned(self) -> Floats:
        return np.where(self._word_counts >= self.min_count, self._word_counts, 0.0)

    def _predict(self, table: Table) -> Floats:
        counts = self._pruned()
        kept, totals = np.flatnonzero(counts.any(axis=0)), counts.sum(axis=1, keepdims=True)
        # As in Weka, a class's total leaves out the words that it lacks, which count as 1.
        logs = np.log(np.maximum(counts[:, kept], 1) / np.where(totals > 0, totals, 1))
        words = [self._words[j] for j in kept.tolist()]
        values = self._values(self._count_known_words(table, self.lower_case, words), table)
        scores = self._scales(values)[:, None] * (values @ logs.T)
        return softmax(scores + np.log(self._class_counts))

    def _describe(self) -> str:
        counts, labels = self._pruned(), self._target.texts
        counts = np.maximum(counts[:, counts.any(axis=0)], 1)
        sizes = self._class_counts[:, None]
        parts = [
            f"Dictionary size: {counts.shape[1]}",
            titled_lines("The independent frequency of a class", labels, sizes),
            titled_lines(
                "The frequency of a word given the class", self.vocabulary_, counts.T, labels
            ),
        ]
        return "\n\n".join(parts)
