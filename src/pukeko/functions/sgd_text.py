"""SGDText: stochastic gradient descent on the words of a text."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.text import java_number
from pukeko.core.options import real, switch
from pukeko.core.runtime.jit import borrowed, inline_kernel, kernel, unsigned
from pukeko.core.stored import storable, stored
from pukeko.core.table import Table
from pukeko.functions._descending import Descending
from pukeko.functions._solvers.descent import HINGE, pull, shrunk, unscaled
from pukeko.functions._svm.points import Compressed
from pukeko.functions._text_learner import TextLearner

_ABSENT = -1


@storable(slopes="words", counts="words", entered="words")
class WordSlopes(NamedTuple):
    slopes: Floats
    counts: Floats
    entered: Ints
    """The number of the row with which each word came into the dictionary, or _ABSENT."""

    @property
    def shape(self) -> tuple[int, ...]:
        return self.slopes.shape

    def widened(self, n_words: int) -> "WordSlopes":
        extra = n_words - len(self.slopes)
        slopes, counts = np.pad(self.slopes, (0, extra)), np.pad(self.counts, (0, extra))
        return WordSlopes(slopes, counts, np.append(self.entered, np.full(extra, _ABSENT)))

    def take(self, words: Ints) -> "WordSlopes":
        return WordSlopes(self.slopes[words], self.counts[words], self.entered[words])


class _Documents(NamedTuple):
    words: Compressed
    """What each word of each document counts for."""
    occurrences: Floats
    """Beside the values of `words`: how often it occurs, times the row's weight."""
    scales: Floats
    y: Floats
    shrinkage: Floats


class _Settings(NamedTuple):
    loss: int
    rate: float
    min_count: float
    min_slope: float
    prune_every: int


class SGDText(TextLearner, Descending):
    """SGDClassifier for text, with a slope for each word. It ignores all other columns.

    A word takes part only while it is common enough, and its slope large enough. The dictionary
    grows as words appear, so it can learn from a stream.

    Attributes
    ----------
    word_slopes_ : dict
        For each word that takes part, how far it speaks for the class declared second.

    References
    ----------
    .. [1] L. Bottou, "Large-scale machine learning with stochastic gradient descent", COMPSTAT,
       177-186, 2010.

    Examples
    --------
    >>> X, y = [["cheap pills"], ["cheap loans"], ["lunch today"], ["lunch soon"]], [1, 1, 0, 0]
    >>> SGDText(min_count=2).fit(X, y).predict([["cheap watches"], ["late lunch"]]).tolist()
    [1, 0]
    """

    _weka_name = "weka.classifiers.functions.SGDText"
    _example_flags = "-E 50 -F 1 -W"
    _two_classes_only = _keeps_unlabelled = True

    min_slope: float = real(
        "-min-coeff", "A word with a smaller slope is left out.", default=0.001, at_least=0
    )
    second_stage: bool = switch(
        "-output-probs", "Decide by a second model, of the score. As in Weka, it gives only 0 or 1."
    )

    _words: list[str] = stored("words")
    _dictionary: WordSlopes = stored("words")
    _second_line: Floats = stored("2")
    """The slope and the offset of the second stage."""

    @property
    def word_slopes_(self) -> dict[str, float]:
        self._require_fitted()
        return {self._words[j]: float(self._dictionary.slopes[j]) for j in self._active_words()}

    def _fit(self, table: Table) -> None:
        self._begin(table)
        self._learn(
            table.take(JavaRandom(self.random_state).permutation(len(table))), self.n_epochs
        )
        kept = self._active_words()
        self._words = [self._words[j] for j in kept]
        self._dictionary = self._dictionary.take(kept)

    def _begin(self, table: Table) -> None:
        super()._begin(table)
        self._start_descent(len(table))
        self._words, self._second_line = [], np.zeros(2)
        self._dictionary = WordSlopes(np.empty(0), np.empty(0), np.empty(0, np.int64))

    def _update(self, table: Table) -> None:
        self._learn(table, 1)

    def _learn(self, table: Table, n_epochs: int) -> None:
        table = table.labelled()
        self._words, counts = self._count_words(table, self.lower_case, self._words)
        self._dictionary = self._dictionary.widened(len(self._words))
        values = self._values(counts, table)
        documents = _Documents(
            Compressed.of(values),
            counts.data * np.repeat(table.weights, np.diff(counts.indptr)),
            self._scales(values),
            2 * table.y - 1,
            self._shrinkage(len(table)),
        )
        rate, limits = float(self.learning_rate), (float(self.min_count), float(self.min_slope))
        settings = _Settings(self._loss_code, rate, *limits, self.prune_every)
        scores = np.empty(len(table))
        for epoch, _ in enumerate(self._spells(n_epochs, None)):
            self._offset = _epoch(
                documents,
                settings,
                epoch == 0,
                self._n_seen,
                self._dictionary,
                self._offset,
                scores,
            )
            if self._has_second_stage:
                decay = rate * self.penalty
                _follow(scores, documents.y, rate, decay, self._n_seen, self._second_line)
            self._n_seen += len(table)
        self._require_finite(self._dictionary.slopes)

    @property
    def _has_second_stage(self) -> bool:
        return self.second_stage and self.loss == "hinge"

    def _active_words(self) -> Ints:
        """In the order of their entry."""
        slopes, counts, entered = self._dictionary
        is_active = (entered != _ABSENT) & (counts >= self.min_count)
        active = np.flatnonzero(is_active & (np.abs(slopes) >= self.min_slope))
        return active[np.argsort(entered[active], kind="stable")]

    def _predict(self, table: Table) -> Floats:
        _, counts = self._count_words(table, self.lower_case, self._words)
        values, slopes = self._values(counts, table), np.zeros(counts.shape[1])
        active = self._active_words()
        slopes[active] = self._dictionary.slopes[active]
        scores = self._scales(values) * (values @ slopes) + self._offset
        if self._has_second_stage:
            scores = self._second_line[0] * scores + self._second_line[1]
        return self._shares(scores)

    def _describe(self) -> str:
        active, (slopes, counts, _) = self._active_words(), self._dictionary
        names = [f"{self._words[j]} {java_number(counts[j])}" for j in active]
        heading = f"Dictionary size: {len(active)}\n\n"
        return f"SGDText:\n\n{self._formula(names, slopes[active], heading)}"


