"""Renaming labels."""

from collections.abc import Sequence
from typing import Any

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Column
from pukeko.core.errors import OptionError
from pukeko.core.model.ranges import column_range, inverted
from pukeko.core.options import switch, text
from pukeko.core.table import Table
from pukeko.filters._places import chosen_in_file
from pukeko.filters.columns._editing import LabelEditor, relabelled


class RenameNominalValues(LabelEditor):
    """Give labels other names. Those that then coincide become one.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"sky": ["sun", "fog", "mist"]})
    >>> RenameNominalValues("sky", names="mist:fog").fit_transform(X)["sky"].tolist()
    ['sun', 'fog', 'fog']
    """

    _weka_name = "weka.filters.unsupervised.attribute.RenameNominalValues"

    columns: Any = column_range("The columns, if they are nominal.", default="", positional=True)
    invert: bool = inverted()
    names: str = text("-N", "As old:new,old:new.", default="")
    ignore_case: bool = switch("-I", "Find the old labels whatever their case.")

    def _check_options(self) -> None:
        self._renamings()

    def _renamings(self) -> dict[str, str]:
        pairs = [pair.split(":") for pair in self.names.split(",") if pair.strip()]
        if any(len(pair) != 2 for pair in pairs):
            raise OptionError(f"Write the names (-N) as old:new,old:new, not {self.names!r}.")
        return {self._key(old.strip()): new.strip() for old, new in pairs}

    def _key(self, label: str) -> str:
        return label.lower() if self.ignore_case else label

    def _positions(self, table: Table) -> Sequence[int]:
        return chosen_in_file(self.columns, table, self.invert)

    def _recoded(self, column: Column, codes: Floats) -> tuple[Column, Floats]:
        renamings = self._renamings()
        texts = [renamings.get(self._key(label), label) for label in column.texts]
        return relabelled(column, texts, texts)
