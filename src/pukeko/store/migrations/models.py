"""From the manifest of an older model file to today's, one version at a time."""

from collections.abc import Callable
from typing import Any

from pukeko.store.archive import VERSION

Manifest = dict[str, Any]


def _from_1(manifest: Manifest) -> None:
    _limit_rounds(manifest)
    for fields in _fields_of("Committee", manifest):
        if not fields["members"]:
            fields["scores"] = None
    for name in ("ForeignClassifier", "ForeignRegressor", "ForeignFilter"):
        for fields in _fields_of(name, manifest):
            if "fitted_" in fields:
                fields["_form"] = None
    for fields in _fields_of("VotedPerceptron", manifest):
        if "_signs" in fields:
            fields["_turns"] = None
    # Files were read without Weka's quotes, spellings stayed apart, and 15-Mar-70 was in 2070.
    conventions = {"quote": "double", "folds_case": False, "first_year": 1976}
    _put_first({"class": "Conventions", "fields": conventions}, manifest)
    for fields in _fields_of("Schema", manifest):
        fields["conventions"] = {"object": 0}


def _put_first(listed: dict[str, Any], manifest: Manifest) -> None:
    """An object must be listed before those that hold it, so all the others move down."""
    waiting: list[Any] = [manifest["model"]]
    for other in manifest["objects"]:
        waiting += other["fields"].values()
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict) and "object" in value:
            value["object"] += 1
        elif isinstance(value, dict | list):
            waiting += value.values() if isinstance(value, dict) else value
    manifest["objects"].insert(0, listed)


def _limit_rounds(manifest: Manifest) -> None:
    """These took any number of rounds, which mattered little as they stop by themselves."""
    for name in ("AdaBoostM1", "MultiBoostAB", "LogitBoost", "AdditiveRegression", "Decorate"):
        for fields in _fields_of(name, manifest):
            for option in fields.keys() & {"n_estimators", "max_trials"}:
                fields[option] = min(fields[option], 1_000_000)


def _fields_of(name: str, manifest: Manifest) -> list[dict[str, Any]]:
    return [listed["fields"] for listed in manifest["objects"] if listed["class"] == name]


STEPS: dict[int, Callable[[Manifest], None]] = {1: _from_1}
"""For each older version, what changes its manifest into one of the next."""


def migrate(manifest: Manifest) -> None:
    for version in range(manifest["version"], VERSION):
        STEPS[version](manifest)
