"""Choosing what a Weka command line asks for."""

import re
from collections.abc import Iterator, Mapping, Sequence

from pukeko.cli.weka import converting, filtering, learning, selecting
from pukeko.cli.weka.decomposing import decompose
from pukeko.cli.weka.filtering import run_filter
from pukeko.cli.weka.flags import Flags
from pukeko.cli.weka.instances import instances
from pukeko.cli.weka.learning import run_learner
from pukeko.cli.weka.selecting import names_an_evaluator, run_evaluator
from pukeko.cli.weka.text_directory import text_directory_loader
from pukeko.core.compat.words import split_words
from pukeko.core.errors import OptionError, nearest
from pukeko.core.model.component import LEARNER_ROLES, a_role
from pukeko.schemes.manual import entry
from pukeko.schemes.parser import names_a_filter
from pukeko.schemes.registry import components, named, short_name

_TOOLS = {
    "BVDecompose": decompose,
    "Instances": instances,
    "ArffLoader": converting.arff_loader,
    "ArffSaver": converting.arff_saver,
    "CSVLoader": converting.csv_loader,
    "CSVSaver": converting.csv_saver,
    "TextDirectoryLoader": text_directory_loader,
}
"""The classes that are no scheme. A function's docstring is its help."""

_TAKE_A_PATH = ("-cp", "-classpath", "--class-path", "--add-opens")
_FOR_JAVA = re.compile(r"-X.+|-D.+=.*|--add-opens=.+|-server|weka\.Run|-no-scan|-no-load")


def run_weka(command: str | Sequence[str]) -> str:
    """Run what follows `java` on Weka's command line, and return what it prints.

    Examples
    --------
    >>> print(run_weka("weka.classifiers.trees.J48 -t sample:iris -o -v").splitlines()[6])
    Correctly Classified Instances         144               96      %
    """
    return "".join(output_of(split_words(command) if isinstance(command, str) else list(command)))


def output_of(words: list[str]) -> Iterator[str]:
    name, *flags = _after_java(words)
    wants_help = bool(Flags(flags, [], ["-h", "-help", "-info"]))
    short = name.rpartition(".")[2]
    if tool := _TOOLS.get(short):
        return (
            iter([f"{name} {' '.join(str(tool.__doc__).split())}\n"]) if wants_help else tool(flags)
        )
    if not named(name):
        known = [*(short_name(kind) for kind in components()), *_TOOLS]
        raise OptionError(
            f"The class {name} is not available in pukeko. {nearest(short, known)} "
            "`pukeko models` lists those that are."
        )
    if names_an_evaluator(name):
        run, general = run_evaluator, selecting.GENERAL_FLAGS
    elif names_a_filter([name]):
        run, general = run_filter, filtering.GENERAL_FLAGS
    elif (role := named(name)[0]._role) not in LEARNER_ROLES and not wants_help:
        raise OptionError(f"{short} is {a_role(role)}, so give it to a scheme that takes one.")
    else:
        run, general = run_learner, learning.GENERAL_FLAGS
    return _help(name, general) if wants_help else run(name, flags)


def _after_java(words: list[str]) -> list[str]:
    """From the class on. What Java is told about memory and jars changes nothing here."""
    while words and (words[0] in ("java", *_TAKE_A_PATH) or _FOR_JAVA.fullmatch(words[0])):
        words = words[1 + (words[0] in _TAKE_A_PATH) :]
    if not words or words[0].startswith("-"):
        raise OptionError("Start with Weka's class, as in weka.classifiers.trees.J48 -t data.arff.")
    return words


def _help(name: str, general: Mapping[str, str]) -> Iterator[str]:
    found = entry(name)
    yield f"{found.idea}\n\nGeneral options:\n\n"
    yield from (f"{usage}\n\t{meaning}\n" for usage, meaning in general.items())
    yield f"\nOptions of {found.name}:\n\n"
    for option in found.options:
        if option.flag.startswith("-"):
            yield f"{option.flag}\n\t{option.meaning} (default {option.default})\n"
