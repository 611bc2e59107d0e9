"""Objects that are not pukeko's, which skops stores."""

import io
import zipfile
from collections.abc import Collection
from pathlib import Path
from typing import Any

from sklearn import model_selection

from pukeko.core.errors import FileError, OptionError, listing
from pukeko.store.archive import require_small


class UntrustedError(FileError):
    """A file names classes or functions that its user has not vouched for."""


def pack_foreign(value: Any) -> bytes:
    from skops import io as skops  # slow to import

    name = getattr(value, "__name__", type(value).__name__)
    try:
        packed = skops.dumps(value)
        unknown = skops.get_untrusted_types(data=packed)
    except Exception as error:
        raise OptionError(f"{name} cannot be saved: {error} Use another, or pickle it.") from None
    if any("<" in kind for kind in unknown) or "<" in getattr(value, "__qualname__", ""):
        raise OptionError(
            f"{name} is or holds a lambda or a local function, which cannot be saved. "
            "Define it at the top of a module."
        )
    if any(kind.startswith("pukeko.") for kind in unknown):
        raise OptionError(
            f"{name} holds a pukeko estimator, which only a Pipeline or a pukeko meta learner can "
            "in a model file. Save the inner estimator, such as best_estimator_."
        )
    return packed


def require_trust(packed: Collection[bytes], trusted: Collection[str], path: Path) -> None:
    from skops import io as skops

    json_bytes = other_bytes = 0
    for content in packed:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            json_bytes += (own := archive.getinfo("schema.json").file_size)
            other_bytes += sum(info.file_size for info in archive.infolist()) - own
    require_small(path, json_bytes, other_bytes)
    named = {kind for content in packed for kind in skops.get_untrusted_types(data=content)}
    if unknown := sorted(named - {*trusted, *_splitters()}):
        flags = " ".join(f"--trust {kind}" for kind in unknown)
        raise UntrustedError(
            f"{path} needs {listing(unknown)}, which could run code or be misused. If you trust "
            f"its author, give {flags}, or in Python trusted={unknown}."
        )


def unpack_foreign(packed: bytes, trusted: Collection[str]) -> Any:
    from skops import io as skops

    return skops.loads(packed, trusted=[*trusted, *_splitters()])


def _splitters() -> list[str]:
    """scikit-learn's splitters, which only hold numbers."""
    kinds = (getattr(model_selection, name, None) for name in vars(model_selection))
    return [f"{k.__module__}.{k.__name__}" for k in kinds if k and hasattr(k, "get_n_splits")]
