"""From the manifest of an older model file to today's, one version at a time."""

from collections.abc import Callable
from typing import Any

from pukeko.store.archive import VERSION

Manifest = dict[str, Any]


def _from_1(manifest: Manifest) -> None:
    for fields in _fields_of("Committee", manifest):
        if not fields["members"]:
            fields["scores"] = None


def _fields_of(name: str, manifest: Manifest) -> list[dict[str, Any]]:
    return [listed["fields"] for listed in manifest["objects"] if listed["class"] == name]


STEPS: dict[int, Callable[[Manifest], None]] = {1: _from_1}
"""For each older version, what changes its manifest into one of the next."""


def migrate(manifest: Manifest) -> None:
    for version in range(manifest["version"], VERSION):
        STEPS[version](manifest)
