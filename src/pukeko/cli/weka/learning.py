"""Training and testing a learner by Weka's general flags, with Weka's report."""

import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from pukeko.cli.weka.flags import Flags
from pukeko.cli.weka.listing import Listing
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.text import format_number
from pukeko.core.errors import OptionError
from pukeko.core.incremental import Incremental
from pukeko.core.learner import Learner, training_rows
from pukeko.core.model.scheme import join_words
from pukeko.core.table import Table
from pukeko.evaluation import layout, methods
from pukeko.evaluation.folds import Fold, cross_validation_folds
from pukeko.evaluation.held_out import Predicted, baseline_of, predict_blind, predict_folds
from pukeko.io.atomic import require_separate
from pukeko.io.contents import Contents
from pukeko.io.options import Reading
from pukeko.io.sources import read_whole
from pukeko.schemes.parser import from_words
from pukeko.schemes.registry import named
from pukeko.store.models import load, save

_WITH_VALUE = "-t -T -c -x -s -split-percentage -m -d -l -p -classifications"
_SWITCHES = (
    "-no-cv -preserve-order -v -o -g -distribution -force-batch-training "
    "-do-not-output-per-class-statistics"
)
_REFUSED = {
    "-i": "The table by class is printed anyway, so leave it out.",
    **dict.fromkeys(
        ["-threshold-file", "-threshold-label"], "`evaluate --report` draws the curves."
    ),
    **dict.fromkeys(["-k", "-r", "-z", "-xml", "-toggle", "-no-predictions"], "Leave it out."),
    **dict.fromkeys(["-continue-iterating", "-clean-up"], "Leave it out."),
    "-output-models-for-training-splits": "Leave it out.",
}
_UPDATEABLE = ("Winnow", "RacedIncrementalLogitBoost", "IBk")


class Part(NamedTuple):
    """A file, as it was read and as it was encoded."""

    contents: Contents
    table: Table


class Test(NamedTuple):
    name: str
    part: Part
    run: Callable[[], tuple[list[Fold], list[Predicted]]]


def run_learner(name: str, words: list[str]) -> Iterator[str]:
    flags = Flags(words, _WITH_VALUE.split(), _SWITCHES.split(), _REFUSED)
    _check(flags)
    listing = Listing(flags) if flags.keys() & {"-p", "-classifications"} else None
    require_separate([listing and listing.file], map(flags.get, ["-t", "-T", "-m", "-l", "-d"]))
    require_separate([flags.get("-d")], map(flags.get, ["-t", "-T", "-m", "-l"]))
    model, train = _loaded(name, flags) if "-l" in flags else _unfitted(name, flags)
    tests = _tests(model, train, flags)
    costs = methods.costs_for(flags.get("-m"), tests[-1].part.table)

    start, shows_model = time.perf_counter(), not (listing or "-o" in flags)
    if listing:
        tests = tests[-1:]
    elif train and "-v" in flags:
        tests = tests[1:]
    uses_model = any(test.name.endswith("data") for test in tests)
    if train and (shows_model or uses_model or flags.keys() & {"-d", "-g"}):
        _fit(model, train.table, flags)
    seconds = _since(start)
    if "-d" in flags:
        save(model, flags["-d"])

    if "-g" in flags:
        yield model.to_dot()
    elif listing:
        (test,) = tests
        blocks = [(fold.test, predicted.outputs) for fold, predicted in zip(*test.run())]
        preposition = "under" if test.name == "cross-validation" else "on"
        yield listing.text(f"{preposition} {test.name}", *test.part, blocks)
    else:
        if shows_model:
            yield f"\nOptions: {join_words(flags.rest)} \n" * bool(flags.rest)
            yield f"\n=== Classifier model (full training set) ===\n\n{model.describe()}\n"
            yield f"\nTime taken to build model: {seconds} seconds\n"
        if costs is not None:
            yield f"\n{layout.cost_table(costs)}"
        yield from (_report(test, costs, flags) for test in tests)
    yield "\n"


def _check(flags: Flags) -> None:
    split = "-split-percentage"
    flags.refuse_together(
        ("-T", "-no-cv"), ("-T", split), ("-x", split), ("-l", "-x"), ("-l", split)
    )
    flags.refuse_together(("-p", "-classifications"))
    if "-preserve-order" in flags:
        flags.require(split, "the split whose order is to be kept")
    if "-l" in flags:
        flags.require("-T", "the data to test the loaded model on")
    else:
        flags.require("-t", "the training data")
    if "-g" in flags and "-t" in flags and flags.keys() & {"-p", "-classifications"}:
        raise OptionError("-g and a listing exclude each other. Leave one out.")


