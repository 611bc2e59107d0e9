"""A finding: something about the data that only its owner can judge."""

import html
import shlex
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pukeko.core.errors import FindingWarning

Kind = Literal[
    "leak",
    "subject",
    "id",
    "duplicates",
    "near_duplicates",
    "overlap",
    "constant",
    "rare_class",
    "missing_mark",
    "excel_date",
    "emptied",
    "out_of_range",
]

_LONGEST_FLAG = 300
_FLAGS = {"groups": "group"}
_OF_READING = ("drop", "missing", "numbers")


class Remedy(NamedTuple):
    """A keyword and its value. A tuple stands for a flag that is repeated."""

    option: str
    value: str | int | tuple[str, ...]


@dataclass(frozen=True)
class Finding:
    """Something about the data that only its owner can judge. Print it for the whole message.

    Attributes
    ----------
    kind : str
        Such as "leak", "subject" or "duplicates".
    columns : tuple of str
        The columns that it is about, if any.
    sentence : str
        What was found, and why it matters.
    advice : str
        What to do. If there is a remedy, the message goes on with its `flag`.
    remedy : (option, value) or None
        The keyword that settles it, if one does.
    """

    kind: Kind
    columns: tuple[str, ...]
    sentence: str
    advice: str
    remedy: Remedy | None = None

    @property
    def flag(self) -> str | None:
        """The remedy for a command line, quoted for the shell."""
        if self.remedy is None:
            return None
        option, value = self.remedy
        values = value if isinstance(value, tuple) else [value]
        return " ".join(f"--{_FLAGS.get(option, option)} {shlex.quote(str(v))}" for v in values)

    @property
    def keyword(self) -> str | None:
        """The remedy for Python. `drop`, `missing` and `numbers` go to `read` or `inspect`."""
        if self.remedy is None:
            return None
        option, value = self.remedy
        return f"{option}={list(value) if isinstance(value, tuple) else value!r}"

    def to_dict(self) -> dict[str, Any]:
        """Ready for JSON."""
        return {
            "kind": self.kind,
            "columns": list(self.columns),
            "sentence": self.sentence,
            "flag": self.flag,
            "keyword": self.keyword,
            "message": str(self),
        }

    def __str__(self) -> str:
        if self.remedy is None:
            return f"{self.sentence} {self.advice}."
        if len(self.flag or "") > _LONGEST_FLAG:
            return f"{self.sentence} {self.advice} --{self.remedy.option} for each."
        receiver = " to read" if self.remedy.option in _OF_READING else ""
        return f"{self.sentence} {self.advice} {self.flag} (in Python, {self.keyword}{receiver})."


def warn_of(findings: Iterable[Finding], stacklevel: int = 1, data: str | None = None) -> None:
    """`data` names the table, where there are several."""
    for finding in findings:
        warning = FindingWarning(str(finding) if data is None else f"In {data}: {finding}")
        warning.finding = finding
        warnings.warn(warning, stacklevel=stacklevel + 1)


def findings_html(findings: Iterable[object]) -> str:
    items = "".join(f"<li>{html.escape(str(finding))}</li>" for finding in findings)
    return f"<h3>Findings</h3><ul>{items}</ul>" if items else ""
