"""A folder of text files, with a subfolder for each class."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from pathlib import Path

import pandas as pd

from pukeko.core.errors import DataWarning, FileError, listing
from pukeko.io.contents import Contents, as_known
from pukeko.io.files import reading, require_text
from pukeko.io.request import Chunks, Request

_FILES_PER_CHUNK = 2000
_LITTER = ("thumbs.db", "desktop.ini", "__macosx")


def read_folder(folder: Path, request: Request) -> Chunks:
    """A row for each file, with the columns `text` and `class`. `file` can be kept beside them."""
    files = _documents_in(folder, request.is_scoring)
    filled = {path.parent for path in files}  # Weka declares an empty class too
    classes = [_shown(own.name) for own in _entries(folder)[1] if request.literal or own in filled]
    step = len(files) if request.whole else _FILES_PER_CHUNK

    def chunks() -> Iterator[Contents]:
        for start in range(0, len(files), step):
            yield _contents(folder, files[start : start + step], classes, request)

    return chunks


def _documents_in(folder: Path, is_scoring: bool) -> list[Path]:
    """The classes take turns, as in Weka, so that a stream does not see one after another."""
    loose, classes = _entries(folder)
    if is_scoring and loose and not classes:
        return loose
    entries = [_entries(own) for own in classes]
    turns = zip_longest(*(files for files, _ in entries))
    if not (documents := list(filter(None, chain.from_iterable(turns)))):
        raise FileError(
            f"{folder} is a folder, but has no subfolders with files. Name a table in it, or a "
            "folder that has a subfolder of text files for each class."
        )
    if others := [*loose, *(deeper for _, folders in entries for deeper in folders)]:
        names = listing(path.relative_to(folder).as_posix() for path in others)
        message = f"In {folder}, only the files directly in a class's folder are read, not {names}."
        warnings.warn(message, DataWarning, stacklevel=2)
    return documents


def _entries(folder: Path) -> tuple[list[Path], list[Path]]:
    """Its files and its folders by name, without those that systems hide there."""
    try:
        paths = sorted(folder.iterdir(), key=lambda path: path.name)
        shown = [p for p in paths if not (p.name.startswith(".") or p.name.lower() in _LITTER)]
        return [path for path in shown if path.is_file()], [path for path in shown if path.is_dir()]
    except OSError as error:
        raise FileError(f"Cannot read {error.filename}: {error.strerror}.") from None


def _contents(
    folder: Path, files: Sequence[Path], classes: list[str], request: Request
) -> Contents:
    options = request.options
    labels = [None if path.parent == folder else _shown(path.parent.name) for path in files]
    frame = pd.DataFrame(
        {
            "file": [_shown(path.relative_to(folder).as_posix()) for path in files],
            "text": [_text_of(path, options.encoding) for path in files],
            "class": pd.Categorical(labels, classes),
        }
    )
    contents = Contents.of_frame(frame, _shown(folder.resolve().name), is_declared=request.literal)
    contents.frame.attrs["declared_strings"] = ["text"]
    if not request.is_scoring:
        contents.places([*options.drop, *options.labels])
    kept = contents.dense(as_known(request.keep, contents.names))
    contents = contents.without(["file"])  # which would give the class away
    return replace(contents, conventions=request.conventions, kept=kept)


def _text_of(path: Path, encoding: str) -> str:
    with reading(path, encoding) as file:
        text = file.read()
    try:
        require_text(text)
    except FileError as problem:
        raise FileError(f"{path}: {problem}") from None
    return text


def _shown(name: str) -> str:
    """A file's name may have bytes that are no text."""
    return name.encode(errors="backslashreplace").decode()
