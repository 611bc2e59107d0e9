"""Lists of words to leave out, and the option that names them."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pukeko.core.compat.words import split_words
from pukeko.core.errors import DataWarning, FileError, OptionError, listing
from pukeko.core.model.scheme import join_words
from pukeko.core.options import Option
from pukeko.core.stored import storable
from pukeko.filters._patterns import compiled
from pukeko.io.files import DEFAULT_ENCODING, require_file
from pukeko.io.named import named_file

_PACKAGE = "weka.core.stopwords."
_BLANKS = "".join(map(chr, range(33)))  # what Java trims


@storable()
class StopList(NamedTuple):
    """What the handlers came to in training, so that a model needs none of their files."""

    words: list[str]
    patterns: list[str]

    def matcher(self) -> Callable[[str], bool]:
        words, patterns = set(self.words), list(map(compiled, self.patterns))

        def is_stop_word(token: str) -> bool:
            token = token.strip(_BLANKS).lower()
            return token in words or any(pattern.fullmatch(token) for pattern in patterns)

        return is_stop_word

    def _is_sound(self) -> bool:
        return all(map(compiled, self.patterns))


class _Handler(NamedTuple):
    name: str
    file: str | None = None


@dataclass(frozen=True, kw_only=True)
class StopWords(Option):
    """None, a list of words, or a handler as Weka's command line has it."""

    def allows(self, value: Any) -> bool:
        if isinstance(value, str):
            _handlers(value)  # its refusal says more
            return True
        is_list = isinstance(value, list | tuple) and all(isinstance(own, str) for own in value)
        return value is None or is_list

    def expectation(self) -> str:
        return "a list of words, a handler such as 'Rainbow', or None"

    def read(self, word: str) -> Any:
        return _spelled(_handlers(word), "") or None

    def spell(self, value: Any) -> list[str]:
        if not isinstance(value, str):
            raise OptionError(
                "A list of stop words has no scheme string. Put them in a file, one on each line, "
                "and give stop_words='WordsFromFile -stopwords FILE'."
            )
        handler = _spelled(_handlers(value), _PACKAGE)
        return [str(self.flag), handler] if handler else []


def files_of(stop_words: Any) -> list[Path]:
    handlers = _handlers(stop_words) if isinstance(stop_words, str) else []
    return [path for own in handlers if own.file and (path := named_file(own.file)).is_file()]


def stop_list(stop_words: Any) -> StopList:
    """Read what the option names."""
    if not isinstance(stop_words, str):
        return StopList(sorted({word.lower() for word in stop_words}), [])
    words: set[str] = set()
    patterns: list[str] = []
    for name, file in _handlers(stop_words):
        if name == "Rainbow":
            words.update(_rainbow())
        elif name == "WordsFromFile":
            words.update(_words_in(file))
        else:
            patterns += [compiled(line).pattern for line in _lines(name, file)]
    return StopList(sorted(words), patterns)


def _handlers(text: str) -> list[_Handler]:
    """The plain handlers that the text comes to."""
    match split_words(text.strip().removeprefix(_PACKAGE)):
        case ["Null"]:
            return []
        case ["Rainbow" | "WordsFromFile" | "RegExpFromFile" as name]:
            return [_Handler(name)]
        case ["WordsFromFile" | "RegExpFromFile" as name, "-stopwords", file]:
            return [_Handler(name, file)]
        case ["MultiStopwords", *flags] if flags[::2] == ["-stopwords"] * (len(flags) // 2):
            return [handler for member in flags[1::2] for handler in _handlers(member)]
    forms = ["Null", "Rainbow", "WordsFromFile -stopwords FILE", "RegExpFromFile -stopwords FILE"]
    raise OptionError(
        f"The handler of stop words can be {listing(forms)}, or MultiStopwords with each of its "
        f"own after -stopwords, not {text!r}. Put it in double quotes with its flags."
    )


def _spelled(handlers: list[_Handler], package: str) -> str:
    members = [
        join_words([package + name, *([] if file is None else ["-stopwords", file])])
        for name, file in handlers
    ]
    if len(members) <= 1:
        return "".join(members)
    flags = [word for member in members for word in ("-stopwords", member)]
    return join_words([f"{package}MultiStopwords", *flags])


def _rainbow() -> list[str]:
    """The SMART system's list (Salton 1971), with contractions as a tokenizer leaves them."""
    from RAKE import SmartStopList

    return [word for word in SmartStopList() if "'" not in word] + ["ll", "ve"]


def _words_in(file: str | None) -> list[str]:
    words = list(_lines("WordsFromFile", file))
    if idle := [word for word in words if word != word.lower()]:
        message = (
            f"As in Weka, stop words with capitals match nothing: {listing(idle)} in {file}. "
            "Write them in lower case, which matches any case."
        )
        warnings.warn(message, DataWarning, stacklevel=2)
    return words


def _lines(handler: str, file: str | None) -> Iterator[str]:
    # The Explorer names a folder until a file is chosen.
    if not file or (path := named_file(file)).is_dir():
        message = f"{handler} was given no file, so it drops no word. Name one after -stopwords."
        warnings.warn(message, DataWarning, stacklevel=2)
        return
    require_file(path)
    try:
        text = path.read_text(DEFAULT_ENCODING)
    except UnicodeError:
        raise FileError(f"The stop words in {file} are not UTF-8. Save them as that.") from None
    except OSError as error:
        raise FileError(f"Cannot read {file}: {error.strerror}.") from None
    lines = (line.strip(_BLANKS) for line in text.split("\n"))
    yield from (line for line in lines if line and not line.startswith("#"))
