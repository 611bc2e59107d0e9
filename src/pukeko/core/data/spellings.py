"""Telling when two labels are one, spelled in two ways."""

import re
from collections.abc import Collection, Mapping

_SHORT = r".{0,2}"
_GENOTYPE = r"(?i:([a-z])\1)+"
_WITH_DIGITS = r"(?=.*\d)(?!.*[A-Za-z][a-z]{2})\w{3,12}"
_CODE = re.compile(f"{_SHORT}|{_GENOTYPE}|{_WITH_DIGITS}")


def folded(label: str) -> str:
    """Without what people vary by accident: case, spacing and a final full stop."""
    text = " ".join(label.casefold().split())
    return text.removesuffix(".") if text[-2:-1].isalpha() else text


def are_codes(labels: Collection[str]) -> bool:
    """Whether all are short codes, in which case carries meaning.

    >>> are_codes(["Aa", "aa", "AaBb", "x7Q2"]), are_codes(["No", "no", "Yes"])
    (True, False)
    """
    return all(map(_CODE.fullmatch, labels))


def usual_spellings(counts: Mapping[str, int]) -> dict[str, str]:
    """For each label that is more often spelled in another way, that way. The first wins a tie.

    >>> usual_spellings({"YES": 1, "Yes": 5, "no": 2, "No": 2})
    {'YES': 'Yes', 'No': 'no'}
    """
    if are_codes(counts):
        return {}
    keys = {label: folded(label) for label in counts}
    usual: dict[str, str] = {}
    for label, key in keys.items():
        if counts[label] > counts[usual.setdefault(key, label)]:
            usual[key] = label
    return {label: usual[key] for label, key in keys.items() if usual[key] != label}


def respelled(strangers: Collection[str], known: Collection[str]) -> dict[str, str]:
    """For each stranger that is just one of the known labels in another spelling, that label."""
    if are_codes(known):
        return {}
    by_key: dict[str, list[str]] = {}
    for label in known:
        by_key.setdefault(folded(label), []).append(label)
    matches = {text: by_key.get(folded(text), []) for text in strangers}
    return {text: labels[0] for text, labels in matches.items() if len(labels) == 1}
