"""Cutting text into words, for the filter and the learners that count them."""

from collections.abc import Sequence
from itertools import count, repeat
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from pukeko.core.arrays import Floats, Ints, Matrix
from pukeko.core.compat.words import unescape
from pukeko.core.data.encoding import texts_of
from pukeko.core.data.schema import Column
from pukeko.core.errors import DataError, OptionError
from pukeko.core.model.estimator import Estimator
from pukeko.core.options import Section, Text, declare, integer, section_class
from pukeko.core.runtime.jit import kernel, unsigned
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.text import _tokenizers
from pukeko.filters.text._stemmers import Stemmer, stem
from pukeko.filters.text._stop_words import StopList, StopWords, files_of, stop_list

_TOKENIZERS = {
    "words": "weka.core.tokenizers.WordTokenizer",
    "ngrams": "weka.core.tokenizers.NGramTokenizer",
    "letters": "weka.core.tokenizers.AlphabeticTokenizer",
    "characters": "weka.core.tokenizers.CharacterNGramTokenizer",
}
_TOKENIZER = Section("-tokenizer", tuple(_TOKENIZERS.values()))
_TAKEN_BY = {
    "delimiters": ("words", "ngrams"),
    "min_n": ("ngrams", "characters"),
    "max_n": ("ngrams", "characters"),
}
_MOST_CATEGORIES = 20
_SHORT_ROW = 200


def is_document(column: Column, n_rows: int) -> bool:
    """Whether to cut it into words. A few labels that recur are categories, however long."""
    are_categories = column.kind == "nominal" and len(column.labels) <= min(
        _MOST_CATEGORIES, n_rows / 2
    )
    return column.holds_text and (column.is_withheld or not are_categories)


class _Delimiters(Text):
    """Weka takes one more level of escapes off these."""

    def read(self, word: str) -> Any:
        return unescape(word)

    def write(self, value: Any) -> str:
        return value if unescape(value) == value else value.replace("\\", "\\\\")


class WordReader(Estimator):
    """A subclass begins with `_choose_text`. Tokens are lower-cased, then stemmed, then stopped."""

    _reads_labels = False

    delimiters: str = declare(
        _Delimiters(
            default=" \r\n\t.,;:'\"()?!",
            flag="-delimiters",
            help="What separates words. For n-grams, the inside of a regular expression's [].",
            section=_TOKENIZER,
        )
    )
    tokenizer: str = section_class(
        "What counts as a word.", default="words", words=_TOKENIZERS, section=_TOKENIZER
    )
    min_n: int = integer("-min", "The shortest n-gram.", default=1, at_least=1, section=_TOKENIZER)
    max_n: int = integer("-max", "The longest n-gram.", default=3, at_least=1, section=_TOKENIZER)
    stemmer: str | None = declare(
        Stemmer(default=None, flag="-stemmer", help="What cuts words down to their stems.")
    )
    stop_words: Any = declare(
        StopWords(default=None, flag="-stopwords-handler", help="The words to leave out.")
    )

    _read: Ints = stored("any")
    """The positions of the columns that make up each row's document."""
    _stop_list: StopList = stored(when="stop_words")

    def _check_options(self) -> None:
        super()._check_options()
        for name, tokenizers in _TAKEN_BY.items():
            is_given = not self._options[name].is_default(getattr(self, name))
            if is_given and self.tokenizer not in tokenizers:
                takers = (f"{own!r} ({_TOKENIZERS[own].rpartition('.')[2]})" for own in tokenizers)
                raise OptionError(
                    f"{self._title(name)} is only for the tokenizer {' or '.join(takers)}. "
                    "Choose one of those, or leave it out."
                )
        if self.min_n > self.max_n:
            raise OptionError(
                f"{self._title('min_n')} is {self.min_n}, above max_n (-max), which is "
                f"{self.max_n}. Raise that."
            )
        if self.tokenizer == "ngrams":
            _tokenizers.gap_pattern(self.delimiters)

    def _files_read(self, table: Table) -> list[Path]:
        return files_of(self.stop_words)

    def _choose_text(self, positions: Any) -> None:
        self._read = np.array(positions, np.int64)
        if self.stop_words:
            self._stop_list = stop_list(self.stop_words)

    @property
    def _reads_text(self) -> bool:
        return True

    def _words_needed(self) -> Sequence[Column]:
        return [self._schema[j] for j in self._read]

    def _count_words(
        self, table: Table, lower_case: bool, known: Sequence[str] = ()
    ) -> tuple[list[str], Matrix]:
        """The known words and then the others as they appear, and how often each row has each."""
        tokens = self._tokens(table)
        counted = self._as_counted(tokens.words, lower_case)
        if counted is tokens.words and not known:
            return tokens.words, _counted(tokens, np.arange(len(counted)), len(counted))
        words = [word for word in dict.fromkeys([*known, *counted]) if word is not None]
        return words, _counted(tokens, _places(counted, words), len(words))

    def _count_known_words(self, table: Table, lower_case: bool, known: Sequence[str]) -> Matrix:
        tokens = self._tokens(table)
        counted = self._as_counted(tokens.words, lower_case)
        return _counted(tokens, _places(counted, known), len(known))

    def _tokens(self, table: Table) -> _tokenizers.Tokens:
        """Each cell is cut by itself, and then those of a row are taken together."""
        if not len(self._read):
            return self._cut([""] * len(table))
        columns = [texts_of(table, j) for j in self._read.tolist()]
        cells = columns[0] if len(columns) == 1 else np.column_stack(columns).ravel()
        cells[cells != cells] = ""
        try:
            tokens = self._cut(cells.tolist())
        except UnicodeEncodeError as error:
            raise DataError(
                f"The text has {error.object[error.start]!r}, which is no character. "
                "Read the data again with the right encoding."
            ) from None
        return tokens._replace(starts=tokens.starts[:: len(self._read)].copy())

    def _cut(self, texts: list[str]) -> _tokenizers.Tokens:
        sizes = range(self.min_n, self.max_n + 1)
        match self.tokenizer:
            case "ngrams":
                return _tokenizers.word_ngrams(texts, self.delimiters, sizes)
            case "characters":
                return _tokenizers.character_ngrams(texts, sizes)
            case "letters":
                return _tokenizers.letter_runs(texts)
        return _tokenizers.words(texts, self.delimiters)

    def _as_counted(self, tokens: list[str], lower_case: bool) -> Sequence[str | None]:
        """The word that each token counts as, or None for a stop word."""
        if lower_case:
            tokens = [token.lower() for token in tokens]
        if self.stemmer:
            tokens = [stem(token, self.stemmer) for token in tokens]
        if not self.stop_words:
            return tokens
        is_stop_word = self._stop_list.matcher()
        return [None if is_stop_word(token) else token for token in tokens]

    def _is_sound(self) -> bool:
        is_text = self._schema.is_nominal
        return super()._is_sound() and all(0 <= j < len(is_text) and is_text[j] for j in self._read)


