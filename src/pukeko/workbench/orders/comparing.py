"""Comparing learners on several tables, each with its own filters."""

import json
from collections.abc import Sequence
from functools import reduce
from itertools import product
from typing import Any

import pukeko
from pukeko.core.errors import OptionError
from pukeko.core.model.scheme import short_scheme
from pukeko.io.markup import MARKUPS
from pukeko.workbench import scripts
from pukeko.workbench.answers import as_table
from pukeko.workbench.folder import Folder
from pukeko.workbench.orders.filtering import with_filters
from pukeko.workbench.records import Contest, Run
from pukeko.workbench.tables import loaded


def compare(folder: Folder, run: Run, order: Contest) -> scripts.Repeat:
    if not (order.schemes and run.setups):
        raise OptionError("Choose at least one learner and one table.")
    settings: Any = order.model_dump(include={"folds", "runs", "measure", "alpha"})
    models, found = {}, []
    for name, setup in run.setups.items():
        table = loaded(folder, setup)
        models[name] = {own: _scheme_for(own, setup.filters, table.task) for own in order.schemes}
        found.append(pukeko.compare(models[name], {name: table.data}, **settings, task=setup.task))
    result = reduce(pukeko.Comparison.joined, found)
    shows = product(("means", "ranking"), MARKUPS)
    run.found = {
        "heading": result._heading(),
        "summary": json.loads(result.summary.to_json(orient="records")),
        "tally": result.tally.to_dict("index"),
        "ranking": as_table(result.ranking),
        "exports": {f"{show}.{form}": result.table(show, form) for show, form in shows},
    }
    sources = {name: scripts.Source.of(folder, setup) for name, setup in run.setups.items()}
    return scripts.of_comparison(sources, models, order)


def _scheme_for(scheme: str, filters: Sequence[str], task: str) -> str:
    """One that does not suit the table is left for `compare` to report."""
    try:
        return short_scheme(with_filters(scheme, filters, task))
    except OptionError:
        if not filters:
            return scheme
        return short_scheme(with_filters(scheme, filters, pukeko.from_weka(scheme)._task))
