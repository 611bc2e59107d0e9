"""Saving and loading."""

from collections.abc import Collection
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.exceptions import NotFittedError
from sklearn.utils.validation import check_is_fitted

from pukeko.core.errors import FileError, OptionError
from pukeko.core.model.component import Component, role_of
from pukeko.core.model.estimator import UnfittedError
from pukeko.store.archive import damaged, read_archive, write_archive
from pukeko.store.foreign import require_trust
from pukeko.store.packing import Packer
from pukeko.store.rehearsal import rehearse
from pukeko.store.soundness import require_sound
from pukeko.store.unpacking import UnknownClassError, Unpacker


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
    packer = Packer()
    top = packer.pack(model)
    write_archive(Path(path), {"model": top, "objects": packer.objects}, packer.entries())


def load(path: str | PathLike[str], *, trusted: Collection[str] = ()) -> Any:
    """Read a model file. It runs no code, and builds only known classes.

    Parameters
    ----------
    path : str or path
    trusted : list of str
        The full names of further classes and functions that the file may use, for scikit-learn
        members. The error for a file that needs any lists them.
    """
    path, trusted = Path(path), [trusted] if isinstance(trusted, str) else trusted
    manifest, entries = read_archive(path)
    try:
        if packed := [entry for name, entry in entries.items() if name.startswith("foreign/")]:
            require_trust(packed, trusted, path)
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


def _restored(manifest: dict[str, Any], unpacker: Unpacker) -> Any:
    for listed in manifest["objects"]:
        unpacker.add_object(listed)
        require_sound(unpacker.objects[-1])
    model = unpacker.unpack(manifest["model"])
    check_is_fitted(model)
    for part in unpacker.objects:
        if isinstance(part, Component):
            part._validate()
    rehearse(unpacker.objects)
    return model
