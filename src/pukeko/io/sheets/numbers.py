"""Numbers as people write them: with either decimal mark, in groups of three, or as money."""

import re
from collections.abc import Sequence

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.io.formulas import PLAIN_NUMBER

_ALL_PLAIN = re.compile(rf"(?:{PLAIN_NUMBER}\0)*+")
_PLAIN = re.compile(rf"{PLAIN_NUMBER}|[+-]?(?ai:inf|infinity)")
_DIGIT = re.compile(r"\d|inf", re.IGNORECASE)
_CURRENCY = re.compile("[$€£¥₹]")
_NEGATIVE = re.compile(r"\((.+)\)|(.+)-")
_TYPOGRAPHY = str.maketrans("０１２３４５６７８９．，＋－−–\u202f\u2009’", "0123456789.,+---  '")
_GROUPED = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:[ ']\d{3})+)(?:\.\d*)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}(?:(?:\.\d{3})+|(?:[ ']\d{3})+)(?:,\d*)?"),
}
_OTHER_MARK = {".": ",", ",": "."}


def numbers_in(texts: Sequence[str], marks: str) -> dict[str, Floats]:
    """For each of the decimal marks, each text's number, or NaN if it is none.

    >>> {mark: x.tolist() for mark, x in numbers_in(["1,234", "(2,5)"], ".,").items()}
    {'.': [1234.0, nan], ',': [1.234, -2.5]}
    """
    joined = "\0".join([*texts, ""])
    if "." in marks and _ALL_PLAIN.fullmatch(joined):
        plain = {".": np.array(texts, dtype=np.float64)}
        if "." not in joined:
            return dict.fromkeys(marks, plain["."])
        if not all(_GROUPED[","].fullmatch(text) for text in texts if "." in text):
            return plain
    if len(set(_CURRENCY.findall(joined))) == 1:  # amounts in two currencies cannot be compared
        texts = [_CURRENCY.sub("", text).strip() for text in texts]
    return {mark: np.array([_number(text, mark) for text in texts], float) for mark in marks}


def _number(text: str, mark: str) -> float:
    if not _DIGIT.search(text):
        return np.nan
    text = text.translate(_TYPOGRAPHY)
    if negative := _NEGATIVE.fullmatch(text):
        text = "-" + (negative[1] or negative[2]).strip()
    if _GROUPED[mark].fullmatch(text):
        text = re.sub(f"[ '{_OTHER_MARK[mark]}]", "", text)
    if _OTHER_MARK[mark] in text:
        return np.nan
    text = text.replace(mark, ".")
    return float(text) if _PLAIN.fullmatch(text) else np.nan
