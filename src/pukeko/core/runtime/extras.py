"""Libraries that only some users need."""

from importlib import import_module
from typing import Any

from pukeko.core.errors import OptionError


def optional(module: str, extra: str, purpose: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise OptionError(
            f"{purpose} needs the extra {extra!r}. In pukeko's folder, run: "
            f'pip install ".[{extra}]" (or: uv sync --extra {extra})'
        ) from None
