"""weka.core.Instances: a table's statistics, and joining or shuffling tables."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np
import pandas as pd
from scipy import sparse

from pukeko.cli.weka.flags import Flags, read_as_weka
from pukeko.core.compat.random import JavaRandom
from pukeko.core.errors import DataError, OptionError
from pukeko.io.arff.writer import arff_lines
from pukeko.io.contents import Contents

_KINDS = {"Nom": "nominal", "Num": "numeric", "Dat": "date", "Str": "string"}


def instances(words: list[str]) -> Iterator[str]:
    """FILE: print its statistics. Or one of: append FILE FILE, merge FILE FILE,
    headers FILE FILE, randomize SEED FILE.
    """
    match words:
        case [path] if path != "help":
            return _statistics(read_as_weka(path))
        case ["headers", one, other]:
            difference = _difference(read_as_weka(one), read_as_weka(other))
            return iter(
                [f"Headers don't match:\n{difference}\n" if difference else "Headers match\n"]
            )
        case ["append", one, other]:
            return arff_lines(_appended(read_as_weka(one), read_as_weka(other)), 6, has_gap=True)
        case ["merge", one, other]:
            return arff_lines(_merged(read_as_weka(one), read_as_weka(other)), 6)
        case ["randomize", seed, path]:
            random = JavaRandom(Flags(["SEED", seed], ["SEED"]).number("SEED", 1))
            return arff_lines(_shuffled(read_as_weka(path), random), 6)
    raise OptionError(f"Instances takes {' '.join(str(instances.__doc__).split())}")


def _columns(contents: Contents) -> Iterator[pd.Series]:
    return (contents.dense([name])[name] for name in contents.names)


def _kind(cells: pd.Series) -> str:
    if cells.dtype == "category":
        return "Nom"
    return {"f": "Num", "i": "Num", "M": "Dat"}.get(cells.dtype.kind, "Str")


def _statistics(contents: Contents) -> Iterator[str]:
    n_rows, width = len(contents.frame), len(str(len(contents.names)))

    def share(count: int) -> str:
        return f"{math.floor(100 * count / max(n_rows, 1) + 0.5):>3}%"

    yield f"Relation Name:  {contents.name}\nNum Instances:  {n_rows}\n"
    yield f"Num Attributes: {len(contents.names)}\n\n"
    yield f"     {'Name':<25} Type  Nom  Int Real     Missing      Unique  Dist\n"
    for number, cells in enumerate(_columns(contents), start=1):
        kind, known = _kind(cells), cells.dropna()
        counts = known.value_counts().to_numpy()
        n_labels = len(known) if kind in ("Nom", "Str") else 0
        n_whole = 0 if n_labels or not len(known) else _n_whole(known)
        shares = " ".join(map(share, [n_labels, n_whole, len(known) - n_labels - n_whole]))
        missing, unique = n_rows - len(known), int((counts == 1).sum())
        yield (
            f"{number:>{width}} {str(cells.name)[:25]:<25} {kind:>4} {shares} {missing:>5} /"
            f"{share(missing)} {unique:>5} /{share(unique)} {(counts > 0).sum():>5} \n"
        )
    yield "\n"


def _n_whole(known: pd.Series) -> int:
    """As in Weka, a whole number is one that fits 32 bits."""
    values = known.to_numpy().astype(np.int64 if known.dtype.kind == "M" else float)
    return int(((np.abs(values - np.trunc(values)) < 1e-6) & (np.abs(values) < 2**31)).sum())


def _difference(one: Contents, other: Contents) -> str:
    if len(one.names) != len(other.names):
        return f"Different number of attributes: {len(one.names)} != {len(other.names)}"
    for number, (a, b) in enumerate(zip(_columns(one), _columns(other)), start=1):
        if found := _column_difference(a, b):
            return f"Attributes differ at position {number}:\n{found}"
    return ""


def _column_difference(a: pd.Series, b: pd.Series) -> str:
    if a.name != b.name:
        return f"Names differ: {a.name} != {b.name}"
    if _kind(a) != _kind(b):
        return f"Types differ: {_KINDS[_kind(a)]} != {_KINDS[_kind(b)]}"
    if _kind(a) != "Nom":
        return ""
    ours, theirs = a.cat.categories, b.cat.categories
    if len(ours) != len(theirs):
        return f"Different number of labels: {len(ours)} != {len(theirs)}"
    differing = ((n, x, y) for n, (x, y) in enumerate(zip(ours, theirs), start=1) if x != y)
    return next((f"Labels differ at position {n}: {x} != {y}" for n, x, y in differing), "")


def _dense(contents: Contents) -> Contents:
    return replace(contents, frame=contents.dense(contents.names), matrix=None)


def _appended(one: Contents, other: Contents) -> Contents:
    if difference := _difference(one, other):
        raise DataError(f"The headers differ. {difference}. Make them the same.")
    if one.matrix is None or other.matrix is None:
        one, other = _dense(one), _dense(other)
    matrix = None if one.matrix is None else sparse.vstack([one.matrix, other.matrix], "csr")
    frame = pd.concat([one.frame, other.frame], ignore_index=True)
    return replace(one, frame=frame, matrix=matrix, weights=np.append(one.weights, other.weights))


def _merged(one: Contents, other: Contents) -> Contents:
    if len(one.frame) != len(other.frame):
        raise DataError(
            f"The tables have {len(one.frame)} and {len(other.frame)} rows. To be merged side by "
            "side, they need the same number."
        )
    if (np.append(one.weights, other.weights) != 1).any():
        raise DataError("Merging would lose the row weights. Take them out of the files first.")
    frame = pd.concat(chain(_columns(one), _columns(other)), axis="columns")
    merged = Contents.of_frame(frame, f"{one.name}_{other.name}")
    return replace(merged, date_patterns={**one.date_patterns, **other.date_patterns})


def _shuffled(contents: Contents, random: JavaRandom) -> Contents:
    order = random.permutation(len(contents.frame))
    matrix = None if contents.matrix is None else contents.matrix[order]
    frame = contents.frame.iloc[order].reset_index(drop=True)
    return replace(contents, frame=frame, matrix=matrix, weights=contents.weights[order])
