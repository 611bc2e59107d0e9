"""Cutting texts into tokens: words, runs of words, or runs of characters."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from string import ascii_letters
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Ints
from pukeko.core.runtime.jit import borrowed, inline_kernel, kernel, unsigned
from pukeko.filters._patterns import compiled

# UTF-8 uses neither of these bytes.
_END_OF_TEXT, _GAP = 0xFE, 0xFF
_BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")


class Tokens(NamedTuple):
    words: list[str]
    """The distinct tokens, in order of appearance."""
    codes: Ints
    """For each token of each text, its place in `words`."""
    starts: Ints
    """Where each text's codes start, and where the last one's end."""


def words(texts: Sequence[str], delimiters: str) -> Tokens:
    """The runs that are free of the delimiters.

    >>> words(["to be, or", "not to be"], " ,").words
    ['to', 'be', 'or', 'not']
    """
    data, is_gap = _joined(texts), np.zeros(256, np.bool_)
    is_gap[[_END_OF_TEXT, _GAP]] = True
    for delimiter in delimiters:
        if delimiter.isascii():
            is_gap[ord(delimiter)] = True
        else:
            data = data.replace(delimiter.encode(errors="surrogatepass"), bytes([_GAP]))
    return _runs(data, is_gap, len(texts))


def letter_runs(texts: Sequence[str]) -> Tokens:
    """The runs of ASCII letters."""
    is_gap = np.ones(256, np.bool_)
    is_gap[list(ascii_letters.encode())] = False
    return _runs(_joined(texts), is_gap, len(texts))


def word_ngrams(texts: Sequence[str], delimiters: str, sizes: range) -> Tokens:
    r"""The runs of so many words, the longest first.

    >>> word_ngrams(["to be, or"], r"\W", range(1, 3)).words
    ['to be', 'be or', 'to', 'be', 'or']
    """
    gaps = gap_pattern(delimiters)

    def ngrams(text: str) -> Iterator[str]:
        parts = list(filter(None, gaps.split(text)))
        for n in reversed(range(sizes.start, min(sizes.stop, len(parts) + 1))):
            yield from map(" ".join, zip(*(parts[i:] for i in range(n))))

    return _numbered(map(ngrams, texts))


def gap_pattern(delimiters: str) -> re.Pattern[str]:
    """For runs of words, Weka takes the delimiters as the inside of a regular expression's […]."""
    return compiled(f"[{delimiters}]")


def character_ngrams(texts: Sequence[str], sizes: range) -> Tokens:
    """The runs of so many UTF-16 units. Half of a character, such as an emoji, is spelled out.

    >>> character_ngrams(["a b"], range(1, 3)).words
    ['a', 'a ', ' ', ' b', 'b']
    """

    def ngrams(text: str) -> list[str]:
        units = _BEYOND_16_BITS.sub(_as_two_units, text)
        return [
            units[start : start + n]
            for start in range(len(units))
            for n in range(sizes.start, min(sizes.stop, len(units) - start + 1))
        ]

    tokens = _numbered(map(ngrams, texts))
    return tokens._replace(words=list(map(_from_units, tokens.words)))


def _as_two_units(character: re.Match[str]) -> str:
    high, low = divmod(ord(character[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)


def _from_units(units: str) -> str:
    paired = units.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    return paired.encode(errors="backslashreplace").decode()


def _numbered(texts: Iterable[Iterable[str]]) -> Tokens:
    code_of: dict[str, int] = defaultdict(count().__next__)
    codes, starts = array("q"), [0]
    for tokens in texts:
        codes.extend(map(code_of.__getitem__, tokens))
        starts.append(len(codes))
    return Tokens(list(code_of), np.array(codes, np.int64), np.array(starts, np.int64))


def _joined(texts: Sequence[str]) -> bytes:
    encoded = [text.encode("utf-8", "surrogatepass") for text in texts]
    return bytes([_END_OF_TEXT]).join([*encoded, b""])


def _runs(data: bytes, is_gap: Bools, n_texts: int) -> Tokens:
    """Only the distinct runs become strings, which is what makes this fast."""
    most = len(data) // 2  # memory that is never written costs nothing
    codes, spans = np.empty(most, np.int64), np.empty((most, 2), np.int64)
    starts = np.zeros(n_texts + 1, np.int64)
    n_words = _number_runs(np.frombuffer(data, np.uint8), is_gap, codes, starts, spans)
    found = [data[a:b].decode("utf-8", "surrogatepass") for a, b in spans[:n_words].tolist()]
    return Tokens(found, codes[: starts[-1]], starts)


@kernel
def _number_runs(data: np.ndarray, is_gap: Bools, codes: Ints, starts: Ints, spans: Ints) -> int:
    """Fill `codes`, `starts`, and `spans` with where each word first stands. Count the words."""
    data, spans = borrowed(data), borrowed(spans)
    slots = np.full(1024, -1, np.int64)
    n_words = n_tokens = n_texts = start = 0
    for end in range(len(data)):
        if not is_gap[data[end]]:
            continue
        if end > start:
            slot = _slot_of(data, start, end, borrowed(slots), spans)
            if slots[slot] < 0:
                slots[slot] = n_words
                spans[n_words, 0], spans[n_words, 1] = start, end
                n_words += 1
            codes[n_tokens] = slots[slot]
            n_tokens += 1
            if 2 * n_words > len(slots):
                slots = np.full(4 * len(slots), -1, np.int64)
                for word in range(n_words):
                    slots[_slot_of(data, spans[word, 0], spans[word, 1], slots, spans)] = word
        if data[end] == _END_OF_TEXT:
            n_texts += 1
            starts[n_texts] = n_tokens
        start = end + 1
    return n_words


@inline_kernel
def _slot_of(data: np.ndarray, start: int, end: int, slots: Ints, spans: Ints) -> int:
    """The slot of the hash table that has these bytes' word, or the free one that is to have it."""
    hashed = 0
    for i in range(start, end):
        hashed = (hashed ^ data[unsigned(i)]) * 0x100000001B3  # as in the FNV hash
    slot = (hashed ^ (hashed >> 32)) & (len(slots) - 1)
    while slots[slot] >= 0:
        first, last = spans[slots[slot], 0], spans[slots[slot], 1]
        if last - first == end - start:
            i = 0
            while start + i < end and data[unsigned(first + i)] == data[unsigned(start + i)]:
                i += 1
            if start + i == end:
                break
        slot = (slot + 1) & (len(slots) - 1)
    return slot
