"""An inspection's tables, for a terminal or a page."""

from collections.abc import Iterable, Sequence

import pandas as pd

from pukeko.experiment.inspection.summaries import ColumnSummary

_MOST_COLUMNS, _MOST_CLASSES = 100, 30
_LONGEST_NAME, _LONGEST_LABEL, _LONGEST_VALUES = 32, 20, 48
_TO_THE_LEFT = ("Read as", "Values")


def column_table(columns: Sequence[ColumnSummary], n_rows: int) -> pd.DataFrame:
    """The target is the last of the columns, and is always shown."""
    shown = [*columns[:-1][:_MOST_COLUMNS], columns[-1]]
    names = [_cut(column.name, _LONGEST_NAME) for column in shown]
    rows = [[c.kind, _part(c.missing, n_rows), f"{c.distinct:,}", _values(c)] for c in shown]
    if n_hidden := len(columns) - len(shown):
        names.insert(-1, f"({n_hidden:,} more)")
        rows.insert(-1, ["", "", "", "see --json, or .columns in Python"])
    titles = ["Read as", "Missing", "Distinct", "Values"]
    return pd.DataFrame(rows, names, pd.Index(titles, name="Column"))


def class_table(classes: pd.DataFrame) -> pd.DataFrame:
    if (n_hidden := len(classes) - _MOST_CLASSES) > 1:
        ordered = classes.sort_values("rows", ascending=False, kind="stable")
        rest = ordered[_MOST_CLASSES:].sum().to_frame(f"({n_hidden:,} more)").T
        classes = pd.concat([ordered[:_MOST_CLASSES], rest])
    cells = {"Rows": [f"{count:,.0f}" for count in classes["rows"]]}
    if (classes["rows"] != classes["weight"]).any():
        cells["Weight"] = [f"{weight:,.6g}" for weight in classes["weight"]]
    cells["Share"] = [f"{share:.1%}" for share in classes["share"]]
    names = [_cut(name, _LONGEST_NAME) for name in classes.index]
    return pd.DataFrame(cells, names).rename_axis(columns="Class")


def as_text(table: pd.DataFrame) -> str:
    columns = [[str(table.columns.name), *table.index]]
    columns += [[str(title), *cells] for title, cells in table.items()]
    padded = []
    for place, cells in enumerate(columns):
        pad = str.ljust if place == 0 or cells[0] in _TO_THE_LEFT else str.rjust
        width = max(map(len, cells))
        padded.append([pad(cell, width) for cell in cells])
    return "\n".join("  ".join(line).rstrip() for line in zip(*padded))


def bullets(title: str, items: Iterable[object]) -> str:
    """One line each, since a flag that is broken over two cannot be pasted."""
    return "\n".join([f"{title}:", *(f"- {item}" for item in items)])


def _values(column: ColumnSummary) -> str:
    if column.kind == "labels":
        text = ""
        for label, count in column.commonest:
            if len(text) > _LONGEST_VALUES - len(
                item := f"{_cut(label, _LONGEST_LABEL)} ({count:,})"
            ):
                return f"{text}..."
            text += f"{item}, "
        return text.removesuffix(", ") if column.distinct == len(column.commonest) else f"{text}..."
    if column.low is None:
        return ""
    if column.kind == "dates":
        return " to ".join(str(end).removesuffix(" 00:00:00") for end in (column.low, column.high))
    if column.distinct == 1:
        return f"{column.low:.10g}"
    mean = f"{column.mean:.{4 if abs(column.mean or 0) < 9999 else 7}g}"
    return f"{column.low:.7g} to {column.high:.7g}, mean {mean}"


def _part(count: int, total: int) -> str:
    if not count:
        return "0"
    percent = 100 if count == total else min(round(100 * count / total), 99)
    return f"{count:,} ({percent or '<1'}%)"


def _cut(text: str, longest: int) -> str:
    text = " ".join(text.splitlines())
    return text if len(text) <= longest else text[: longest - 3] + "..."
