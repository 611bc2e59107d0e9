"""The folder in which work outlives the server. A record is a subfolder, and is written whole."""

import filecmp
import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from pydantic import ValidationError

from pukeko.core.errors import FileError
from pukeko.io.atomic import replacing
from pukeko.workbench.records import OpenTable, Record, Run, Upload

VERSION = 1

Kind = TypeVar("Kind", bound=Record)

_NO_PART_OF_NAMES = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|]|^\.')
_LONGEST_NAME = 60  # characters, of up to four bytes


class MissingError(FileError):
    """A record that is not there, or no longer."""


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._inner = re.compile(re.escape(f"{self.path}{os.sep}") + r"\w+.\w+.(data.)?")
        marker = self.path / "workbench.json"
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not marker.exists():
                self._start(marker)
            found = json.loads(marker.read_bytes())["format"]
        except OSError as error:
            raise FileError(
                f"Cannot use {path}: {error.strerror}. Name another with --folder."
            ) from None
        except (json.JSONDecodeError, KeyError, TypeError):
            raise FileError(f"{marker} is damaged. Name another folder with --folder.") from None
        if found != VERSION:
            raise FileError(f"{path} is in format {found}, from a newer pukeko. Upgrade pukeko.")

    def _start(self, marker: Path) -> None:
        if any(self.path.iterdir()):
            raise FileError(f"{self.path} holds other files. Name a new or empty folder.")
        _write(marker, json.dumps({"format": VERSION}))

    # Records

    def place_of(self, record: Record) -> Path:
        return self.path / record.shelf / record.id

    def keep(self, record: Record) -> None:
        self.place_of(record).mkdir(parents=True, exist_ok=True)
        _write(self.place_of(record) / "record.json", record.model_dump_json())

    def get(self, kind: type[Kind], id: str) -> Kind:
        if re.fullmatch(r"[0-9a-f]{16}", id):
            with suppress(OSError, ValidationError):
                return kind.model_validate_json(
                    (self.path / kind.shelf / id / "record.json").read_bytes()
                )
        raise MissingError("That is no longer in the workbench's folder. Reload the page.")

    def all(self, kind: type[Kind]) -> list[Kind]:
        """The oldest first. One that is damaged is passed over, and left as it is."""
        records = []
        for place in (self.path / kind.shelf).glob("*"):
            with suppress(MissingError):
                records.append(self.get(kind, place.name))
        return sorted(records, key=lambda record: record.made)

    def remove(self, record: Record) -> None:
        """With the uploads that only it needed. A model file stays until it is closed itself."""
        shutil.rmtree(self.place_of(record), ignore_errors=True)
        for upload in self.all(Upload):
            if _needs(record, upload) and not (upload.is_model or self.needing(upload)):
                shutil.rmtree(self.place_of(upload), ignore_errors=True)

    # Uploads

    @contextmanager
    def receiving(self, upload: Upload) -> Iterator[BinaryIO]:
        """It is kept only if the block ends well."""
        self.file_of(upload).parent.mkdir(parents=True, exist_ok=True)
        try:
            with replacing(self.file_of(upload)) as file:
                yield file
        except BaseException:
            shutil.rmtree(self.place_of(upload), ignore_errors=True)
            raise
        self.keep(upload)

    def copy_of(self, path: Path) -> Upload:
        """Later starts then need not read the user's own file. The same file is copied once."""
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, lambda: hashlib.sha256(os.fsencode(path.absolute())))
            upload = Upload(
                id=digest.hexdigest()[:16], name=safe_name(path.name), shown_as=str(path.absolute())
            )
            if not self.file_of(upload).exists():
                file.seek(0)
                with self.receiving(upload) as copy:
                    shutil.copyfileobj(file, copy)
        return upload

    def file_of(self, upload: Upload) -> Path:
        return self.place_of(upload) / "data" / safe_name(upload.name)

    def needing(self, upload: Upload) -> list[Record]:
        return [own for own in (*self.all(OpenTable), *self.all(Run)) if _needs(own, upload)]

    def has_same_content(self, source: str, other: str) -> bool:
        """Of two uploads. A sample, or a copy that has gone, is like no other."""
        with suppress(MissingError, OSError):
            files = [self.file_of(self.get(Upload, id)) for id in (source, other)]
            return filecmp.cmp(files[0], files[1], shallow=False)
        return False

    def files_by_name(self) -> dict[str, Path]:
        """All that a scheme may read. Of two with the same name, the later."""
        return {upload.name: self.file_of(upload) for upload in self.all(Upload)}

    def path_of(self, source: str) -> str:
        return source if _is_sample(source) else str(self.file_of(self.get(Upload, source)))

    def shown(self, source: str) -> str:
        if _is_sample(source):
            return source
        name = self.get(Upload, source).shown_as
        return f"./{name}" if _is_sample(name) else name

    def without_paths(self, message: object) -> str:
        """A message names an upload as its user does."""
        return self._inner.sub("", str(message))

    # What the page remembers for itself, such as the last scheme

    def page(self) -> dict[str, Any]:
        with suppress(OSError, ValueError):
            return dict(json.loads((self.path / "page.json").read_bytes()))
        return {}

    def keep_page(self, page: dict[str, Any]) -> None:
        _write(self.path / "page.json", json.dumps(page))


def safe_name(name: str) -> str:
    """One that every system can store, and that leads to no other folder."""
    return (
        _NO_PART_OF_NAMES.sub("_", name[-_LONGEST_NAME:].encode(errors="replace").decode()) or "_"
    )


def _is_sample(source: str) -> bool:
    return source.startswith("sample:")


def _needs(record: Record, upload: Upload) -> bool:
    """A source or an order has its id, and a scheme has its name. Scores need no model."""
    if isinstance(record, Run):
        setups, order = list(record.setups.values()), record.order.model_dump(exclude={"model"})
    else:
        setups, order = getattr(record, "history", []), {}
    steps = (text for own in setups for text in (own.source, *own.edits, *own.filters))
    given = (own if isinstance(own, list) else [own] for own in order.values())
    texts = map(str, chain(steps, *given))
    # Each level of a scheme escapes the quotes of those inside it.
    return any(upload.id == own or upload.name in own.replace("\\", "") for own in texts)


def _write(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())
