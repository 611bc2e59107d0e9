"""What a file is read for: to learn from, or to be scored by what has learned from another."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from pukeko.core.data.conventions import Conventions
from pukeko.core.data.schema import Column
from pukeko.io.contents import Contents
from pukeko.io.options import Reading

Chunks = Callable[[], Iterator[Contents]]
"""A file whose reading is decided. Each call gives all its rows, in at least one chunk."""


class Training(NamedTuple):
    """What a model, or its training data, has settled."""

    columns: Mapping[str, Column]
    conventions: Conventions


@dataclass(frozen=True)
class Request:
    options: Reading = field(default_factory=Reading)
    target: str | None = None
    """Without one, the last column is the target, except in scoring."""
    like: Training | None = None
    whole: bool = True
    """Whether to give one chunk, and hold the file in memory."""
    keep: Sequence[str] = ()
    """Columns that are also wanted just as they are written."""
    literal: bool = False
    """Whether to take every row, column and spelling as given, as Weka does."""
    verbatim: bool = False
    """Whether a sheet is wanted just as text, with nothing decided."""
    is_for_writing: bool = False
    """Whether it is to be written out again, so that ids, long numbers and zones must stay."""

    @property
    def is_scoring(self) -> bool:
        return self.like is not None

    @cached_property
    def conventions(self) -> Conventions:
        """Those of training, with what the options add."""
        known = Conventions() if self.like is None else self.like.conventions
        needed = () if self.like is None else self.like.columns
        options, missing = self.options, known.missing
        if options.missing is not None:
            missing = tuple(dict.fromkeys([*(missing or ()), *options.missing]))
        return replace(
            known,
            missing=missing,
            omitted=(*(name for name in known.omitted if name not in needed), *options.drop),
            blank=options.blank or known.blank,
            quote=options.quote or known.quote,
            vouched=(*options.labels, *options.numbers),
        )
