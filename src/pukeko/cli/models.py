"""`pukeko models`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from pukeko.cli.console import say

if TYPE_CHECKING:
    from rich.table import Table


def models(
    name: Annotated[str | None, typer.Argument(help="A learner, kernel or filter.")] = None,
) -> None:
    """List the learners, or explain one and its options."""
    from rich.console import Console

    from pukeko.schemes.manual import entries, entry

    console = Console(markup=False, highlight=False, emoji=False)
    if name is None:
        rows = [(found.name, found.use, found.summary) for found in entries()]
        console.print(_table(("Name", "For", "Idea"), rows))
        return
    found = entry(name)
    classes = ", ".join(f"{found.package}.{kind.__name__}" for kind in found.classes)
    say(f"{found.idea}\n\nScheme:  {found.weka_name}\nPython:  {classes}\nFor:     {found.use}\n")
    if found.options:
        console.print(_table(("Flag", "Parameter", "Default", "Meaning"), found.options))


def _table(headings: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> "Table":
    from rich.table import Column, Table

    table = Table(*(Column(text, overflow="fold") for text in headings), box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for row in rows:
        table.add_row(*row)
    return table
