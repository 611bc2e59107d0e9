"""Figures laid out as Weka prints them, character for character, since people parse that."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats
from pukeko.core.compat.text import aligned, fixed
from pukeko.evaluation.result import Result, ratio

HEADINGS = {
    "TP Rate": 9,
    "FP Rate": 9,
    "Precision": 11,
    "Recall": 9,
    "F-Measure": 11,
    "MCC": 9,
    "ROC Area": 10,
    "PRC Area": 10,
}


def figure_line(label: str, value: float, unit: str = "", width: int = 35) -> str:
    return f"{label:<{width}}{aligned(value, 12, 4)}{unit}\n"


def count_line(label: str, count: float, total: float) -> str:
    return figure_line(label, count, f"     {aligned(100 * ratio(count, total), 12, 4)} %")


def error_lines(result: Result) -> str:
    """The end of the summary, which is the same for classes and for numbers."""
    text = figure_line("Mean absolute error", result.mae)
    text += figure_line("Root mean squared error", result.rmse)
    if result._baselines is not None:
        text += figure_line("Relative absolute error", 100 * result.relative_absolute_error, " %")
        squared = 100 * result.root_relative_squared_error
        text += figure_line("Root relative squared error", squared, " %")
    if result.unclassified > 0:
        text += count_line("UnClassified Instances", result.unclassified, result.total)
    text += figure_line("Total Number of Instances", result.total)
    if result.ignored > 0:
        text += figure_line("Ignored Class Unknown Instances", result.ignored, width=43)
    return text


def class_table(figures: pd.DataFrame, average: pd.Series, labels: Sequence[str]) -> str:
    def line(title: str, cells: Sequence[str], label: str) -> str:
        return f"{title:<17}{''.join(map(str.ljust, cells, HEADINGS.values()))}{label}\n"

    def cells(values: Floats) -> list[str]:
        return ["?" if math.isnan(value) else fixed(value, 3) for value in values]

    return (
        "=== Detailed Accuracy By Class ===\n\n"
        + line("", list(HEADINGS), "Class")
        + "".join(line("", cells(row), label) for row, label in zip(figures.to_numpy(), labels))
        + line("Weighted Avg.", cells(average.to_numpy()), "")
    )


def matrix(counts: Floats, labels: Sequence[str]) -> str:
    """The confusion matrix, with its classes lettered a, b, c and so on."""
    fractional = _has_fractions(counts)
    digits, decimals = int(math.log10(max(counts.max(), 1))), 0
    if fractional:
        digits, decimals = digits + len(".00"), 2
    width = 1 + max(digits, int(math.log(len(labels)) / math.log(26)))
    letters = [_letters(k).rjust(width) for k in range(len(labels))]
    titles = (
        [f"{_letters(k):>{width - 3}}   " for k in range(len(labels))] if fractional else letters
    )
    lines = ["".join(f" {title}" for title in titles) + "   <-- classified as"]
    for row, letter, label in zip(counts.tolist(), letters, labels):
        cells = "".join(f" {aligned(count, width, decimals)}" for count in row)
        lines.append(f"{cells} | {letter} = {label}")
    return "=== Confusion Matrix ===\n\n" + "\n".join(lines) + "\n"


def _has_fractions(cells: Floats) -> bool:
    return bool((np.abs(cells - np.rint(cells)) >= 0.01).any())


def _letters(position: int) -> str:
    rest, last = divmod(position, 26)
    return (_letters(rest - 1) if rest else "") + chr(ord("a") + last)


def cost_table(costs: Floats) -> str:
    width, decimals = max(len(f"{cost:.2f}") for cost in (costs.min(), costs.max())), 2
    if not _has_fractions(costs):
        width, decimals = width - len(".00"), 0
    rows = ("".join(f" {aligned(cost, width, decimals)}" for cost in row) for row in costs)
    return "=== Evaluation Cost Matrix ===\n\n" + "\n".join(rows) + "\n"
