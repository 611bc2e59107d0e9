"""Data as the command line names it: `sample:NAME`, or the path of a file."""

from os import PathLike, fspath
from pathlib import Path

from pukeko.core.errors import FileError
from pukeko.io.contents import Contents
from pukeko.io.dataset import Dataset
from pukeko.io.files import DEFAULT_ENCODING
from pukeko.io.formats import read_contents
from pukeko.io.samples import CREDITS, sample_contents

_SAMPLE_PREFIX = "sample:"


def open_data(
    source: str | PathLike[str], target: str | None = None, *, encoding: str = DEFAULT_ENCODING
) -> Dataset:
    return open_contents(source, encoding=encoding).split(target)


def open_contents(source: str | PathLike[str], *, encoding: str = DEFAULT_ENCODING) -> Contents:
    source = fspath(source)
    if source.startswith(_SAMPLE_PREFIX):
        return sample_contents(source.removeprefix(_SAMPLE_PREFIX))
    name = source.partition(".")[0].lower()
    if name in CREDITS and not any(Path().glob(f"{name}.*")) and not Path(source).exists():
        raise FileError(
            f"There is no file {source!r}. For the sample, write {_SAMPLE_PREFIX}{name}."
        )
    return read_contents(source, encoding=encoding)
