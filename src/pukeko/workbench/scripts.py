"""The command line and the Python script that repeat a run."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pukeko.workbench.folder import Folder
from pukeko.workbench.records import Contest, Evaluation, Setup


class Source(NamedTuple):
    """A table, as a user's own program gets at it."""

    path: str
    setup: Setup

    @classmethod
    def of(cls, folder: Folder, setup: Setup) -> "Source":
        return cls(folder.shown(setup.source), setup)


class Repeat(NamedTuple):
    command: str
    script: str


def of_evaluation(
    source: Source, scheme: str, task: str, order: Evaluation, test: str | None
) -> Repeat:
    flags: dict[str, Any] = {"model": scheme}
    given = ["model", "data.X", "data.y"]
    lines = [*_reading(source), f"model = {_call('from_weka', repr(scheme), repr(task))}"]
    if order.method == "test":
        flags["test"], function = test, "evaluate_test"
        lines.append(f"test = {_call('read', repr(test), 'like=data', **source.setup.reading)}")
        given += ["test.X", "test.y", "data.weights", "test.weights"]
    elif order.method == "split":
        flags |= {"split": order.percentage, "seed": order.seed}
        function = "evaluate_split"
        given += ["data.weights", f"percentage={order.percentage}", f"seed={order.seed}"]
    else:
        flags, function = flags | {"folds": order.folds, "seed": order.seed}, "cross_validate"
        given += ["data.weights", f"folds={order.folds}", f"seed={order.seed}"]
    questions = {"cost": order.cost, "cheapest": order.cheapest, "importance": order.importance}
    lines += [f"result = {_call(function, *given, *_ties(source), **questions)}", "print(result)"]
    return Repeat(_command("evaluate", source, flags | questions), _script(lines))


def of_comparison(
    sources: Mapping[str, Source], models: Mapping[str, Mapping[str, str]], order: Contest
) -> Repeat:
    """`models` has, for each table, the schemes with its filters, by their names."""
    settings = {
        "folds": order.folds,
        "runs": order.runs,
        "measure": order.measure,
        "alpha": order.alpha,
    }
    commands, lines = list[str](), list[str]()
    for name, source in sources.items():
        commands.append(
            _command("compare", source, {"model": list(models[name].values()), **settings})
        )
        compared = _call(
            "compare", "models", f"{{{name!r}: data}}", **settings, task=source.setup.task
        )
        joined = f"result.joined({compared})" if lines else compared
        lines += [*_reading(source), f"models = {dict(models[name])!r}", f"result = {joined}", ""]
    return Repeat("\n".join(commands), _script([*lines, "print(result)"]))


def of_selection(source: Source, evaluator: str, search: str) -> Repeat:
    settings = {"evaluator": evaluator, "search": search, "folds": 0}
    lines, filters, task = list(_reading(source)), source.setup.filters, source.setup.task
    if filters:
        lines.append(f"data = {_call('preview', 'data', repr(filters), task=task)}")
    given = ["data.X", "data.y", "data.weights", *_ties(source)]
    found = _call("select", *given, **settings, task=task)
    command = _command("select", source, {"filter": filters, **settings})
    return Repeat(command, _script([*lines, f"result = {found}", "print(result)"]))


def of_scoring(model: str, path: str, settings: Mapping[str, Any]) -> Repeat:
    words = ["pukeko", "predict", _as_argument(model), _as_argument(path), *_flags(settings)]
    lines = [
        f"model = {_call('load', repr(model))}",
        f"predictions = {_call('predict_file', 'model', repr(path), **settings)}",
        _call("write_predictions", "predictions", repr("predictions.csv")),
    ]
    return Repeat(shlex.join([*words, "--output", "predictions.csv"]), _script(lines))


def _reading(source: Source) -> Iterator[str]:
    setup = source.setup
    yield f"data = {_call('read', repr(source.path), target=setup.target, **setup.reading)}"
    if setup.edits:
        yield f"data = {_call('edit', 'data', repr(setup.edits), task=setup.task)}"


def _ties(source: Source) -> list[str]:
    keywords = {"group": "groups=data.groups", "time": "time=data.time"}
    return [keyword for option, keyword in keywords.items() if option in source.setup.reading]


def _call(function: str, *arguments: str, **keywords: Any) -> str:
    given = (f"{name}={value!r}" for name, value in keywords.items() if _is_given(value))
    return f"pukeko.{function}({', '.join([*arguments, *given])})"


def _script(lines: Sequence[str]) -> str:
    return "\n".join(["import pukeko", "", *lines, ""])


def _command(name: str, source: Source, flags: Mapping[str, Any]) -> str:
    setup = source.setup
    of_data = {"target": setup.target, "task": setup.task, **setup.reading, "edit": setup.edits}
    return shlex.join(["pukeko", name, _as_argument(source.path), *_flags({**of_data, **flags})])


def _flags(flags: Mapping[str, Any]) -> Iterator[str]:
    for name, value in flags.items():
        flag = f"--{name.replace('_', '-')}"
        if value is True:
            yield flag
        elif _is_given(value):
            for item in value if isinstance(value, list) else [value]:
                yield from (flag, str(item))


def _is_given(value: Any) -> bool:
    return value is not None and value is not False and value != []


def _as_argument(path: str) -> str:
    return f"./{path}" if path.startswith("-") else path
