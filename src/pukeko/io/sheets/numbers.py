"""Numbers as people write them: with either decimal mark, in groups, as money or in per cent."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pukeko.core.arrays import Floats
from pukeko.io.formulas import PLAIN_NUMBER

UNIT = re.compile("[$€£¥₹%]")

_PLAIN = re.compile(rf"{PLAIN_NUMBER}|[+-]?(?ai:inf|infinity)")
_NO_WORDS = re.compile(r"[\W\deE]*\d[\W\deE]*|[+-]?(?ai:inf|infinity)")
_NEGATIVE = re.compile(r"\((.+)\)|(.+)-")
_TYPOGRAPHY = str.maketrans("０１２３４５６７８９．，＋－−–\u202f\u2009’", "0123456789.,+---  '")
_GROUPED = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:[ ']\d{3})+)(?:\.\d*)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}(?:(?:\.\d{3})+|(?:[ ']\d{3})+)(?:,\d*)?"),
}
_OTHER_MARK = {".": ",", ",": "."}
_FIRST_CELLS = 16


def numbers_in(texts: Sequence[str], marks: str) -> dict[str, Floats]:
    """For each of the decimal marks, each text's number, or NaN if it is none.

    >>> {mark: x.tolist() for mark, x in numbers_in(["1,234", "(2,5)", "7 %"], ".,").items()}
    {'.': [1234.0, nan, 0.07], ',': [1.234, -2.5, 0.07]}
    """
    readings = {mark: np.full(len(texts), np.nan) for mark in marks}
    for place, text in enumerate(texts):
        if _NO_WORDS.fullmatch(text):
            for mark in marks:
                readings[mark][place] = _number(text, mark)
    return readings


def plain_numbers(texts: pa.Array, marks: str) -> dict[str, Floats] | None:
    """The same, but fast, if all texts are null or numbers as a program writes them.

    It leaves out a decimal mark that cannot read them all.
    """
    first = texts[: 4 * _FIRST_CELLS].drop_null()[:_FIRST_CELLS].to_pylist()
    for mark in marks:
        if not all(_PLAIN.fullmatch(text.replace(mark, ".")) for text in first):
            continue
        if mark == "," and pc.any(pc.match_substring(texts, ".")).as_py():
            continue
        try:
            pointed = texts if mark == "." else pc.replace_substring(texts, ",", ".")
            numbers = pointed.cast(pa.float64()).to_numpy(zero_copy_only=False, writable=True)
        except pa.ArrowInvalid:
            continue
        if np.isnan(numbers).sum() > texts.null_count:
            return None
        other = _GROUPED[_OTHER_MARK[mark]]
        if any(mark in text and not other.fullmatch(text) for text in first):
            return {mark: numbers}
        with_mark = texts.filter(pc.match_substring(texts, mark))
        if not len(with_mark):
            return dict.fromkeys(marks, numbers)
        in_doubt = pc.all(pc.match_substring_regex(with_mark, f"^{other.pattern}$")).as_py()
        return None if in_doubt and len(marks) > 1 else {mark: numbers}
    return None


def _number(text: str, mark: str) -> float:
    units = UNIT.findall(text)
    if len(units) > 1:
        return np.nan
    text = UNIT.sub("", text).strip().translate(_TYPOGRAPHY)
    if negative := _NEGATIVE.fullmatch(text):
        text = "-" + (negative[1] or negative[2]).strip()
    if _GROUPED[mark].fullmatch(text):
        text = re.sub(f"[ '{_OTHER_MARK[mark]}]", "", text)
    if _OTHER_MARK[mark] in text or not _PLAIN.fullmatch(text := text.replace(mark, ".")):
        return np.nan
    if units != ["%"]:
        return float(text)
    # Moving the point gives the double nearest to 0.007, which dividing 0.7 by 100 does not.
    return float(text) / 100 if "e" in text.lower() else float(f"{text}e-2")
