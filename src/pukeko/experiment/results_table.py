"""The rows of a results file, and the check sum that shows any change to them.

The sum is that of the rows' hashes, so a fold is added without reading the others.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from pukeko.core.errors import FileError
from pukeko.experiment.scoring import Figures
from pukeko.store.migrations.results import figures_from_1

APPLICATION, VERSION = b"PKKO", 2

_SCORES = """CREATE TABLE scores (
    data TEXT, model TEXT, data_digest TEXT, model_digest TEXT, folds INTEGER,
    run INTEGER, fold INTEGER, written_by TEXT, positive TEXT, figures TEXT,
    PRIMARY KEY (data_digest, model_digest, folds, run, fold)
)"""
_HAS_KEY = "(data_digest, model_digest, folds, run, fold) = (?, ?, ?, ?, ?)"


class Row(NamedTuple):
    data: str
    model: str
    data_digest: str
    model_digest: str
    folds: int
    run: int
    fold: int
    written_by: str
    positive: str | None
    figures: Figures


_COLUMNS = ", ".join(["rowid", *Row._fields])


def start_if_empty(connection: sqlite3.Connection) -> None:
    def is_empty() -> bool:
        return not _pragma(connection, "application_id")

    if is_empty():
        with _transaction(connection, "IMMEDIATE"):
            if is_empty():  # another process may have come first
                _create(connection)


def read_rows(connection: sqlite3.Connection, path: Path) -> list[Row]:
    """All of them, as today's format has them, or an error if the file is damaged."""
    with _transaction(connection, "DEFERRED"):
        found = _pragma(connection, "user_version")
        if found > VERSION:
            raise FileError(f"{path} is in format {found}, from a newer pukeko. Upgrade pukeko.")
        if found < 1 or _pragma(connection, "integrity_check(1)") != "ok":
            raise sqlite3.DatabaseError("its structure is broken")
        if found == 1:
            return _rows_of_format_1(connection)
        records = connection.execute(f"SELECT {_COLUMNS} FROM scores ORDER BY rowid").fetchall()
        if sum(map(_hash, records)) != _check_sum(connection):
            raise sqlite3.DatabaseError("its rows do not match their check sum")
        return list(map(_row_of, records))


def add_row(connection: sqlite3.Connection, row: Row, former_digests: Sequence[str]) -> Row:
    """Store it or, if its fold is there, only the figures that are new. Returns what is stored."""
    with _transaction(connection, "IMMEDIATE"):
        if _pragma(connection, "user_version") == 1:
            _upgrade(connection)
        for digest in (row.model_digest, *former_digests):
            key = row.data_digest, digest, row.folds, row.run, row.fold
            query = f"SELECT {_COLUMNS} FROM scores WHERE {_HAS_KEY}"
            if record := connection.execute(query, key).fetchone():
                old = _row_of(record)
                row = old._replace(positive=row.positive, figures=row.figures | old.figures)
                break
        _write(connection, row, replaced=record)
    return row


def _create(connection: sqlite3.Connection) -> None:
    connection.execute(_SCORES)
    connection.execute("CREATE TABLE check_sum (total TEXT)")
    connection.execute("INSERT INTO check_sum VALUES ('0')")
    connection.execute(f"PRAGMA application_id = {int.from_bytes(APPLICATION)}")
    connection.execute(f"PRAGMA user_version = {VERSION}")


def _upgrade(connection: sqlite3.Connection) -> None:
    rows = _rows_of_format_1(connection)
    connection.execute("DROP TABLE scores")
    _create(connection)
    for row in rows:
        _write(connection, row)


def _rows_of_format_1(connection: sqlite3.Connection) -> list[Row]:
    query = f"SELECT {_COLUMNS.replace('positive', 'NULL')} FROM scores ORDER BY rowid"
    rows = map(_row_of, connection.execute(query))
    return [row._replace(figures=figures_from_1(row.figures)) for row in rows]


def _write(connection: sqlite3.Connection, row: Row, replaced: Sequence[Any] = ()) -> None:
    cells = (*row[:-1], json.dumps(row.figures))
    statement = f"REPLACE INTO scores ({_COLUMNS}) VALUES (?{', ?' * len(cells)})"
    number = connection.execute(statement, (replaced[0] if replaced else None, *cells)).lastrowid
    total = _check_sum(connection) + _hash((number, *cells)) - (_hash(replaced) if replaced else 0)
    connection.execute("UPDATE check_sum SET total = ?", (str(total),))


def _row_of(record: Sequence[Any]) -> Row:
    row = Row(*record[1:])
    try:
        figures = json.loads(record[-1])
        are_numbers = all(isinstance(value, int | float | None) for value in figures.values())
        if are_numbers and {"n_train", "n_test"} <= figures.keys():
            return row._replace(figures=figures)
    except (ValueError, TypeError, AttributeError):
        pass
    raise sqlite3.DatabaseError("a fold's figures are malformed")


def _hash(record: Sequence[Any]) -> int:
    return int.from_bytes(hashlib.sha256(json.dumps(record, default=repr).encode()).digest())


def _check_sum(connection: sqlite3.Connection) -> int:
    try:
        [(total,)] = connection.execute("SELECT total FROM check_sum")
        return int(total)
    except (ValueError, TypeError):
        raise sqlite3.DatabaseError("its check sum is malformed") from None


def _pragma(connection: sqlite3.Connection, name: str) -> Any:
    return connection.execute(f"PRAGMA {name}").fetchall()[0][0]


@contextmanager
def _transaction(connection: sqlite3.Connection, kind: str) -> Iterator[None]:
    with connection:  # commits, or rolls back
        connection.execute(f"BEGIN {kind}")
        yield
