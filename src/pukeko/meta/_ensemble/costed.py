"""The base of the learners for which some mistakes cost more than others."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from pukeko.core.arrays import Floats
from pukeko.core.compat.text import format_number, grid
from pukeko.core.errors import FileError, OptionError
from pukeko.core.learner import Classifier
from pukeko.core.options import base_learner, declare, seed, text
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.evaluation.costs import Costs, cost_matrix, is_file
from pukeko.io.named import named_file
from pukeko.meta._ensemble.wrapper import Wrapper
from pukeko.simple.zero_r import ZeroRClassifier

_COSTS_HELP = (
    "The cost of each prediction (column) for each actual class (row): a mapping or frame keyed "
    "by label, an array in declared order, Weka's text, or a file."
)


class CostWrapper(Wrapper, Classifier):
    _reseedable = True

    estimator: Any = base_learner("classifier", ZeroRClassifier)
    cost: Any = declare(Costs(default=None, flag="-cost-matrix", help=_COSTS_HELP))
    cost_folder: str = text(
        "-N", "Without costs, the folder with the table's file RELATION.cost.", default="."
    )
    random_state: int = seed()

    _costs: Floats = stored("classes, classes")

    @property
    def cost_matrix_(self) -> pd.DataFrame:
        """The costs that were used, by label."""
        self._require_fitted()
        axes = (pd.Index(self._target.labels, name=name) for name in ("actual", "predicted"))
        return pd.DataFrame(self._costs, *axes)

    def _check_target(self, table: Table) -> None:
        self._matrix_for(table)

    def _matrix_for(self, table: Table) -> Floats:
        if (costs := self._cost_file(table) or self.cost) is not None:
            return cost_matrix(costs, table.target, "-cost-matrix {}")
        raise OptionError(
            f"{self._name} needs costs. Give them by label: cost={{'actual': {{'predicted': 5}}}}, "
            'or in a scheme -cost-matrix {"actual":{"predicted":5}}'
        )

    def _cost_file(self, table: Table) -> Path | None:
        if self.cost is not None:
            return Path(self.cost) if is_file(self.cost) else None
        path = Path(self.cost_folder, f"{Path(table.target.relation).name}.cost")
        with suppress(OSError, FileError):  # a relation can be too long for a file's name
            if table.target.relation and named_file(path).is_file():
                return path
        return None

    def _files_read(self, table: Table) -> list[Path]:
        path = self._cost_file(table)
        own = [named_file(path)] if path and named_file(path).is_file() else []
        return own + super()._files_read(table)

    def _cheapest(self, distribution: Floats) -> Any:
        """The class of least expected cost."""
        return (distribution @ self._costs).argmin(axis=1)

    def _with_costs(self, title: str) -> str:
        labels = self._target.texts
        rows = [[label, *map(format_number, row)] for label, row in zip(labels, self._costs)]
        matrix = grid([["actual \\ predicted", *labels], *rows])
        return f"{self._with_model(title)}\n\nCost Matrix\n\n{matrix}"
