"""Objects that are not pukeko's, which skops stores."""

import inspect
import io
import zipfile
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from sklearn import model_selection
from sklearn.base import BaseEstimator

from pukeko.core.errors import OptionError
from pukeko.store.archive import require_small

Trusted = str | type | Callable[..., Any]
"""A class or function that a user vouches for, or its full name."""


def full_name(trusted: Trusted) -> str:
    return trusted if isinstance(trusted, str) else f"{trusted.__module__}.{trusted.__name__}"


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


def untrusted_names(
    packed: Collection[bytes], trusted: Collection[Trusted], path: Path
) -> set[str]:
    from skops import io as skops

    json_bytes = other_bytes = 0
    for content in packed:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            json_bytes += (own := archive.getinfo("schema.json").file_size)
            other_bytes += sum(info.file_size for info in archive.infolist()) - own
    require_small(path, json_bytes, other_bytes)
    named = {kind for content in packed for kind in skops.get_untrusted_types(data=content)}
    return named - {*map(full_name, trusted), *_splitters()}


def unpack_foreign(packed: bytes, trusted: Collection[Trusted]) -> Any:
    from skops import io as skops

    value = skops.loads(packed, trusted=[*map(full_name, trusted), *_splitters()])
    _add_missing_parameters(value, set())
    return value


def _add_missing_parameters(value: Any, seen: set[int]) -> None:
    """An estimator that another version of its library saved may lack some that this one reads."""
    if id(value) in seen:
        return
    seen.add(id(value))
    if isinstance(value, BaseEstimator):
        for name, parameter in inspect.signature(type(value)).parameters.items():
            if parameter.default is not parameter.empty and not hasattr(value, name):
                vars(value)[name] = parameter.default
        for part in vars(value).values():
            _add_missing_parameters(part, seen)
    elif isinstance(value, list | tuple):
        for part in value:
            _add_missing_parameters(part, seen)


def _splitters() -> list[str]:
    """scikit-learn's splitters, which only hold numbers."""
    kinds = (getattr(model_selection, name, None) for name in vars(model_selection))
    return [f"{k.__module__}.{k.__name__}" for k in kinds if k and hasattr(k, "get_n_splits")]
