"""An attribute evaluator on its own, and Weka's report of what it selects."""

import math
from collections.abc import Iterator

import numpy as np

from pukeko.cli.weka.flags import Flags, read_as_weka, tasks_in_weka
from pukeko.core.arrays import Floats
from pukeko.core.compat.sorting import index_sort
from pukeko.core.compat.text import aligned
from pukeko.core.compat.words import split_words
from pukeko.core.data.encoding import encode, encode_weights
from pukeko.core.data.schema import Schema
from pukeko.core.data.target import Task, encode_examples
from pukeko.core.table import NO_TARGET, Table
from pukeko.evaluation.methods import CrossValidation
from pukeko.experiment.selecting import run_selection
from pukeko.experiment.selection import Selection
from pukeko.schemes.parser import from_words
from pukeko.schemes.registry import find, named
from pukeko.selection._base import SubsetEvaluator, TransformingEvaluator, file_numbers
from pukeko.selection.correlation import CorrelationAttributeEval
from pukeko.selection.selector import AttributeSelection

GENERAL_FLAGS = {
    "-i FILE": "The data.",
    "-c COLUMN": "The class: its number from 1, first or last.",
    "-s SEARCH": "The search and its flags, in quotes.",
    "-x FOLDS": "Cross-validate the selection too.",
    "-n SEED": "Of the folds; 1 by default.",
}


def names_an_evaluator(name: str) -> bool:
    return any(kind._role == "evaluator" for kind in named(name))


def run_evaluator(name: str, words: list[str]) -> Iterator[str]:
    flags = Flags.listed(words, GENERAL_FLAGS)
    method = (
        CrossValidation(flags.number("-x", 10), flags.number("-n", 1)) if "-x" in flags else None
    )
    contents = read_as_weka(flags.require("-i", "the input file"))
    if "-c" in flags or not issubclass(find(name, "evaluator"), TransformingEvaluator):
        data = contents.split(flags.target_in(contents))
        tasks = tasks_in_weka(data)
        task: Task = "regression" if tasks[0] == "regression" else "classification"
        table = encode_examples(data.X, data.y, data.weights, task, name)
    else:
        tasks, table = tasks_in_weka(None), encode(contents.select(contents.names))
        table = table.with_weights(encode_weights(contents.weights, len(table)))
    search = from_words(split_words(flags["-s"]), tasks, "search") if "-s" in flags else None
    selector = AttributeSelection(from_words([name, *flags.rest], tasks, "evaluator"), search)
    selector._validate()

    report = _Report(run_selection(selector, table, method), table)
    yield from (f"{line}\n" for line in report.on_all_rows())
    if method is not None:
        yield from (f"{line}\n" for line in report.in_folds(method))
    yield "\n" if report.selection.selected or method else ""


class _Report:
    def __init__(self, selection: Selection, table: Table) -> None:
        self.selection, self.table, self.fitted = selection, table, selection._fitted
        self.search, self.evaluator = selection._search, self.fitted._part("evaluator")
        columns: Schema = self.fitted._candidates
        self.numbers = dict(zip(columns.names, file_numbers(columns)))
        self.width = int(math.log(max(len(columns) + (table.target is not NO_TARGET), 1)) + 1)

    def on_all_rows(self) -> Iterator[str]:
        yield from ["", "", "=== Attribute Selection on all input data ===", ""]
        yield "Search Method:"
        yield from _indented(self._about_search())
        yield ""
        yield self._evaluator_title()
        yield from _indented(self.evaluator._summary(self.table))
        if isinstance(self.evaluator, TransformingEvaluator):
            yield from self.evaluator._details(self.fitted._transformer, self.table)
        if not isinstance(self.evaluator, CorrelationAttributeEval):
            yield ""
        selected = self.selection.selected
        if self.search._gives_ranking:
            yield from ["Ranked attributes:", *self._ranking(), ""]
        count = f" : {len(selected)}" if selected else ""
        yield f"Selected attributes: {','.join(str(self.numbers[n]) for n in selected)}{count}"
        if not self.search._gives_ranking:
            yield from (" " * len("Selected attributes: ") + name for name in selected)

    def in_folds(self, method: CrossValidation) -> Iterator[str]:
        kind = "(stratified), " if self.table.target.is_nominal else ""
        title = f"{method.n_folds} fold cross-validation {kind}seed: {method.seed}"
        yield from ["", ""] if self.selection.selected else [""]
        yield from [f"=== Attribute selection {title} ===", ""]
        yield from (
            self._mean_ranks() if self.search._gives_ranking else self._counts(method.n_folds)
        )

    def _about_search(self) -> list[str]:
        n_evaluated = getattr(self.fitted, "_n_evaluated", 0)
        lines = self.search._summary(list(self.numbers.values()), n_evaluated)
        if self.search._gives_ranking:
            return lines + self.search._ranking_notes()
        return [*lines, f"Merit of best subset found: {aligned(abs(self.selection.merit), 8, 3)}"]

    def _evaluator_title(self) -> str:
        if isinstance(self.evaluator, TransformingEvaluator):
            return "Attribute Evaluator (unsupervised):"
        target, number = self.table.target, self.table.schema.target_place + 1
        subset = "Subset " if isinstance(self.evaluator, SubsetEvaluator) else ""
        kind = "nominal" if target.is_nominal else "numeric"
        return f"Attribute {subset}Evaluator (supervised, Class ({kind}): {number} {target.name}):"

    def _ranking(self) -> Iterator[str]:
        names = self.selection.selected
        scores = self.selection.figures["score"][names].to_numpy()
        width, decimals = _layout_of(scores)
        for name, score in zip(names, scores):
            yield f"{aligned(score, width, decimals)}{self.numbers[name]:{self.width + 1}} {name}"

    def _counts(self, n_folds: int) -> Iterator[str]:
        yield "number of folds (%)  attribute"
        for name in self.numbers:
            count = self.selection.figures["folds_selected"][name]
            yield f"{count:12}({aligned(count / n_folds * 100, 3, 0)} %)  {self._numbered(name)}"

    def _mean_ranks(self) -> Iterator[str]:
        yield "average merit      average rank  attribute"
        # The class takes part in the sort, which moves equal ranks about.
        names = list(self.numbers)
        names.insert(self.table.schema.target_place, self.table.target.name)
        figures = self.selection.figures.reindex(names)
        for name, row in figures.iloc[index_sort(figures["mean_rank"].fillna(0))].iterrows():
            if row.mean_rank > 0:
                score = f"{aligned(row.mean_score, 6, 3)} +-{aligned(row.score_sd, 6, 3)}"
                rank = f"{aligned(row.mean_rank, self.width + 2, 1)} +-{aligned(row.rank_sd, 5, 2)}"
                yield f"{score}   {rank}  {self._numbered(str(name))}"

    def _numbered(self, name: str) -> str:
        return f"{self.numbers[name]:{self.width}} {name}"


def _indented(lines: list[str]) -> Iterator[str]:
    return (f"\t{line}" if line else "" for line in lines)


def _layout_of(scores: Floats) -> tuple[int, int]:
    """A width, and enough decimals to show three digits of every score's fraction."""
    sizes = np.abs(scores[np.isfinite(scores)])
    fractions = sizes % 1
    decimals = int(np.max(3 - np.log10(fractions[fractions > 0]), initial=0))
    digits = max((2 if size < 1 else len(str(int(size))) for size in sizes), default=0)
    return digits + decimals + 1, decimals