def _unfitted(name: str, flags: Flags) -> tuple[Any, Part]:
    contents = read_whole(flags["-t"], Reading())
    data = contents.split(flags.target_in(contents))
    tasks = ["classification", "regression"]  # in Weka, numbers are never classes
    model = from_words([name, *flags.rest], tasks[:: -1 if data.y.dtype.kind in "iuf" else 1])
    _require_drawable(model, flags)
    return model, Part(contents, model._encode_examples(data.X, data.y, data.weights))


def _loaded(name: str, flags: Flags) -> tuple[Any, Part | None]:
    model = load(flags["-l"])
    if type(model) not in named(name) or not isinstance(model, Learner):
        raise OptionError(f"{flags['-l']} holds a {type(model).__name__}, not a {name}. Name that.")
    if flags.rest:
        raise OptionError(f"A loaded model has its options already. Leave out {flags.rest[0]}.")
    if "-t" in flags and not isinstance(model, Incremental):
        raise OptionError(f"{model._name} cannot go on training. Leave out -t or -l.")
    _require_drawable(model, flags)
    return model, _read_like(
        flags["-t"], model, model._schema, model._target
    ) if "-t" in flags else None


def _require_drawable(model: Learner, flags: Flags) -> None:
    if "-g" in flags and not hasattr(model, "to_dot"):
        raise OptionError(f"{model._name} is no tree or rule, so it has no graph. Leave out -g.")


def _read_like(path: str, model: Learner, schema: Any, target: Any) -> Part:
    contents = read_whole(path, Reading(), {c.name: c for c in (*schema.columns, target)})
    data = contents.split(target.name)
    return Part(contents, methods.encode_test(model, schema, target, data.X, data.y, data.weights))


def _fit(model: Any, table: Table, flags: Flags) -> None:
    """As in Weka, an updateable learner starts from no rows, and gets them in the file's order."""
    rows = training_rows(table).labelled()
    is_updateable = model._weka_name.endswith(_UPDATEABLE) and "-force-batch-training" not in flags
    if "-l" not in flags and not is_updateable:
        model._fit_encoded(table)
        return
    if "-l" not in flags:
        model._check_target(rows)
        model._begin(rows.take(np.arange(0)) if rows.schema.is_nominal.all() else rows)
        model._remember(rows)
    model._update(rows)


def _tests(model: Any, train: Part | None, flags: Flags) -> list[Test]:
    def of_model(name: str, part: Part) -> Test:
        def run() -> tuple[list[Fold], list[Predicted]]:
            rows, baseline = np.arange(len(part.table)), train and baseline_of(train.table)
            return [Fold(rows[:0], rows)], [Predicted(predict_blind(model, part.table), baseline)]

        return Test(name, part, run)

    if train is None:
        return [of_model("test data", _read_like(flags["-T"], model, model._schema, model._target))]
    table, seed, tests = train.table, flags.number("-s", 1), [of_model("training data", train)]
    if "-T" in flags:
        other = _read_like(flags["-T"], model, table.schema, table.target)
        return [*tests, of_model("test data", other)]
    if "-split-percentage" in flags:
        share = flags.number("-split-percentage", 0, float)
        methods.PERCENTAGE.require(share, "-split-percentage")
        split = methods.percentage_split(
            len(table), share, None if "-preserve-order" in flags else seed
        )
        name, folds = "test split", [split]
    elif "-no-cv" not in flags:
        methods.FOLDS.require(count := flags.number("-x", 10), "-x")
        name, folds = "cross-validation", cross_validation_folds(table, count, JavaRandom(seed))
    else:
        return tests
    return [*tests, Test(name, train, lambda: (folds, predict_folds(model, table, folds, "Folds")))]


def _report(test: Test, costs: Any, flags: Flags) -> str:
    start, table = time.perf_counter(), test.part.table
    result = methods.pooled(table, *test.run(), costs=costs)
    timing, title = f"test model on {test.name}", f"=== Error on {test.name} ==="
    if test.name == "cross-validation":
        timing = "perform cross-validation"
        title = f"\n=== {'Stratified cross' if table.n_classes else 'Cross'}-validation ==="
    is_brief = table.n_classes and "-do-not-output-per-class-statistics" in flags
    figures = result._report(per_class=False) if is_brief else result._report()
    return f"\nTime taken to {timing}: {_since(start)} seconds\n\n{title}\n\n{figures}"


def _since(start: float) -> str:
    return format_number(time.perf_counter() - start, 2)
