"""Carrying out each kind of run with the library, and noting on the run what it found."""

from pukeko.workbench.folder import Folder
from pukeko.workbench.orders import comparing, evaluating, scoring, selecting
from pukeko.workbench.records import Contest, Evaluation, Ranking, Run, Scoring


def carry_out(folder: Folder, run: Run) -> None:
    match run.order:
        case Evaluation():
            repeat = evaluating.evaluate(folder, run, run.order)
        case Contest():
            repeat = comparing.compare(folder, run, run.order)
        case Ranking():
            repeat = selecting.select(folder, run, run.order)
        case Scoring():
            repeat = scoring.score(folder, run, run.order)
    run.command, run.script = repeat
