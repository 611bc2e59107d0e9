"""Cutting texts into tokens: words, runs of words, or runs of characters."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from string import ascii_letters
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from pukeko.core.arrays import Bools, Ints
from pukeko.core.runtime.jit import borrowed, inline_kernel, kernel, unsigned
from pukeko.filters._patterns import compiled

_FIRST_ROOM, _NO_ROOM = 2**15, -1
_SCATTER = 0x5851F42D4C957F2D  # a multiplier of Knuth's, which mixes the high bits well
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
    if not delimiters.isascii():  # in UTF-8, such a delimiter is several bytes
        word = re.compile(f"[^{re.escape(delimiters)}]+")
        return _numbered(map(word.findall, texts))
    is_gap = np.zeros(256, np.bool_)
    is_gap[list(delimiters.encode())] = True
    return _runs(texts, is_gap)


def letter_runs(texts: Sequence[str]) -> Tokens:
    """The runs of ASCII letters."""
    is_gap = np.ones(256, np.bool_)
    is_gap[list(ascii_letters.encode())] = False
    return _runs(texts, is_gap)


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


def _runs(texts: Sequence[str], is_gap: Bools) -> Tokens:
    """The runs of bytes that are no gaps. Only the distinct ones become strings, for speed."""
    _, offsets, cells = pa.array(texts, pa.large_binary()).buffers()
    data = cells.to_pybytes()
    packed = np.frombuffer(data, np.uint8), np.frombuffer(offsets, np.int64, len(texts) + 1).copy()
    codes = np.empty(len(data) // 2 + len(texts), np.int64)
    starts = np.zeros(len(texts) + 1, np.int64)
    room, n_words = _FIRST_ROOM, _NO_ROOM
    while n_words == _NO_ROOM:
        spans, room = np.empty((room, 2), np.int64), 8 * room
        n_words = _number_runs(*packed, is_gap, codes, starts, spans)
    found = [data[start:end].decode() for start, end in zip(*spans[:n_words].T.tolist())]
    return Tokens(found, codes[: starts[-1]], starts)


@kernel
def _number_runs(
    data: np.ndarray, offsets: Ints, is_gap: Bools, codes: Ints, starts: Ints, spans: Ints
) -> int:
    """Fill `codes`, `starts`, and `spans` with where each word first stands. Count the words."""
    slots = np.full(4 * len(spans), -1, np.int32)  # a hash table of the words' numbers
    mask = len(slots) - 1
    n_words = n_tokens = 0
    for text in range(len(offsets) - 1):
        start, last = offsets[text], offsets[text + 1]
        while start < last:
            end, hashed = start, 0
            while end < last and not is_gap[data[unsigned(end)]]:
                hashed = (hashed + data[unsigned(end)] + 1) * _SCATTER
                end += 1
            if end > start:
                slot = (hashed >> 32) & mask
                word = slots[slot]
                while word >= 0 and not _same(
                    borrowed(data), start, end, spans[word, 0], spans[word, 1]
                ):
                    slot = (slot + 1) & mask
                    word = slots[slot]
                if word < 0:
                    if n_words == len(spans):
                        return _NO_ROOM
                    slots[slot], spans[n_words, 0], spans[n_words, 1] = n_words, start, end
                    n_words += 1
                codes[n_tokens] = slots[slot]
                n_tokens += 1
            start = end + 1
        starts[text + 1] = n_tokens
    return n_words


@inline_kernel
def _same(data: np.ndarray, start: int, end: int, other_start: int, other_end: int) -> bool:
    if end - start != other_end - other_start:
        return False
    i = 0
    while start + i < end and data[unsigned(start + i)] == data[unsigned(other_start + i)]:
        i += 1
    return start + i == end
