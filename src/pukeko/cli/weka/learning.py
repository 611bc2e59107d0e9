"""Turning Weka's general flags into a job, and its outcome into Weka's report."""

import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pukeko.cli.weka.flags import Flags, read_as_weka, tasks_in_weka
from pukeko.cli.weka.listing import Listing
from pukeko.cli.weka.threshold_file import write_threshold_file
from pukeko.core.compat.text import format_number
from pukeko.core.errors import OptionError, PukekoWarning
from pukeko.core.incremental import Incremental
from pukeko.core.learner import Learner
from pukeko.core.model.scheme import join_words
from pukeko.evaluation import layout
from pukeko.evaluation.methods import (
    FOLDS,
    PERCENTAGE,
    CrossValidation,
    Method,
    OnTestSet,
    OnTrainingSet,
    Split,
)
from pukeko.experiment.jobs import Job, Outcome, Training, run
from pukeko.experiment.trials import Trial
from pukeko.io.atomic import require_separate
from pukeko.io.contents import Contents
from pukeko.io.dataset import Dataset
from pukeko.io.sources import training_of
from pukeko.schemes.parser import from_words
from pukeko.schemes.registry import named
from pukeko.store.models import load, save

GENERAL_FLAGS = {
    "-t FILE": "The training data.",
    "-T FILE": "Test on this data, in place of cross-validation.",
    "-c COLUMN": "The class: its number from 1, first or last (the default).",
    "-x FOLDS": "10 by default.",
    "-s SEED": "Of the folds or the split; 1 by default.",
    "-no-cv": "Test on the training data only.",
    "-split-percentage PERCENT": "Train on this share of the rows, and test on the rest.",
    "-preserve-order": "Do not shuffle before that split.",
    "-m FILE": "A cost matrix to evaluate by.",
    "-d FILE": "Save the model.",
    "-l FILE": "Load a model.",
    "-p RANGE": "List the predictions, with these columns; 0 for none.",
    "-distribution": "List every class's probability there.",
    "-classifications FORMAT": "List the predictions as PlainText or CSV.",
    "-threshold-file FILE": "Save the counts and rates of one class at each threshold.",
    "-threshold-label CLASS": "That class; by default the first.",
    "-v": "Leave out the figures for the training data.",
    "-o": "Leave out the model.",
    "-g": "Print only a tree's graph.",
    "-do-not-output-per-class-statistics": "Leave out the table by class.",
    "-force-batch-training": "Give an updateable learner all rows at once.",
    "-i": "Changes nothing.",
    "-k": "Is accepted, but the figures of entropy are left out.",
}
_DECIMALS = re.compile(r"(?<!\S)-num-decimal-places\s+(\d{1,9})")
_REFUSED = {
    **dict.fromkeys(["-r", "-z", "-xml", "-toggle", "-no-predictions"], "Leave it out."),
    **dict.fromkeys(["-continue-iterating", "-clean-up"], "Leave it out."),
    "-output-models-for-training-splits": "Leave it out.",
}
_TITLES = {
    OnTrainingSet: "training data",
    OnTestSet: "test data",
    Split: "test split",
    CrossValidation: "cross-validation",
}


class _File(NamedTuple):
    contents: Contents
    """The columns in the file's order, by which a listing numbers them."""
    data: Dataset


def run_learner(name: str, words: list[str]) -> Iterator[str]:
    flags = Flags.listed(words, GENERAL_FLAGS, _REFUSED)
    _check(flags)
    listing = Listing(flags) if _asks_for_listing(flags) else None
    outputs = [listing and listing.file, flags.get("-threshold-file")]
    require_separate(outputs, map(flags.get, ["-t", "-T", "-m", "-l", "-d"]))
    require_separate([flags.get("-d")], map(flags.get, ["-t", "-T", "-m", "-l"]))

    model, files = _loaded(name, flags) if "-l" in flags else _unfitted(name, flags)
    if "-g" in flags and not hasattr(model, "to_dot"):
        raise OptionError(f"{model._name} is no tree, so it has no graph. Leave out -g.")
    outcome = run(_job(model, files, flags))
    if "-d" in flags:
        save(outcome.model, flags["-d"])
    if "-threshold-file" in flags:
        path, label = Path(flags["-threshold-file"]), flags.get("-threshold-label")
        trials = list(outcome.trials)
        write_threshold_file(trials[-1].result, path, label)
        outcome = outcome._replace(trials=iter(trials))

    if "-g" in flags:
        yield outcome.model.to_dot()
    elif listing:
        (trial,) = outcome.trials
        tested = files["-T" if isinstance(trial.method, OnTestSet) else "-t"]
        yield _listed(trial, tested.contents, listing)
    else:
        yield from _report(outcome, flags)
    yield "\n"


def _asks_for_listing(flags: Flags) -> bool:
    return "-p" in flags or "-classifications" in flags


