"""Ranking the columns of a table, as its filters leave them."""

from typing import Any

import pukeko
from pukeko.core.errors import OptionError
from pukeko.core.model.scheme import short_scheme
from pukeko.experiment.filtering import filter_from
from pukeko.workbench import scripts
from pukeko.workbench.folder import Folder
from pukeko.workbench.records import Ranking, Run
from pukeko.workbench.tables import loaded


def select(folder: Folder, run: Run, order: Ranking) -> scripts.Repeat:
    table = loaded(folder, run.setup)
    selector, data = filter_from(order.selector, [table.task]), table.shown
    if not isinstance(selector, pukeko.selection.AttributeSelection):
        raise OptionError(f"{selector._name} ranks no columns. Use AttributeSelection.")
    evaluator, search = (short_scheme(selector._part(name)) for name in ("evaluator", "search"))
    settings: Any = {"groups": data.groups, "time": data.time, "task": run.setup.task, "folds": 0}
    result = pukeko.select(
        data.X, data.y, data.weights, evaluator=evaluator, search=search, **settings
    )
    run.found = result.to_dict()
    return scripts.of_selection(scripts.Source.of(folder, run.setup), evaluator, search)
