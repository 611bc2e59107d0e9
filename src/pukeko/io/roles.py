"""Columns that say something about their rows, and are not simply predictors."""

from dataclasses import replace

import pandas as pd

from pukeko.core.compat.text import label_text
from pukeko.core.errors import DataError, OptionError, listing
from pukeko.io.contents import Contents, as_known
from pukeko.io.request import Request


def with_roles(contents: Contents, request: Request) -> Contents:
    """Set the weights and groups apart, note the times, and put the classes in their order."""
    options = request.options
    if options.weight is not None:
        contents = replace(contents, weights=contents.weights * _weights(contents, options.weight))
    if not request.is_scoring:
        groups, time = (_column(contents, name) for name in (options.group, options.time))
        contents = replace(contents, groups=groups, time=time)
    apart = as_known(options.set_apart, contents.names)
    if request.target is not None and as_known([request.target], contents.names)[0] in apart:
        raise OptionError(f"{request.target!r} is the target, so it cannot be a group or weight.")
    contents = contents.without(apart)
    if options.order and not request.is_scoring:
        target = _column(contents, request.target or contents.names[-1])
        ordered = {target.name: _in_order(target, list(options.order))}
        contents = replace(contents, frame=contents.frame.assign(**ordered))
    return contents


def _column(contents: Contents, name: str | None) -> pd.Series:
    return None if name is None else contents.dense(as_known([name], contents.names)).iloc[:, 0]


def _weights(contents: Contents, name: str) -> pd.Series:
    cells = _column(contents, name)
    if cells.dtype.kind not in "iuf":
        raise DataError(f"{cells.name!r} holds no numbers, so it cannot be the weight of a row.")
    if (bad := ~(cells >= 0)).any():
        raise DataError(
            f"The weight {cells.name!r} is missing or negative in row {bad.argmax() + 1}. "
            "Give every row a weight; 0 leaves it out."
        )
    return cells.to_numpy(float)


def _in_order(target: pd.Series, order: list[str]) -> pd.Categorical:
    texts = target.astype(object).map(label_text, "ignore")
    if others := [text for text in texts.dropna().unique() if text not in order]:
        raise OptionError(
            f"The order of {target.name!r} lacks {listing(others)}. "
            "Give --order for each class, from the lowest up."
        )
    return pd.Categorical(texts, list(dict.fromkeys(order)), ordered=True)
