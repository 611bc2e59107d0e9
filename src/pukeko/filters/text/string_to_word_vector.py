"""Text as a bag of words."""

import math
from collections import Counter
from typing import Any

import numpy as np
from scipy import sparse

from pukeko.core.arrays import Bools, Floats, Ints, Matrix
from pukeko.core.compat.text import java_order
from pukeko.core.data.schema import Column, Schema
from pukeko.core.filter import Filter
from pukeko.core.model.lineage import Lineage, in_equal_shares
from pukeko.core.model.ranges import chosen_columns, column_range, inverted, is_by_number
from pukeko.core.options import choice, integer, real, switch, text
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.text._words import WordReader, is_document


class StringToWordVector(WordReader, Filter):
    """Replace columns of text by a sparse column for each common word.

    It takes string columns, and categorical ones whose labels mostly have several words, as text
    from a CSV file does. Columns that are chosen by name or position are taken in any case.

    Attributes
    ----------
    vocabulary_ : list of str
        The words that were kept, in the order of their columns.

    Examples
    --------
    >>> words = StringToWordVector(counts=True).fit([["to be or not to be"], ["let it be"]])
    >>> words.vocabulary_
    ['be', 'it', 'let', 'not', 'or', 'to']
    >>> words.transform([["be quick, be brief"]]).toarray().tolist()
    [[2.0, 0.0, 0.0, 0.0, 0.0, 0.0]]
    """

    _weka_name = "weka.filters.unsupervised.attribute.StringToWordVector"
    _option_order = (..., "delimiters", "tokenizer", "min_n", "max_n", "stemmer", "stop_words")

    columns: Any = column_range("The columns to read, if they hold text.")
    invert: bool = inverted()
    prefix: str = text("-P", "Put before each word, to name its column.", default="")
    n_words: int = integer("-W", "Words kept for each class, and ties.", default=1000, at_least=1)
    min_count: int = integer("-M", "Least occurrences of a word.", default=1, at_least=1)
    per_class: bool = switch("-O", "Choose the words for each class apart.", default=True)
    lower_case: bool = switch("-L", "Ignore case.")
    counts: bool = switch("-C", "Give counts, not only 0 and 1.")
    log_counts: bool = switch("-T", "Take ln(1 + count).")
    idf: bool = switch("-I", "Multiply by ln(documents / documents with the word).")
    normalize: str = choice(
        "-N",
        "Whether to scale each row to the mean training length. As in Weka, 'test' is 'all'.",
        default="none",
        words={"none": "0", "all": "1", "test": "2"},
    )
    prune_rate: float | None = real(
        "-prune-rate",
        "After each such percentage of the rows, forget the words still below min_count.",
        default=None,
        above=0,
        none=0,
    )

    vocabulary_: list[str] = stored("words")
    _idf: Floats = stored("words")
    _length: float = stored()

    def _fit_and_filter(self, table: Table) -> Table:
        chosen = np.sort(chosen_columns(self.columns, table, self.invert)).tolist()
        self._choose_text([j for j in chosen if self._is_text(table, j)])
        words, counts = self._count_words(table, self.lower_case)
        by_class = self.per_class and table.target.is_nominal
        classes = table.y if by_class else np.zeros(len(table))
        is_counted = ~np.isnan(classes)
        # As in Weka, the documents with a word are counted only in the classes that keep it.
        n_documents: Counter[int] = Counter()
        prunings = self._prunings(is_counted)
        for k in np.unique(classes[is_counted]):
            rows = np.flatnonzero(classes == k)
            spells = np.split(rows, np.searchsorted(rows, prunings, "right"))
            n_documents.update(self._common(words, [counts[spell] for spell in spells]))
        self.vocabulary_ = [words[j] for j in n_documents]
        self._idf = np.log(is_counted.sum() / np.array(list(n_documents.values()), np.float64))
        counts = counts[:, np.array(list(n_documents), np.int64)]
        values = self._values(counts)
        self._length = 1.0 if self.normalize == "none" else float(_lengths(values).mean())
        self._schema_out = self._layout(table.schema)
        return self._join(table, values if self.normalize == "none" else self._scaled(values))

    def _transform(self, table: Table) -> Table:
        values = self._values(self._count_known_words(table, self.lower_case, self.vocabulary_))
        return self._join(table, values if self.normalize == "none" else self._scaled(values))

    def _is_text(self, table: Table, j: int) -> bool:
        is_named = not (is_by_number(self.columns) or self.invert)
        return is_document(table.schema[j], len(table)) or (table.schema[j].is_nominal and is_named)

    def _prunings(self, is_counted: Bools) -> Ints:
        """The rows after which rare words are forgotten."""
        period = math.floor(len(is_counted) * min(self.prune_rate or 0, 200) / 100 + 0.5)
        return np.flatnonzero(is_counted)[period - 1 :: period] if period else np.arange(0)

    def _common(self, words: list[str], spells: list[Matrix]) -> dict[int, int]:
        """A class's commonest words in Java's order, and how many of its rows have each.

        The spells are its rows' counts, parted where they are pruned.
        """
        totals, n_documents = np.zeros(len(words)), np.zeros(len(words), np.int64)
        for counts in spells:
            is_rare = totals < self.min_count
            totals[is_rare] = n_documents[is_rare] = 0
            totals += np.bincount(counts.indices, counts.data, len(words))
            n_documents += np.bincount(counts.indices, minlength=len(words))
        least = max(self.min_count, np.sort(totals)[-self.n_words :].min(initial=np.inf))
        found = np.flatnonzero(totals >= least).tolist()
        return {j: int(n_documents[j]) for j in sorted(found, key=lambda j: java_order(words[j]))}

    def _values(self, counts: Matrix) -> Matrix:
        if not self.counts:
            counts.data[:] = 1
        if self.log_counts:
            counts.data = np.log(counts.data + 1)
        if self.idf:
            counts.data *= self._idf[counts.indices]
        counts.eliminate_zeros()
        counts.sort_indices()
        return counts

    def _scaled(self, values: Matrix) -> Matrix:
        values.data *= self._length / np.repeat(_lengths(values), np.diff(values.indptr))
        return values

    def _others(self, schema: Schema) -> Ints:
        return np.setdiff1d(np.arange(len(schema)), self._read)

    def _layout(self, schema: Schema) -> Schema:
        others = [schema[j] for j in self._others(schema)]
        taken = {column.name for column in others}
        names = (self.prefix + word for word in self.vocabulary_)
        distinct = (f"{name} (word)" if name in taken else name for name in names)
        words = (Column(name, after_target=True) for name in distinct)
        return schema.with_columns((*others, *words))

    def _join(self, table: Table, values: Matrix) -> Table:
        if not len(self._read):
            return table
        if len(others := self._others(table.schema)):
            values = sparse.hstack([sparse.csr_array(table.matrix[:, others]), values], "csr")
        return table.with_predictors(values, self._schema_out)

    def _lineage(self) -> Lineage:
        others = [[j] for j in self._others(self._schema).tolist()]
        words = [self._read.tolist()] * len(self.vocabulary_)
        return in_equal_shares(others + words, len(self._schema))

    def _is_sound(self) -> bool:
        return super()._is_sound() and self._layout(self._schema).agrees(self._schema_out)


def _lengths(values: Matrix) -> Floats:
    return np.sqrt(values.multiply(values).sum(axis=1))