def _check(flags: Flags) -> None:
    split = "-split-percentage"
    flags.refuse_together(
        ("-T", "-no-cv"), ("-T", split), ("-x", split), ("-l", "-x"), ("-l", split)
    )
    flags.refuse_together(("-p", "-classifications"))
    flags.refuse_together(("-threshold-file", "-p"), ("-threshold-file", "-classifications"))
    if "-threshold-file" in flags and flags.keys() >= {"-no-cv", "-v"}:
        raise OptionError("With -no-cv and -v nothing is tested, so there is no curve. Drop one.")
    if "-threshold-label" in flags:
        flags.require("-threshold-file", "the file for that class's curve")
    if "-k" in flags:
        notice = "The figures of -k, K&B information and class complexity, are left out."
        warnings.warn(notice, PukekoWarning, stacklevel=2)
    if "-preserve-order" in flags:
        flags.require(split, "the split whose order is to be kept")
    if "-l" in flags:
        flags.require("-T", "the data to test the loaded model on")
    else:
        flags.require("-t", "the training data")
    if "-g" in flags and "-t" in flags and _asks_for_listing(flags):
        raise OptionError("-g and a listing exclude each other. Leave one out.")


def _unfitted(name: str, flags: Flags) -> tuple[Learner, dict[str, _File]]:
    """The learner, and the files of -t and -T under those flags."""
    contents = read_as_weka(flags["-t"])
    data = contents.split(flags.target_in(contents))
    model = from_words([name, *flags.rest], tasks_in_weka(data))
    files = {"-t": _File(contents, data)}
    if "-T" in flags:
        files["-T"] = _read_like(flags["-T"], data)
    return model, files


def _loaded(name: str, flags: Flags) -> tuple[Learner, dict[str, _File]]:
    model = load(flags["-l"])
    if type(model) not in named(name) or not isinstance(model, Learner):
        raise OptionError(f"{flags['-l']} holds a {type(model).__name__}, not a {name}. Name that.")
    if flags.rest:
        raise OptionError(f"A loaded model has its options already. Leave out {flags.rest[0]}.")
    if "-t" in flags and not isinstance(model, Incremental):
        raise OptionError(f"{model._name} cannot go on training. Leave out -t or -l.")
    return model, {flag: _read_like(flags[flag], model) for flag in ("-t", "-T") if flag in flags}


def _read_like(path: str, like: Dataset | Learner) -> _File:
    training = training_of(like)
    contents = read_as_weka(path, training)
    return _File(contents, contents.split(list(training.columns)[-1]))


def _job(model: Learner, files: dict[str, _File], flags: Flags) -> Job:
    held_out = _held_out_method(files, flags)
    methods: list[Method] = []
    if _asks_for_listing(flags):
        methods.append(held_out or OnTrainingSet())
    else:
        if "-t" in flags and "-v" not in flags:
            methods.append(OnTrainingSet())
        if held_out is not None:
            methods.append(held_out)

    if "-l" in flags and "-t" in flags:
        training = Training.RESUMED
    elif model._updateable_in_weka and "-force-batch-training" not in flags:
        training = Training.ROW_BY_ROW
    else:
        training = Training.AT_ONCE

    shows_model = not (_asks_for_listing(flags) or "-o" in flags)
    return Job(
        model,
        files["-t"].data if "-t" in files else None,
        methods,
        cost=flags.get("-m"),
        wants_model=shows_model or "-d" in flags or "-g" in flags,
        training=training,
        seeks_findings=False,
    )


def _held_out_method(files: dict[str, _File], flags: Flags) -> Method | None:
    seed = flags.number("-s", 1)
    if "-T" in flags:
        return OnTestSet(files["-T"].data)
    if "-split-percentage" in flags:
        percentage = flags.number("-split-percentage", 0, float)
        PERCENTAGE.require(percentage, "-split-percentage")
        return Split(percentage, None if "-preserve-order" in flags else seed)
    if "-no-cv" in flags:
        return None
    n_folds = flags.number("-x", 10)
    FOLDS.require(n_folds, "-x")
    return CrossValidation(n_folds, seed)


def _listed(trial: Trial, contents: Contents, listing: Listing) -> str:
    blocks = [(fold.test, own.outputs) for fold, own in zip(trial.folds, trial.predicted)]
    preposition = "under" if isinstance(trial.method, CrossValidation) else "on"
    title = f"{preposition} {_TITLES[type(trial.method)]}"
    return listing.text(title, contents, trial.table, blocks)


def _report(outcome: Outcome, flags: Flags) -> Iterator[str]:
    if "-o" not in flags:
        if flags.rest:
            yield f"\nOptions: {join_words(flags.rest)} \n"
        asked = _DECIMALS.search(" ".join(flags.rest))  # of the learner, or else of a member
        text = outcome.model.describe(int(asked[1]) if asked else None)
        yield f"\n=== Classifier model (full training set) ===\n\n{text}\n"
        yield _timing("build model", outcome.training_seconds)
    if outcome.costs is not None:
        yield f"\n{layout.cost_table(outcome.costs)}"
    for trial in outcome.trials:
        yield _heading(trial) + _figures(trial.result, flags)


def _heading(trial: Trial) -> str:
    if isinstance(trial.method, CrossValidation):
        title = "Stratified cross-validation" if trial.table.n_classes else "Cross-validation"
        return f"{_timing('perform cross-validation', trial.seconds)}\n\n=== {title} ===\n\n"
    title = _TITLES[type(trial.method)]
    return f"{_timing(f'test model on {title}', trial.seconds)}\n=== Error on {title} ===\n\n"


def _figures(result: Any, flags: Flags) -> str:
    if result._target.is_nominal and "-do-not-output-per-class-statistics" in flags:
        return result._report(per_class=False)
    return result._report()


def _timing(step: str, seconds: float) -> str:
    return f"\nTime taken to {step}: {format_number(seconds, 2)} seconds\n"
