"""Judging a subset of the columns by training a learner on it once, and testing it once."""

from pathlib import Path
from typing import Any

import numpy as np

from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.tied_folds import possible_folds
from pukeko.core.errors import DataError, OptionError
from pukeko.core.options import integer, seed, switch, text
from pukeko.core.table import Table, stacked
from pukeko.evaluation.folds import Fold
from pukeko.evaluation.methods import Split, encode_test
from pukeko.io.named import named_file
from pukeko.io.request import Request, Training
from pukeko.io.sources import read_whole
from pukeko.selection._base import Merits, SubsetEvaluator
from pukeko.selection._judge import (
    Judge,
    JudgedMerits,
    learner_option,
    measure_option,
    positive_option,
)

_NO_FILE = ("", "Click to set hold out or test instances")  # the latter is the Explorer's


class ClassifierSubsetEval(SubsetEvaluator):
    """A subset's merit is a learner's score on a split, on a file, or else on its training rows.

    This is quicker than WrapperSubsetEval, and more easily fooled.

    Examples
    --------
    >>> import pukeko
    >>> from pukeko.selection import AttributeSelection
    >>> iris, judge = pukeko.sample("iris"), ClassifierSubsetEval(pukeko.trees.J48())
    >>> round(AttributeSelection(judge).fit(iris.X, iris.y).merit_, 3)
    0.98
    """

    _weka_name = "weka.attributeSelection.ClassifierSubsetEval"
    _keeps_unlabelled = True
    _takes_weights = False

    estimator: Any = learner_option()
    test_file: str = text("-H", "A file of rows to test on.", default="")
    ignore_file: bool = switch("-T", "Use only the training rows, even if a file is named.")
    split: bool = switch("-percentage-split", "Without a file, hold out some training rows.")
    percentage: int = integer(
        "-P", "The share that trains, in a split.", default=90, above=0, below=100
    )
    measure: str = measure_option()
    positive: str = positive_option()
    random_state: int = seed()

    @property
    def _uses_file(self) -> bool:
        return not (self.ignore_file or self.test_file in _NO_FILE)

    def _files_read(self, table: Table) -> list[Path]:
        return ([self._file()] if self._uses_file else []) + super()._files_read(table)

    def _merits(self, table: Table) -> Merits:
        judge, rows = Judge(self, table), np.arange(len(table))
        if self._uses_file:
            table = stacked([table, self._test_rows(judge, table)])
            fold = Fold(rows, np.arange(len(rows), len(table)))
        else:
            fold = self._split(table) if self.split else Fold(rows, rows)
        return JudgedMerits(judge, table, [[fold]])

    def _split(self, table: Table) -> Fold:
        random, n_training = JavaRandom(self.random_state), len(table) * self.percentage // 100
        if possible_folds(table, 2):  # the rows have groups or times
            return Split(self.percentage).cut_with(table, random)
        if not n_training:
            raise DataError(
                f"{self.percentage}% of {len(table)} row(s) leaves none to train on. "
                "Raise ClassifierSubsetEval's percentage (-P), or give more rows."
            )
        return Fold(*np.split(random.permutation(len(table)), [n_training]))

    def _file(self) -> Path:
        if not (path := named_file(self.test_file)).is_file():
            raise OptionError(
                f"ClassifierSubsetEval's test_file (-H) {self.test_file!r} is not a file. "
                "Correct it, or leave it out."
            )
        return path

    def _test_rows(self, judge: Judge, table: Table) -> Table:
        schema, target = table.schema, table.target
        like = Training({own.name: own for own in (*schema.columns, target)}, schema.conventions)
        test = read_whole(self._file(), Request(target=target.name, like=like)).split(target.name)
        return encode_test(judge.learner, schema, target, test.X, test.y, test.weights)

    def _summary(self, table: Table) -> list[str]:
        judge, tested = Judge(self, table), "Training data"
        if self._uses_file:
            tested = self.test_file
        elif self.split:
            tested = f"Percentage split: {self.percentage}"
        return [
            "Classifier Subset Evaluator",
            *judge.learner_lines(),
            f"Hold out/test set: {tested}",
            judge.measure_line("classification error"),
        ]
