"""The README's commands run, and print the lines that it shows, in that order."""

import re
import shlex

from pages import ROOT


def steps():
    (block,) = re.findall(r"```console\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)
    for step in block.replace("\\\n", "").split("\n$ ")[1:]:
        line, *shown = (own for own in step.splitlines() if own and not own.startswith("#"))
        yield shlex.split(line), shown


def test_the_walk_through(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = []
    for (program, *words), shown in steps():
        printed = (line.rstrip() for line in command(*words).splitlines())
        assert [line for line in shown if line not in printed] == [], words
        assert program == "pukeko" and "Warning" not in command.errors
        done.append(words[0])
    assert (done[0], done[-1]) == ("inspect", "predict")
