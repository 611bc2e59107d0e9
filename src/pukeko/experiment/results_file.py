"""The file in which a comparison keeps each finished fold. docs/files.md has the format."""

import json
import sqlite3
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from pukeko.core.errors import DataWarning, FileError
from pukeko.io.files import require_file

APPLICATION, VERSION = int.from_bytes(b"PKKO"), 1

_TABLE = """CREATE TABLE IF NOT EXISTS scores (
    data TEXT, model TEXT, data_digest TEXT, model_digest TEXT, folds INTEGER,
    run INTEGER, fold INTEGER, figures TEXT, written_by TEXT,
    PRIMARY KEY (data_digest, model_digest, folds, run, fold)
)"""


class Trial(NamedTuple):
    """One learner on one data set. The digests and the number of folds are its identity."""

    data: str
    model: str
    data_digest: str
    model_digest: str
    folds: int


class ResultsFile:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._lock = threading.Lock()
        self._version = version("pukeko")

    def finished(
        self, trial: Trial, former_digests: Sequence[str]
    ) -> dict[tuple[int, int], dict[str, float]]:
        """The figures for each run and fold that is stored, under any digest of the learner."""
        query = (
            "SELECT run, fold, figures FROM scores "
            "WHERE data_digest = ? AND model_digest = ? AND folds = ?"
        )
        found: dict[tuple[int, int], dict[str, float]] = {}
        for digest in (*former_digests, trial.model_digest):
            rows = self._connection.execute(query, (trial.data_digest, digest, trial.folds))
            found |= {(run, fold): _figures(text) for run, fold, text in rows}
        shown = _storable(trial)
        named = "SELECT 1 FROM scores WHERE data = ? AND model = ?"
        if not found and self._connection.execute(named, (shown.data, shown.model)).fetchone():
            message = (
                f"The stored results of {trial.model} on {trial.data} are for other data, options, "
                "costs or folds. They stay in the file, and new ones are computed."
            )
            warnings.warn(message, DataWarning, stacklevel=2)
        return found

    def add(self, trial: Trial, run: int, fold: int, figures: dict[str, float]) -> None:
        row = (*_storable(trial), run, fold, json.dumps(figures), self._version)
        with self._lock:
            self._connection.execute("INSERT OR IGNORE INTO scores VALUES (?,?,?,?,?,?,?,?,?)", row)

    def frame(self) -> pd.DataFrame:
        frame = pd.read_sql_query("SELECT * FROM scores ORDER BY rowid", self._connection)
        return frame.join(pd.DataFrame(list(map(_figures, frame.pop("figures")))))


@contextmanager
def results_file(path: Path) -> Iterator[ResultsFile]:
    """Open it, or start it. Each fold that is added is a transaction of its own."""
    if path.suffix.lower() in (".csv", ".tsv", ".arff", ".json", ".html"):
        raise FileError(
            f"A results file is a database, so do not call it {path.name}. Use a name such as "
            "results.db; --output writes the scores as a table."
        )
    try:
        options: dict[str, Any] = {"isolation_level": None, "check_same_thread": False}
        with closing(sqlite3.connect(path, timeout=60, **options)) as connection:
            _prepare(connection, path)
            yield ResultsFile(connection)
    except sqlite3.OperationalError as error:
        raise FileError(
            f"Cannot use {path}: {error}. Check that its folder exists and has room. "
            "The folds that were stored are kept."
        ) from None
    except sqlite3.DatabaseError as error:
        raise FileError(f"{path} is damaged or no results file ({error}). Name another.") from None


def read_results(path: str | PathLike[str]) -> pd.DataFrame:
    """Every fold that `compare` has kept in a results file, as a tidy frame."""
    require_file(Path(path))
    with results_file(Path(path)) as file:
        return file.frame()


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    sources = "pragma_application_id, pragma_user_version, (SELECT count(*) FROM sqlite_master)"
    application, found, n_tables = connection.execute(f"SELECT * FROM {sources}").fetchone()
    if (application, n_tables) == (0, 0):
        marks = f"PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION}"
        connection.executescript(f"BEGIN IMMEDIATE; {_TABLE}; {marks}; COMMIT")
    elif application != APPLICATION:
        raise FileError(f"{path} is some other database, and no results file. Name another.")
    elif found > VERSION:
        raise FileError(f"{path} is in format {found}, from a newer pukeko. Upgrade pukeko.")


def _storable(trial: Trial) -> Trial:
    """A file's name may hold bytes that are no text."""
    data, model = (
        name.encode(errors="backslashreplace").decode() for name in (trial.data, trial.model)
    )
    return trial._replace(data=data, model=model)


def _figures(text: str) -> dict[str, float]:
    try:
        figures = json.loads(text)
        if {"n_train", "n_test"} <= figures.keys() and all(x == x + 0 for x in figures.values()):
            return figures
    except (ValueError, TypeError, AttributeError):
        pass
    raise sqlite3.DatabaseError("a fold's figures are malformed")
