"""Cutting texts into tokens: words, runs of words, or runs of characters."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise
from string import ascii_letters
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from pukeko.core.arrays import Bools, Ints
from pukeko.core.runtime.jit import borrowed, inline_kernel, kernel, unsigned
from pukeko.core.runtime.threads import checkpoint, run_each
from pukeko.filters._patterns import compiled

_FIRST_ROOM, _NO_ROOM = 2**15, -1
_BYTES_PER_JOB = 2**21
_SHORT, _SIGN = 7, -(2**63)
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
        checkpoint()
        codes.extend(map(code_of.__getitem__, tokens))
        starts.append(len(codes))
    return Tokens(list(code_of), np.array(codes, np.int64), np.array(starts, np.int64))


def _runs(texts: Sequence[str], is_gap: Bools) -> Tokens:
    """The runs of bytes that are no gaps. Only the distinct ones become strings, for speed."""
    _, packed_offsets, cells = pa.array(texts, pa.large_binary()).buffers()
    data = np.frombuffer(cells, np.uint8)
    data.flags.writeable = False  # always, so that the kernel is compiled once
    offsets = np.frombuffer(packed_offsets, np.int64, len(texts) + 1).copy()

    def tokens_of(span: tuple[int, int]) -> Tokens:
        own = offsets[span[0] : span[1] + 1]
        codes = np.empty((own[-1] - own[0]) // 2 + len(own), np.int64)
        starts = np.zeros(len(own), np.int64)
        room, n_words = _FIRST_ROOM, _NO_ROOM
        while n_words == _NO_ROOM:
            spans, room = np.zeros((room, 2), np.int64), 8 * room
            n_words = _number_runs(data, own, is_gap, codes, starts, spans)
        # The spans ascend, so they part the bytes into the words and what lies between them.
        edges = pa.py_buffer(spans)
        pieces = pa.LargeStringArray.from_buffers(max(2 * n_words - 1, 0), edges, cells)
        found = pieces.take(np.arange(0, 2 * n_words, 2)).to_numpy(zero_copy_only=False)
        return Tokens(found.tolist(), codes[: starts[-1]], starts)

    cuts = offsets.searchsorted(np.arange(_BYTES_PER_JOB, offsets[-1], _BYTES_PER_JOB))
    return _joined(run_each(tokens_of, pairwise([0, *cuts.tolist(), len(texts)])))


def _joined(parts: list[Tokens]) -> Tokens:
    if len(parts) == 1:
        return parts[0]
    code_of: dict[str, int] = defaultdict(count().__next__)
    codes, starts = (
        np.empty(sum(len(part.codes) for part in parts), np.int64),
        [np.zeros(1, np.int64)],
    )
    n_tokens = 0
    for part in parts:
        checkpoint()
        renumbered = np.fromiter(map(code_of.__getitem__, part.words), np.int64, len(part.words))
        renumbered.take(part.codes, out=codes[n_tokens : n_tokens + len(part.codes)], mode="clip")
        starts.append(n_tokens + part.starts[1:])
        n_tokens += len(part.codes)
    return Tokens(list(code_of), codes, np.concatenate(starts))


@kernel
def _number_runs(
    data: np.ndarray, offsets: Ints, is_gap: Bools, codes: Ints, starts: Ints, spans: Ints
) -> int:
    """Fill `codes`, `starts`, and `spans` with where each word first stands. Count the words."""
    data, keys = borrowed(data), np.empty(len(spans), np.int64)
    slots = np.empty(4 * len(spans), np.int32)  # a hash table of the words' numbers
    for slot in range(len(slots)):
        slots[slot] = -1
    mask = len(slots) - 1
    n_words = n_tokens = 0
    for text in range(len(offsets) - 1):
        start, last = offsets[text], offsets[text + 1]
        while start < last:
            end, key = start, 0
            while end < last and not is_gap[data[unsigned(end)]]:
                key = key * 257 + data[unsigned(end)] + 1
                end += 1
            if end > start:
                # A short word's key spells it out. The sign tells it from a long word's.
                key = key if end - start <= _SHORT else key | _SIGN
                slot = (key * _SCATTER >> 32) & mask
                word = slots[unsigned(slot)]
                while word >= 0 and not (
                    keys[unsigned(word)] == key
                    and (key >= 0 or _same(data, start, end, spans[word, 0], spans[word, 1]))
                ):
                    slot = (slot + 1) & mask
                    word = slots[slot]
                if word < 0:
                    if n_words == len(spans):
                        return _NO_ROOM
                    word = slots[slot] = n_words
                    keys[word], spans[word, 0], spans[word, 1] = key, start, end
                    n_words += 1
                codes[unsigned(n_tokens)] = word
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
