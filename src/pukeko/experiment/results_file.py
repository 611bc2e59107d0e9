"""The file in which a comparison keeps each finished fold. docs/files.md has the format."""

import shutil
import sqlite3
import tempfile
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from pukeko.core.errors import DataWarning, FileError
from pukeko.experiment import results_table
from pukeko.experiment.results_table import APPLICATION, Row
from pukeko.experiment.scoring import Figures, as_columns
from pukeko.io.files import require_file

_PLACE_OF_APPLICATION = slice(68, 72)  # in SQLite's header
_NOT_DAMAGE = ("BUSY", "CANTOPEN", "FULL", "IOERR", "LOCKED", "PERM", "READONLY")


class Trial(NamedTuple):
    """One learner on one data set. The digests and the number of folds are its identity."""

    data: str
    model: str
    data_digest: str
    model_digests: Sequence[str]
    """Today's, and then any that earlier releases used."""
    folds: int
    positive: str | None


class ResultsFile:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection = connection
        self._lock = threading.Lock()
        self._version = version("pukeko")
        self._rows = results_table.read_rows(connection, path)

    def finished(self, trial: Trial) -> dict[tuple[int, int], Figures]:
        """The figures for each run and fold that is stored, under any digest of the learner."""
        found = {
            (row.run, row.fold): row.figures
            for digest in reversed(trial.model_digests)
            for row in self._rows
            if (row.data_digest, row.model_digest, row.folds)
            == (trial.data_digest, digest, trial.folds)
        }
        names = _storable(trial.data), _storable(trial.model)
        if not found and any((row.data, row.model) == names for row in self._rows):
            message = (
                f"The stored results of {trial.model} on {trial.data} are for other data, options, "
                "costs or folds. They stay in the file, and new ones are computed."
            )
            warnings.warn(message, DataWarning, stacklevel=2)
        return found

    def add(self, trial: Trial, run: int, fold: int, figures: Figures) -> Figures:
        """Store a fold, or the figures that a stored one lacks. Returns all that it then has."""
        own, *former = trial.model_digests
        row = Row(
            data=_storable(trial.data),
            model=_storable(trial.model),
            data_digest=trial.data_digest,
            model_digest=own,
            folds=trial.folds,
            run=run,
            fold=fold,
            written_by=self._version,
            positive=trial.positive,
            figures=figures,
        )
        with self._lock:
            return results_table.add_row(self._connection, row, former).figures


@contextmanager
def results_file(path: Path) -> Iterator[ResultsFile]:
    """Open it, or start it. Each fold that is added is a transaction of its own."""
    if path.suffix.lower() in (".csv", ".tsv", ".arff", ".json", ".html"):
        raise FileError(
            f"A results file is a database, so do not call it {path.name}. Use a name such as "
            "results.db; --output writes the scores as a table."
        )
    with _explaining(path):
        if path.exists() and path.stat().st_size:
            _require_ours(path)
        connection = _connect(path, "rwc")
    with closing(connection), _explaining(path, others=()):
        with _explaining(path):
            results_table.start_if_empty(connection)
            file = ResultsFile(connection, path)
        yield file


def read_results(path: str | PathLike[str]) -> pd.DataFrame:
    """Every fold that `compare` has kept in a results file, as a tidy frame."""
    require_file(path := Path(path))
    with _explaining(path):
        _require_ours(path)
        rows = _read_only(path)
    places = Row._fields[: Row._fields.index("positive")]
    records = [dict(zip(places, row)) | as_columns(row.figures, row.positive) for row in rows]
    return pd.DataFrame(records, columns=None if records else places)


def _read_only(path: Path) -> list[Row]:
    try:
        with closing(_connect(path, "ro")) as connection:
            return results_table.read_rows(connection, path)
    except sqlite3.OperationalError as error:
        if _code_of(error) != "READONLY_ROLLBACK":
            raise
    # A writer was killed. Undoing its last, unfinished step means writing, so that is to a copy.
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "results"
        for suffix in ("-journal", ""):
            shutil.copyfile(f"{path.resolve()}{suffix}", f"{copy}{suffix}")
        with closing(_connect(copy, "rw")) as connection:
            return results_table.read_rows(connection, path)


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?mode={mode}"
    return sqlite3.connect(
        address, timeout=60, isolation_level=None, check_same_thread=False, uri=True
    )


def _require_ours(path: Path) -> None:
    """Before SQLite sees it, which takes some files for empty and writes beside others."""
    with path.open("rb") as file:
        header = file.read(_PLACE_OF_APPLICATION.stop)
    if header[_PLACE_OF_APPLICATION] != APPLICATION:
        state = "damaged or" if header else "empty, and so"
        raise FileError(f"{path} is {state} no results file. Name another.")


@contextmanager
def _explaining(
    path: Path, others: tuple[type[Exception], ...] = (OSError, UnicodeDecodeError)
) -> Iterator[None]:
    """Turn SQLite's errors, and `others`, into ones that name the file and a remedy."""
    caught: tuple[type[Exception], ...] = (sqlite3.DatabaseError, *others)
    try:
        yield
    except caught as error:
        if isinstance(error, OSError) or _code_of(error).startswith(_NOT_DAMAGE):
            raise FileError(
                f"Cannot use {path}: {error}. Check that its folder exists and has room. "
                "The folds that were stored are kept."
            ) from None
        raise FileError(
            f"{path} is damaged ({error}). Restore it from a copy, or name another file."
        ) from None


def _code_of(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")


def _storable(name: str) -> str:
    """A file's name may hold bytes that are no text."""
    return name.encode(errors="backslashreplace").decode()
