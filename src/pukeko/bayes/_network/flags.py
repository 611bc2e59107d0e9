"""Weka nests the flags of BayesNet's search and estimator in a way of its own:

    -Q SEARCH -- its flags -E ESTIMATOR -- its flags

Here they are all plain options.
"""

from pukeko.core.errors import OptionError

PACKAGE = "weka.classifiers.bayes.net"
SEARCHES = {"k2": "K2", "tan": "TAN", "hill_climber": "HillClimber"}
_MOST_PARENTS = 100_000

_ESTIMATOR = f"{PACKAGE}.estimate.SimpleEstimator"


def flattened(words: list[str]) -> list[str]:
    """
    >>> flattened(f"-D -Q {PACKAGE}.search.local.K2 -- -N -E {_ESTIMATOR} -- -A 1".split())
    ['-D', '-Q', 'K2', '-N', '-A', '1', '-P', '100000']
    """
    flat, remaining = [], iter(word for word in words if word != "--")
    for word in remaining:
        if word == "-E":
            if not f".{_ESTIMATOR}".endswith("." + (name := next(remaining, ""))):
                raise OptionError(f"BayesNet's -E can only be SimpleEstimator, not {name!r}.")
        elif word == "-Q":
            flat += [word, next(remaining, "").split("search.local.")[-1]]
        else:
            flat.append(word)
    search = flat[flat.index("-Q") + 1] if "-Q" in flat else None
    if search in (None, "K2"):
        flat = ["-random-order" if word == "-R" else word for word in flat]
    if search in ("K2", "HillClimber") and "-P" not in flat:
        flat += ["-P", str(_MOST_PARENTS)]
    return flat


def nested(flat: list[str]) -> list[str]:
    """The inverse."""
    flat = ["-R" if word == "-random-order" else word for word in flat]
    search, alpha = _taken("-Q", flat) or "K2", _taken("-A", flat)
    if search == "K2" and not flat and alpha is None:
        return []
    if search != "TAN" and "-P" not in flat:
        flat += ["-P", "1"]
    estimator = [] if alpha is None else ["-E", _ESTIMATOR, "--", "-A", alpha]
    return ["-D", "-Q", f"{PACKAGE}.search.local.{search}", "--", *flat, *estimator]


def _taken(flag: str, words: list[str]) -> str | None:
    if flag not in words:
        return None
    words.pop(place := words.index(flag))
    return words.pop(place)
