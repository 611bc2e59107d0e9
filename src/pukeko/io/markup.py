"""A small table as text for a terminal, a spreadsheet, a page or a paper."""

import re
from collections.abc import Callable

import pandas as pd

from pukeko.core.compat.text import grid
from pukeko.io.formulas import guard

_MARKDOWN_SIGN = re.compile(r"[][\\`*_<>|&~$]")
_LATEX = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "&%$#_{}"},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
        **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "±": r"$\pm$"},
        # Or a bracket or star that begins a row would be an argument of the line break before it.
        **{"[": "{[}", "]": "{]}", "*": "{*}"},
    }
)


def _rows(frame: pd.DataFrame) -> list[list[str]]:
    """The header and then each row, with its name first."""
    rows = [[frame.index.name or "", *frame.columns], *frame.itertuples()]
    return [["" if pd.isna(cell) else str(cell) for cell in row] for row in rows]


def _on_one_line(cell: str) -> str:
    return " ".join(cell.split())


def _text(frame: pd.DataFrame) -> str:
    return grid(_rows(frame))


def _csv(frame: pd.DataFrame) -> str:
    cells = pd.DataFrame(_rows(frame)).map(guard)
    return str(cells.to_csv(header=False, index=False, lineterminator="\r\n")).replace(
        "\r\n", "\n"
    )[:-1]


def _markdown(frame: pd.DataFrame) -> str:
    header, *rows = (
        [_MARKDOWN_SIGN.sub(r"\\\g<0>", _on_one_line(cell)) for cell in row] for row in _rows(frame)
    )
    rule = ["---", *["---:"] * frame.shape[1]]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def _latex(frame: pd.DataFrame) -> str:
    header, *rows = (
        " & ".join(_on_one_line(cell).translate(_LATEX) for cell in row) + r" \\"
        for row in _rows(frame)
    )
    begin = rf"\begin{{tabular}}{{l{'r' * frame.shape[1]}}}"
    return "\n".join([begin, r"\hline", header, r"\hline", *rows, r"\hline", r"\end{tabular}"])


MARKUPS: dict[str, Callable[[pd.DataFrame], str]] = {
    "text": _text,
    "csv": _csv,
    "markdown": _markdown,
    "latex": _latex,
}
