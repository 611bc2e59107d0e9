"""docs/reference.md, from the declarations of the learners and filters."""

from itertools import groupby

from pages import DOCS, code, page, table

from pukeko.schemes.manual import Entry, entries

PAGE = DOCS / "reference.md"
INTRODUCTION = """\
`pukeko models NAME` prints the same for one scheme, and each class's docstring adds its fitted
attributes, its paper and an example. A flag without a value switches its parameter away from the
default."""


def section(entry: Entry) -> str:
    classes = ", ".join(code(kind.__name__) for kind in entry.classes)
    parts = [f"### {entry.name}", f"{classes}; `{entry.weka_name}`; {entry.use}.", entry.idea]
    if entry.options:
        rows = [
            [code(option.flag), code(option.parameter), f"`{option.default}`", option.meaning]
            for option in entry.options
        ]
        parts.append(table(["Flag", "Parameter", "Default", "Meaning"], rows))
    return "\n\n".join(parts)


def text() -> str:
    parts = [INTRODUCTION]
    for package, group in groupby(entries(), key=lambda entry: entry.package):
        parts += [f"## {package}", *map(section, group)]
    return page("Learners and options", parts)


def write() -> None:
    PAGE.write_text(text(), encoding="utf-8")
