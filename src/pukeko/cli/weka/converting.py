"""Weka's loaders, which print a file as ARFF, and its savers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from pukeko.cli.weka.flags import Flags, read_as_weka
from pukeko.core.errors import OptionError
from pukeko.core.model.ranges import chosen_places
from pukeko.io.arff.dates import DEFAULT_PATTERN
from pukeko.io.arff.writer import arff_lines
from pukeko.io.atomic import require_separate
from pukeko.io.contents import Contents
from pukeko.io.delimited import read_delimited
from pukeko.io.files import require_file, writing
from pukeko.io.options import Reading
from pukeko.io.request import Request
from pukeko.io.weka_csv import as_dates, as_guessed, as_labels, as_numbers, csv_lines

_QUOTES = {'"': "double", "'": "single", "\",'": None, "',\"": None}


def arff_loader(words: list[str]) -> Iterator[str]:
    """FILE [-decimal N]: print it."""
    flags = Flags(words, ["-decimal"])
    return arff_lines(
        read_as_weka(_the_file(flags.rest)), flags.decimals("-decimal", 6), has_gap=True
    )


def csv_loader(words: list[str]) -> Iterator[str]:
    """FILE [-H] [-N RANGE] [-L RANGE:LABELS] [-S RANGE] [-R RANGE] [-D RANGE] [-format PATTERN]
    [-M MISSING] [-F SEPARATOR] [-E QUOTES] [-decimal N]: print it as ARFF.
    """
    declared: list[str] = []
    while "-L" in words[:-1]:  # the one flag that may be repeated
        place = words.index("-L")
        declared, words = [*declared, words[place + 1]], words[:place] + words[place + 2 :]
    with_value = ["-N", "-S", "-R", "-D", "-format", "-M", "-F", "-E", "-B", "-decimal"]
    flags = Flags(words, with_value, ["-H"])
    contents = _cells_in(Path(_the_file(flags.rest)), flags)
    texts = contents.frame.mask(contents.frame == flags.get("-M", "?"))

    def chosen(choice: str) -> list[str]:
        return [contents.names[j] for j in chosen_places(choice, contents.names)]

    pattern, dated = flags.get("-format", DEFAULT_PATTERN), chosen(flags.get("-D", ""))
    columns: dict[str, Any] = {name: as_dates(texts[name], pattern) for name in dated}
    for flag, convert in ("-R", as_numbers), ("-S", pd.Series), ("-N", as_labels):
        columns |= {name: convert(texts[name]) for name in chosen(flags.get(flag, ""))}
    for choice, _, labels in (text.partition(":") for text in declared):
        columns |= {name: as_labels(texts[name], labels.split(",")) for name in chosen(choice)}
    columns |= {name: as_guessed(texts[name]) for name in contents.names if name not in columns}
    frame = pd.DataFrame(columns)[contents.names]
    contents = replace(contents, frame=frame, date_patterns=dict.fromkeys(dated, pattern))
    return arff_lines(contents, flags.decimals("-decimal", 6), has_gap=True)


def _cells_in(path: Path, flags: Flags) -> Contents:
    if (quotes := flags.get("-E", "\",'")) not in _QUOTES:
        raise OptionError(f"-E takes single or double quotes, or both, not {quotes}.")
    given = {"separator": flags.get("-F", ","), "quote": _QUOTES[quotes]}
    options = Reading.of({**given, "header": 0 if "-H" in flags else 1})
    require_file(path)
    (contents,) = read_delimited(path, Request(options, verbatim=True), usual=",")()
    if "-H" not in flags:
        return contents
    names = [f"att{number}" for number in range(1, len(contents.names) + 1)]
    return Contents.of_frame(contents.frame.set_axis(names, axis="columns"), contents.name)


def arff_saver(words: list[str]) -> Iterator[str]:
    """-i FILE [-o FILE] [-compress] [-decimal N]: write it as ARFF."""
    flags = Flags(words, ["-i", "-o", "-decimal"], ["-compress"])
    if "-compress" in flags and not flags.require("-o", "the file to compress").endswith(".gz"):
        flags["-o"] += ".gz"
    lines = arff_lines(_input_of(flags), flags.decimals("-decimal", 6), has_gap="-o" not in flags)
    return printed_or_saved(lines, flags.get("-o"))


def csv_saver(words: list[str]) -> Iterator[str]:
    """-i FILE [-o FILE] [-F SEPARATOR] [-M MISSING] [-N] [-decimal N]: write it as CSV."""
    flags = Flags(words, ["-i", "-o", "-F", "-M", "-decimal"], ["-N"])
    contents, separator = _input_of(flags), flags.get("-F", ",").replace(r"\t", "\t")
    contents.require_unweighted(Path(flags.get("-o", "data.csv")))
    missing, decimals = flags.get("-M", "?"), flags.decimals("-decimal", 6)
    lines = csv_lines(contents, separator, missing, decimals, quotes_blanks="-o" in flags)
    return printed_or_saved(islice(lines, "-N" in flags, None), flags.get("-o"))


def printed_or_saved(lines: Iterator[str], path: str | None) -> Iterator[str]:
    """What is left to print: all the lines or, once they are saved, none."""
    if path is None:
        return lines
    with writing(Path(path)) as file:
        file.writelines(lines)
    return iter(())


def _the_file(words: Sequence[str]) -> str:
    if unknown := [word for word in words if word.startswith("-")]:
        raise OptionError(f"There is no flag {unknown[0]} here. -h lists the flags.")
    if len(words) != 1:
        raise OptionError(f"Name one file after the class, not {len(words)}.")
    return words[0]


def _input_of(flags: Flags) -> Contents:
    if flags.rest:
        raise OptionError(f"There is no flag {flags.rest[0]} here. -h lists the flags.")
    require_separate([flags.get("-o")], [flags.get("-i")])
    return read_as_weka(flags.require("-i", "the input file"))
