"""Cutting text into words, for the filter and the learners that count them."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import pandas as pd
from scipy import sparse

from pukeko.core.arrays import Ints, Matrix
from pukeko.core.data.encoding import texts_of
from pukeko.core.data.schema import Column
from pukeko.core.model.estimator import Estimator
from pukeko.core.options import Section, text
from pukeko.core.stored import stored
from pukeko.core.table import Table

_TOKENIZER = Section("-tokenizer", ("weka.core.tokenizers.WordTokenizer",))

DEFAULT_WORD_FLAGS = {
    "-stemmer weka.core.stemmers.NullStemmer": True,
    "-stopwords-handler weka.core.stopwords.Null": True,
}
_MOST_CATEGORIES = 20


def is_document(column: Column, n_rows: int) -> bool:
    """Whether to cut it into words. A few labels that recur are categories, however long."""
    are_categories = column.kind == "nominal" and len(column.labels) <= min(
        _MOST_CATEGORIES, n_rows / 2
    )
    return column.holds_text and (column.is_withheld or not are_categories)


class WordReader(Estimator):
    """A subclass sets `_read`, the positions of the columns that make up each row's document."""

    _reads_labels = False

    delimiters: str = text(
        "-delimiters", "What separates words.", default=" \r\n\t.,;:'\"()?!", section=_TOKENIZER
    )

    _read: Ints = stored("any")

    @property
    def _reads_text(self) -> bool:
        return True

    def _words_needed(self) -> Sequence[Column]:
        return [self._schema[j] for j in self._read]

    def _count_words(
        self, table: Table, lower_case: bool, known: Sequence[str] = ()
    ) -> tuple[list[str], Matrix]:
        """The known words and then the others as they appear, and how often each row has each."""
        gap = self.delimiters[:1] or "\0"
        to_gaps = str.maketrans(dict.fromkeys(self.delimiters, gap))
        documents = (text.lower() if lower_case else text for text in self._documents(table))
        tokens = [list(filter(None, text.translate(to_gaps).split(gap))) for text in documents]
        codes, words = pd.factorize(np.fromiter(chain(known, *tokens), object))
        rows = np.repeat(np.arange(len(table), dtype=np.int32), [len(row) for row in tokens])
        entries = np.ones(len(rows)), (rows, codes[len(known) :].astype(np.int32))
        return words.tolist(), sparse.csr_array(entries, shape=(len(table), len(words)))

    def _documents(self, table: Table) -> list[str]:
        columns = (texts_of(table, j) for j in self._read.tolist())
        parts = [np.where(pd.isna(texts), "", texts) for texts in columns]
        return [self.delimiters[:1].join(cells) for cells in zip(*parts)] or [""] * len(table)

    def _is_sound(self) -> bool:
        is_text = self._schema.is_nominal
        return super()._is_sound() and all(0 <= j < len(is_text) and is_text[j] for j in self._read)
