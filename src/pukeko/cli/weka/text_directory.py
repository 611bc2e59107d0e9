"""Weka's TextDirectoryLoader, which prints a folder of text files as ARFF."""

import re
from collections.abc import Iterator
from pathlib import Path

from pukeko.cli.weka.flags import Flags
from pukeko.core.errors import FileError, OptionError
from pukeko.io.arff.writer import arff_lines
from pukeko.io.contents import Contents
from pukeko.io.folders import read_folder
from pukeko.io.options import Reading
from pukeko.io.request import Request


def text_directory_loader(words: list[str]) -> Iterator[str]:
    """-dir FOLDER [-F] [-charset ENCODING]: print it as ARFF, under -F with the files' names."""
    flags = Flags(words, ["-dir", "-charset"], ["-F", "-D"])
    if flags.rest:
        raise OptionError(
            f"TextDirectoryLoader has no flag {flags.rest[0]}. Its flags are -dir -F -charset."
        )
    folder = Path(flags.require("-dir", "the folder")).absolute()
    if not folder.is_dir():
        raise FileError(f"There is no folder {flags['-dir']!r}. Check the path.")
    options = Reading.of({"encoding": flags.get("-charset")})
    (contents,) = read_folder(folder, Request(options, keep=["file"], literal=True))()
    frame = contents.frame.rename(columns={"class": "@@class@@"})
    if "-F" in flags:
        assert contents.kept is not None
        frame.insert(1, "filename", [str(folder / name) for name in contents.kept["file"]])
    return arff_lines(
        Contents.of_frame(frame, re.sub(r"[/\\:]", "_", str(folder))), 6, has_gap=True
    )
