"""Write reference.md from the declarations of the learners: `python docs/write_reference.py`."""

from itertools import groupby
from pathlib import Path

from pukeko.schemes.manual import Entry, entries

PAGE = Path(__file__).with_name("reference.md")
INTRODUCTION = """\
# Learners and options

`docs/write_reference.py` writes this page from the classes' own declarations. `pukeko models NAME`
prints the same for one scheme, and each class's docstring adds its fitted attributes, its paper and
an example. A flag without a value switches its parameter away from the default."""


def section(entry: Entry) -> str:
    classes = ", ".join(f"`{kind.__name__}`" for kind in entry.classes)
    text = f"### {entry.name}\n\n{classes}; `{entry.weka_name}`; {entry.use}.\n\n{entry.idea}"
    rows = [
        [flag and f"`{flag}`", f"`{parameter}`", f"`{default}`", meaning.replace("|", r"\|")]
        for flag, parameter, default, meaning in entry.options
    ]
    table = [["Flag", "Parameter", "Default", "Meaning"], ["---"] * 4, *rows]
    return text + ("\n\n" + "\n".join(f"| {' | '.join(row)} |" for row in table)) * bool(rows)


def reference() -> str:
    parts = [INTRODUCTION]
    for package, group in groupby(entries(), key=lambda entry: entry.package):
        parts += [f"## {package}", *map(section, group)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