def _places(words: Sequence[str | None], among: Sequence[str]) -> Ints:
    """Each word's place, or -1."""
    place_of: dict[str | None, int] = dict(zip(among, count()))
    return np.fromiter(map(place_of.get, words, repeat(-1)), np.int64, len(words))


def _counted(tokens: _tokenizers.Tokens, places: Ints, n_words: int) -> Matrix:
    """How often each row has each word. `places` has each code's column, or -1."""
    index = np.int32 if max(len(tokens.codes), n_words) < 2**31 else np.int64
    counts, columns = np.empty(len(tokens.codes)), np.empty(len(tokens.codes), index)
    starts = np.zeros(len(tokens.starts), index)
    _count_rows(tokens.codes, tokens.starts, places, n_words, counts, columns, starts)
    entries = counts[: starts[-1]], columns[: starts[-1]], starts
    matrix = sparse.csr_array(entries, shape=(len(starts) - 1, n_words))
    matrix.sort_indices()
    return matrix


@kernel
def _count_rows(
    codes: Ints,
    token_starts: Ints,
    places: Ints,
    n_words: int,
    counts: Floats,
    columns: np.ndarray,
    starts: np.ndarray,
) -> None:
    """Fill in a CSR matrix. Short rows come out sorted, by counting each entry's smaller ones."""
    times, found, n_entries = np.zeros(n_words + 1), np.empty(n_words + 2, np.int64), 0
    for row in range(len(starts) - 1):
        n_found, times[0] = 0, 1.0  # the words without a place are never new
        for code in codes[token_starts[row] : token_starts[row + 1]]:
            place = places[unsigned(code)]
            found[unsigned(n_found)] = place
            n_found += times[unsigned(place + 1)] == 0
            times[unsigned(place + 1)] += 1
        for i in range(n_found):
            place, rank = found[i], i
            if n_found <= _SHORT_ROW:
                rank = 0
                for other in range(n_found):
                    rank += found[other] < place
            entry = unsigned(n_entries + rank)
            columns[entry], counts[entry] = place, times[unsigned(place + 1)]
            times[unsigned(place + 1)] = 0
        n_entries += n_found
        starts[row + 1] = n_entries
