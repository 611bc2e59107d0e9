"""Stemmers, which are those of the Snowball project, and the option that names one."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pukeko.core.compat.words import split_words
from pukeko.core.errors import OptionError, listing
from pukeko.core.options import Option

_PACKAGE = "weka.core.stemmers."


@lru_cache(2**16)  # every fold has much the same words
def stem(word: str, algorithm: str) -> str:
    """The stem, or the word if nothing would be left of it.

    >>> stem("generously", "porter"), stem("generously", "english")
    ('gener', 'generous')
    """
    from snowballstemmer import stemmer  # imports every language, so not before it is needed

    return stemmer(algorithm).stemWord(word) or word


def _algorithms() -> list[str]:
    from snowballstemmer import algorithms

    return sorted(algorithms())


@dataclass(frozen=True, kw_only=True)
class Stemmer(Option):
    """None, or the name of a Snowball algorithm."""

    def allows(self, value: Any) -> bool:
        return value is None or (isinstance(value, str) and value in _algorithms())

    def require(self, value: Any, title: str) -> None:
        if not self.allows(value):
            raise OptionError(
                f"{title} cannot be {value!r}. Use None or one of {', '.join(_algorithms())}."
            )

    def expectation(self) -> str:
        return "a Snowball algorithm, such as 'porter' or 'french', or None"

    def read(self, word: str) -> Any:
        match split_words(word.strip().removeprefix(_PACKAGE)):
            case ["NullStemmer"]:
                return None
            case ["SnowballStemmer"]:
                return "porter"
            case ["SnowballStemmer", "-S", algorithm]:
                return algorithm
            case ["LovinsStemmer" | "IteratedLovinsStemmer" as name, *_]:
                raise OptionError(
                    f"{name} is not available. The nearest is Porter's stemmer: "
                    f"write -stemmer {_PACKAGE}SnowballStemmer."
                )
        forms = listing(["NullStemmer", "SnowballStemmer", "SnowballStemmer -S language"])
        raise OptionError(f"{self.flag} can be {forms}, not {word!r}.")

    def write(self, value: Any) -> str:
        return f"{_PACKAGE}SnowballStemmer" + ("" if value == "porter" else f" -S {value}")
