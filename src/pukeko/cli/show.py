"""`pukeko show`."""

from typing import Annotated

import typer

import pukeko
from pukeko.cli import arguments
from pukeko.cli.console import data_output, say, working


def show(
    model: arguments.ModelFile,
    dot: Annotated[bool, typer.Option("--dot", help="Print a tree for Graphviz instead.")] = False,
    decimals: Annotated[
        int | None, typer.Option(help="Of the coefficients, and of the numbers in leaves.")
    ] = None,
    trust: arguments.Trust = None,
) -> None:
    """Describe a saved model: its scheme, the columns that it needs, and what it has learned."""
    from pukeko.plots.tree_layout import model_inside
    from pukeko.store.summary import summary_of

    with working():
        learner = pukeko.load(model, trusted=trust or ())
        if not dot:
            say(summary_of(learner, decimals))
        elif hasattr(learner := model_inside(learner), "to_dot"):
            with data_output() as file:
                file.write(learner.to_dot())
        else:
            raise pukeko.OptionError(f"{type(learner).__name__} is no tree. Drop --dot.")
