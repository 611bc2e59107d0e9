"""The container of a model file: a zip archive with a manifest."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pukeko.core.errors import FileError, PukekoError
from pukeko.core.runtime.memory import require_memory
from pukeko.io.atomic import replacing
from pukeko.io.files import require_file

FORMAT, VERSION = "pukeko-model", 2
MOST_BYTES = 2**33
MOST_JSON_BYTES = 2**29

_MANIFEST = "model.json"
_OTHER_FORMATS = {
    b"\xac\xed": "was serialised by Java, as Weka's models are, and only Java can read that",
    b"\x1f\x8b": "is gzipped, as Weka's Java models can be, and pukeko's are not",
    **dict.fromkeys((b"\x80\x04", b"\x80\x05"), "is a pickle, which could run code if loaded"),
}
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def write_archive(path: Path, body: Mapping[str, Any], entries: Mapping[str, bytes]) -> None:
    head = {"format": FORMAT, "version": VERSION, "written_by": version("pukeko")}
    manifest = json.dumps(head | dict(body), allow_nan=False, separators=(",", ":")).encode()
    require_small(path, len(manifest), sum(map(len, entries.values())))
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, content in {_MANIFEST: manifest, **entries}.items():
            # A ZipInfo has a fixed date, so the same model gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 3)


def read_archive(path: Path) -> tuple[dict[str, Any], dict[str, bytes]]:
    """The manifest, and the other entries."""
    require_file(path)
    try:
        with path.open("rb") as file:
            _require_zip(path, file.read(2))
            with zipfile.ZipFile(file) as archive:
                entries = _unpacked(archive, path)
        manifest = json.loads(entries.pop(_MANIFEST, b"{}"))
    except PermissionError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from None
    except _ZIP_FAULTS as error:
        if isinstance(error, PukekoError):
            raise
        raise damaged(path, error) from None
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise _not_a_model(path, "is some other zip archive")
    if not isinstance(found := manifest.get("version"), int) or found < 1:
        raise damaged(path, "it has no version")
    if found > VERSION:
        raise FileError(
            f"{path} is in format {found}, from a newer pukeko, and this one reads up to format "
            f"{VERSION}. Upgrade pukeko."
        )
    return manifest, entries


def damaged(path: Path, cause: object) -> FileError:
    return FileError(
        f"{path} is damaged ({str(cause)[:200]}). Copy it again, or train the model again."
    )


def require_small(path: Path, json_bytes: int, other_bytes: int) -> None:
    if json_bytes > MOST_JSON_BYTES or json_bytes + other_bytes > MOST_BYTES:
        raise FileError(
            f"{path} would unpack to {(json_bytes + other_bytes) / 2**30:.1f} GiB, and the limit "
            f"is {MOST_BYTES // 2**30} GiB, of which {MOST_JSON_BYTES // 2**20} MiB of JSON. "
            "Train a smaller model."
        )
    require_memory(12 * json_bytes + 2 * other_bytes, f"The model in {path}", "Free some memory.")


def _unpacked(archive: zipfile.ZipFile, path: Path) -> dict[str, bytes]:
    infos = archive.infolist()
    if any(info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for info in infos):
        raise damaged(path, "unknown compression")
    json_bytes = sum(info.file_size for info in infos if info.filename == _MANIFEST)
    require_small(path, json_bytes, sum(info.file_size for info in infos) - json_bytes)
    entries = {}
    for info in infos:
        with archive.open(info) as entry:
            # Without a size, zipfile would unpack all that is there before it cuts that short.
            entries[info.filename] = entry.read(info.file_size + 1)
    return entries


def _require_zip(path: Path, start: bytes) -> None:
    if len(start) < 2:
        raise damaged(path, "it is empty")
    if start != b"PK":
        raise _not_a_model(path, _OTHER_FORMATS.get(start, "starts as no model file does"))


def _not_a_model(path: Path, cause: str) -> FileError:
    return FileError(
        f"{path} is not a pukeko model: it {cause}. Train the model with `pukeko train`."
    )
