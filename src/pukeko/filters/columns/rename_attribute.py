"""Renaming columns."""

import re
from collections import Counter
from typing import Any

from pukeko.core.errors import OptionError
from pukeko.core.model.ranges import column_range, inverted
from pukeko.core.options import switch, text
from pukeko.core.table import Table
from pukeko.filters._patterns import compiled, pattern
from pukeko.filters._places import chosen_in_file, column_at, file_order
from pukeko.filters.columns._arranging import Arranger

_REFERENCE = re.compile(r"\\(.)|\$([0-9])", re.DOTALL)


class RenameAttribute(Arranger):
    """Replace a regular expression in the names of columns.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"age (years)": [31]})
    >>> RenameAttribute(find=r"(\\w+) .*", replacement="my_$1").fit(X).get_feature_names_out()
    array(['my_age'], dtype=object)
    """

    _weka_name = "weka.filters.unsupervised.attribute.RenameAttribute"

    find: str = pattern("-find", "What is replaced.", default=r"([\s\S]+)")
    replacement: str = text("-replace", "$1 stands for the first group.", default="$0")
    remove: bool = switch("-remove", "Delete what is found instead.")
    everywhere: bool = switch("-all", "Replace every match, and not only the first.")
    columns: Any = column_range("The columns to rename.")
    invert: bool = inverted()

    def _check_options(self) -> None:
        groups = [int(group) for _, group in _REFERENCE.findall(self.replacement) if group]
        if max(groups, default=0) > compiled(self.find).groups:
            raise OptionError(f"{self.find!r} has no group {max(groups)}. Put it in brackets.")

    def _fit(self, table: Table) -> None:
        order, chosen = file_order(table), set(chosen_in_file(self.columns, table, self.invert))
        names = [column_at(table, j).name for j in order]
        new = [self._renamed(name) if j in chosen else name for j, name in zip(order, names)]
        if repeated := [name for name, count in Counter(new).items() if count > 1]:
            raise OptionError(
                f"More than one column would be called {repeated[0]!r}. Keep a part of each "
                "name with $0 or $1, or choose one column with -R."
            )
        self._arrange(table, order, new)

    def _renamed(self, name: str) -> str:
        def replaced(found: re.Match[str]) -> str:
            template = "" if self.remove else self.replacement
            return _REFERENCE.sub(lambda own: own[1] or found[int(own[2])] or "", template)

        return compiled(self.find).sub(replaced, name, count=0 if self.everywhere else 1)
