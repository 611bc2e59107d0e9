"""Putting a table's filters in front of a learner, so that each fold refits them."""

from collections.abc import Sequence
from typing import Any

import pukeko
from pukeko.auto.learner import Auto
from pukeko.core.errors import OptionError
from pukeko.experiment.editing import as_one
from pukeko.experiment.filtering import filter_from
from pukeko.meta.filtered import FilteredClassifier, FilteredRegressor


def with_filters(scheme: str, filters: Sequence[str], task: Any) -> Any:
    model = pukeko.from_weka(scheme, task)
    if model._role == "filter":
        raise OptionError(f"{model._name} is a filter. Apply it on the Data screen.")
    steps = [filter_from(own, [task]) for own in filters]
    if not steps:
        return model
    if isinstance(model, Auto):  # so that its own folds refit them too
        return model.set_params(filter=as_one([*steps, *filter(None, [model.filter])]))
    kind = FilteredClassifier if task == "classification" else FilteredRegressor
    return kind(model, filter=as_one(steps))
