"""NaiveBayesMultinomial: each class draws words from a bag of its own."""

from collections.abc import Sequence

import numpy as np
from sklearn.utils import Tags

from pukeko.core.arrays import Floats
from pukeko.core.data.overflow import finite_answers
from pukeko.core.data.statistics import with_zeros_for_missing
from pukeko.core.distributions import normalise, one_hot, softmax
from pukeko.core.errors import DataError
from pukeko.core.incremental import Incremental
from pukeko.core.learner import Classifier
from pukeko.core.model.figures import figure
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import NominalToBinary
from pukeko.functions.linear import FunctionLearner


class NaiveBayesMultinomial(FunctionLearner, Incremental, Classifier):
    """Naive Bayes for counts, as of the words that StringToWordVector finds in a text.

    Each class has a probability for each word, from its counts plus one. A label counts as one
    word, and a missing value as none.

    Attributes
    ----------
    class_prior_ : ndarray of shape (n_classes,)
    feature_log_prob_ : ndarray of shape (n_classes, n_terms)
    terms_ : ndarray of shape (n_terms,)

    References
    ----------
    .. [1] A. McCallum and K. Nigam, "A comparison of event models for naive Bayes text
       classification", AAAI Workshop on Learning for Text Categorization, 41-48, 1998.

    Examples
    --------
    >>> model = NaiveBayesMultinomial().fit([[3, 0], [0, 1]], ["ham", "spam"])
    >>> model.predict_proba([[1, 0]]).round(3).tolist()
    [[0.706, 0.294]]
    """

    _weka_name = "weka.classifiers.bayes.NaiveBayesMultinomial"
    _is_weak = True  # on measurements

    _class_counts: Floats = stored("classes")
    _word_counts: Floats = stored("classes, terms")

    @property
    def class_prior_(self) -> Floats:
        self._require_fitted()
        return normalise(self._class_counts[self._public_classes()])

    @property
    def feature_log_prob_(self) -> Floats:
        self._require_fitted()
        logs = np.log(normalise(self._word_counts))[self._public_classes()]
        return self._listed(logs, -np.inf)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        return tags

    def _fit(self, table: Table) -> None:
        self._begin(table)
        self._update(table)

    def _begin(self, table: Table) -> None:
        n_terms = self._prepare(
            table.take(np.arange(0)), NominalToBinary(all_labels=True)
        ).n_columns
        self._class_counts = np.ones(table.n_classes)
        self._word_counts = np.ones((table.n_classes, n_terms))

    def _update(self, table: Table) -> None:
        counts = with_zeros_for_missing(self._terms(table))
        if (counts.data if table.is_sparse else counts).min(initial=0) < 0:
            column = self._term_names[(counts < 0).nonzero()[1][0]]
            raise DataError(
                f"Negative values in data passed to {self._name}, which takes counts: see "
                f"{column!r}. Put it behind the Normalize filter, or use NaiveBayes."
            )
        by_class = one_hot(table.classes, table.n_classes).T * table.weights
        self._class_counts = self._class_counts + by_class.sum(axis=1)
        self._word_counts = self._word_counts + by_class @ counts

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        logs = np.log(normalise(self._word_counts))
        return softmax(
            with_zeros_for_missing(self._terms(table)) @ logs.T + np.log(self._class_counts)
        )

    def _describe(self) -> str:
        return f"{self._classes_text()}\n\n{self._words_text()}"

    def _classes_text(self) -> str:
        title = "The independent probability of a class"
        return titled_lines(title, self._target.texts, normalise(self._class_counts)[:, None])

    def _words_text(self) -> str:
        title, shares = "The probability of a word given the class", normalise(self._word_counts)
        return titled_lines(title, self._term_names.tolist(), shares.T, self._target.texts)


class NaiveBayesMultinomialUpdateable(NaiveBayesMultinomial):
    """NaiveBayesMultinomial under the name that Weka feeds row by row. It prints the class counts.

    Examples
    --------
    >>> model = NaiveBayesMultinomialUpdateable().partial_fit([[3, 0]], ["a"], classes=["a", "b"])
    >>> model.partial_fit([[0, 2]], ["b"]).predict([[1, 4]]).tolist()
    ['b']
    """

    _weka_name = "weka.classifiers.bayes.NaiveBayesMultinomialUpdateable"
    _updateable_in_weka = True

    def _classes_text(self) -> str:
        title = "The class counts (including Laplace correction)"
        return titled_lines(title, self._target.texts, self._class_counts[:, None])


def titled_lines(
    title: str, names: Sequence[str], figures: Floats, headings: Sequence[str] = ()
) -> str:
    """Weka's table, whose cells are parted by tabs."""
    lines = [title, "-" * len(title)]
    if headings:
        lines.append("\t".join(["", *headings, ""]))
    for name, own in zip(names, figures.tolist()):
        cells = [name, *(figure(value, 2) for value in own)]
        lines.append("\t".join([*cells, ""] if headings else cells))
    return "\n".join(lines)