@kernel
def _epoch(
    documents: _Documents,
    settings: _Settings,
    is_first: bool,
    n_seen: int,
    dictionary: WordSlopes,
    offset: float,
    scores: Floats,
) -> float:
    """A step for each document. Returns the offset, and leaves each one's score before its step."""
    documents, dictionary, scale = borrowed(documents), borrowed(dictionary), 1.0
    starts, words, values = documents.words
    for i in range(len(scores)):
        first, end = unsigned(starts[i]), unsigned(starts[i + 1])
        if is_first:
            for entry in range(first, end):
                if dictionary.entered[words[entry]] == _ABSENT:
                    dictionary.entered[words[entry]] = n_seen + i
                dictionary.counts[words[entry]] += documents.occurrences[entry]
            if settings.prune_every > 0 and (n_seen + i + 1) % settings.prune_every == 0:
                _prune(dictionary, scale, settings)

        total = 0.0
        for entry in range(first, end):
            word = unsigned(words[entry])
            if _is_active(dictionary, word, scale, settings):
                total += values[entry] * dictionary.slopes[word]
        scores[i] = documents.scales[i] * scale * total + offset

        step = settings.rate * pull(settings.loss, documents.y[i], scores[i], 0.0)
        scale = shrunk(dictionary.slopes, scale, documents.shrinkage[i])
        if step != 0:
            offset += step
            step /= scale
            for entry in range(first, end):
                word = unsigned(words[entry])
                if dictionary.entered[word] != _ABSENT:
                    dictionary.slopes[word] += step * values[entry]  # unscaled, as in Weka
    unscaled(dictionary.slopes, scale)
    return offset


@inline_kernel
def _is_active(dictionary: WordSlopes, word: int, scale: float, settings: _Settings) -> bool:
    is_common = dictionary.counts[word] >= settings.min_count
    return is_common & (abs(scale * dictionary.slopes[word]) >= settings.min_slope)


@inline_kernel
def _prune(dictionary: WordSlopes, scale: float, settings: _Settings) -> None:
    for word in range(len(dictionary.slopes)):
        if not _is_active(dictionary, unsigned(word), scale, settings):
            dictionary.slopes[word] = dictionary.counts[word] = 0.0
            dictionary.entered[word] = _ABSENT


@kernel
def _follow(
    scores: Floats, y: Floats, rate: float, decay: float, n_seen: int, line: Floats
) -> None:
    """The second stage: the same descent, with the score as its one column."""
    for i in range(len(y)):
        step = rate * pull(HINGE, y[i], line[0] * scores[i] + line[1], 0.0)
        line[0] = line[0] * (1 - decay / (n_seen + i + 1)) + step * scores[i]
        line[1] += step
