"""Saving and loading."""

import shlex
from collections.abc import Collection
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.exceptions import NotFittedError
from sklearn.utils.validation import check_is_fitted

from pukeko.core.errors import FileError, OptionError, listing
from pukeko.core.model.component import Component, role_of
from pukeko.core.model.estimator import UnfittedError
from pukeko.store.archive import damaged, read_archive, write_archive
from pukeko.store.catalogue import UnknownClassError, import_exports, trusted_as
from pukeko.store.checks import require_sound
from pukeko.store.foreign import Trusted, untrusted_names
from pukeko.store.migrations.models import migrate
from pukeko.store.packing import Packer
from pukeko.store.privacy import stand_ins
from pukeko.store.unpacking import Unpacker


def save(model: Any, path: str | PathLike[str]) -> None:
    """Write a fitted learner, filter or Pipeline. If that fails, an earlier file stays as it was.

    Examples
    --------
    >>> import pukeko, tempfile
    >>> iris = pukeko.sample("iris")
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save(pukeko.from_weka("J48").fit(iris.X, iris.y), f"{folder}/iris.pukeko")
    ...     load(f"{folder}/iris.pukeko").n_leaves_
    5
    """
    if role_of(model) is None or not hasattr(model, "fit"):
        raise OptionError(f"Cannot save a {type(model).__name__}. Write save(model, path).")
    try:
        check_is_fitted(model)
    except NotFittedError:
        raise UnfittedError(f"This {type(model).__name__} is not fitted. Call fit first.") from None
    packer = Packer(stand_ins(model))
    top = packer.pack(model)
    write_archive(Path(path), {"model": top, "objects": packer.objects}, packer.entries())


def load(path: str | PathLike[str], *, trusted: Trusted | Collection[Trusted] = ()) -> Any:
    """Read a model file. It runs no code, and builds only known classes.

    Parameters
    ----------
    path : str or path
    trusted : list of classes, functions or their full names
        What else the file may use: a learner of your own, or what a scikit-learn member needs.
        The error for a file that needs any lists them.
    """
    path = Path(path)
    trusted = [trusted] if isinstance(trusted, str) or callable(trusted) else trusted
    manifest, entries = read_archive(path)
    try:
        migrate(manifest)
        _require_trust(manifest, entries, trusted, path)
        with np.errstate(all="ignore"):
            return _restored(manifest, Unpacker(entries, trusted))
    except UnknownClassError as error:
        raise FileError(
            f"{path} needs the class {str(error)!r}, which this pukeko lacks. It is from a newer "
            "pukeko, so upgrade, or it is damaged."
        ) from None
    except FileError:
        raise
    except Exception as error:  # whatever the contents are, this is all that a user can act on
        raise damaged(path, error) from error


def _require_trust(
    manifest: dict[str, Any], entries: dict[str, bytes], trusted: Collection[Trusted], path: Path
) -> None:
    needed = {
        f"{listed['module']}.{listed['class']}"
        for listed in manifest["objects"]
        if "module" in listed and trusted_as(listed, trusted) is None
    }
    if packed := [entry for name, entry in entries.items() if name.startswith("foreign/")]:
        needed |= untrusted_names(packed, trusted, path)
    if names := sorted(needed):
        flags = " ".join(f"--trust {shlex.quote(name)}" for name in names)
        raise FileError(
            f"{path} needs {listing(names)}, which could run code or be misused. If you trust "
            f"its author, give {flags}, or in Python trusted={names} or the classes themselves."
        )


def _restored(manifest: dict[str, Any], unpacker: Unpacker) -> Any:
    import_exports(listed["class"] for listed in reversed(manifest["objects"]))
    for listed in manifest["objects"]:
        unpacker.add_object(listed)
        part = unpacker.objects[-1]
        if isinstance(part, Component):
            part._validate()
        require_sound(part)
    model = unpacker.unpack(manifest["model"])
    check_is_fitted(model)
    return model
