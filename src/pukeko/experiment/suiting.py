"""Which learners suit a table, and why the others do not."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import get_tags

from pukeko.core.data.extents import extents_of
from pukeko.core.data.target import Task, encode_examples, natural_task
from pukeko.core.errors import DataError, OptionError
from pukeko.core.model.component import LEARNER_ROLES
from pukeko.core.table import Table
from pukeko.filters.text._words import WordReader, is_document
from pukeko.schemes.manual import Entry, entries


def learners_for(X: Any, y: Any, task: Task | None = None) -> pd.DataFrame:
    """Every learner by its name in schemes, with its `family`, `summary` and `objection`.

    The objection says why, with its default options, it does not fit this data. It is empty for
    those that do.

    Examples
    --------
    >>> import pukeko
    >>> iris = pukeko.sample("iris")
    >>> learners_for(iris.X, iris.y).objection[["J48", "M5P"]].tolist()
    ['', "It predicts numbers, but 'class' has classes."]
    """
    table = encode_examples(X, y, None, task or natural_task(y), "A learner")
    learners = [own for own in entries() if own.classes[0]._role in LEARNER_ROLES]
    rows = [(own.name, own.family, own.summary, _objection(own, table)) for own in learners]
    return pd.DataFrame(rows, columns=["name", "family", "summary", "objection"]).set_index("name")


def _objection(entry: Entry, table: Table) -> str:
    name, role = table.target.name, "classifier" if table.target.is_nominal else "regressor"
    kinds: list[Any] = [kind for kind in entry.classes if kind._role == role]
    if not kinds:
        if table.target.is_nominal:
            return f"It predicts numbers, but {name!r} has classes."
        return f"It predicts classes, but {name!r} is numeric."
    learner = kinds[0]()
    if getattr(learner, "_two_classes_only", False) and table.n_classes > 2:
        problem = f"It tells two classes apart, but {name!r} has {table.n_classes}."
        return f"{problem} Wrap it in MultiClassClassifier."
    if getattr(learner, "_needs_class_order", False) and not table.target.has_order:
        return f"It needs classes that have an order, and those of {name!r} declare none."
    if get_tags(learner).input_tags.positive_only and np.any(extents_of(table).low < 0):
        return "It takes counts, but some numbers are negative."
    if isinstance(learner, WordReader) and not any(
        is_document(own, len(table)) for own in table.schema.columns
    ):
        return "It reads only text, and no column holds any."
    try:
        learner._check_target(table)
    except DataError as error:
        return str(error)
    except OptionError:
        pass  # it only lacks an option, such as its costs
    return ""
