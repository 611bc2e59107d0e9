"""Learners by data sets, on the folds of Weka's Experimenter."""

import time
import warnings
from collections.abc import Iterator, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from itertools import product
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from pukeko.core.arrays import Floats
from pukeko.core.data.target import Task, encode_examples
from pukeko.core.errors import FitWarning, OptionError, PukekoError, suggestion
from pukeko.core.options import Number
from pukeko.core.table import Table
from pukeko.evaluation.cluster import connected, run_anywhere
from pukeko.evaluation.held_out import FoldJob, fit_and_predict
from pukeko.evaluation.methods import FOLDS, costs_for, result_on
from pukeko.experiment.comparison import Comparison
from pukeko.experiment.entrants import common_task, learner_for, named_data, named_models
from pukeko.experiment.fingerprints import data_digest, learner_digests
from pukeko.experiment.measures import figures_of, measure_for
from pukeko.experiment.results_file import ResultsFile, Trial, results_file
from pukeko.io.dataset import Dataset
from pukeko.io.sources import read

_RUNS = Number(default=10, flag=None, help="", whole=True, at_least=1, at_most=10_000)
_ALPHA = Number(default=0.05, flag=None, help="", whole=False, above=0, below=1)

Outcome = dict[str, Any]
"""A fold's figures, or under "error" why it has none."""


def compare(
    models: Any,
    datasets: Any,
    *,
    folds: int = 10,
    runs: int = 10,
    measure: str | None = None,
    cost: Any = None,
    baseline: str | int = 0,
    alpha: float = 0.05,
    task: Task | None = None,
    results: str | PathLike[str] | None = None,
    client: Any = None,
) -> Comparison:
    """Cross-validate learners on shared folds, again and again, and test them against a baseline.

    Parameters
    ----------
    models : list, or mapping from names
        Scheme strings or estimators.
    datasets : list, or mapping from names
        Paths or Datasets.
    folds, runs : int
        Run r, from 1, cuts its folds with seed r.
    measure : str, optional
        By default "accuracy" or "rmse" or, with costs, "cost".
    cost : optional
        A cost matrix, as for `cross_validate`.
    baseline : str or int
        A model's name, or its position from 0.
    alpha : float
        The level of the corrected resampled t-test.
    task : {"classification", "regression"}, optional
        By default, what each target suggests.
    results : str or path, optional
        A file that keeps each fold as it finishes. What it already has is not computed again.
    client : distributed.Client or str, optional
        A Dask cluster to run the folds on, or its scheduler's address.

    Examples
    --------
    >>> compare(["ZeroR", "J48"], ["sample:iris"], runs=2).tally.loc["J48"].to_dict()
    {'wins': 1, 'ties': 0, 'losses': 0}
    """
    FOLDS.require(folds, "The number of folds")
    _RUNS.require(runs, "The number of runs")
    _ALPHA.require(alpha, "The level alpha")
    named = named_models(models)
    baseline = _baseline_name(baseline, list(named))
    contests = [
        _Contest.of(name, data if isinstance(data, Dataset) else read(data), named, task, cost)
        for name, data in named_data(datasets).items()
    ]
    measures = {c.name: measure_for(measure, c.task, cost is not None) for c in contests}
    keeping: Any = nullcontext() if results is None else results_file(Path(results))
    with keeping as file, connected(client) as cluster:
        rows = [row for c in contests for row in c.scores(named, folds, runs, file, cluster)]
    comparison = Comparison(pd.DataFrame(rows), measures, baseline, alpha)
    for (data, model), error in comparison._failures().items():
        warnings.warn(f"{model} failed on {data}: {error}", FitWarning, stacklevel=2)
    return comparison


def _baseline_name(baseline: str | int, names: list[str]) -> str:
    if isinstance(baseline, int) and 0 <= baseline < len(names):
        return names[baseline]
    if baseline in names:
        return str(baseline)
    with suppress(OptionError):  # the same scheme, spelled another way
        if (name := next(iter(named_models(str(baseline))))) in names:
            return name
    advice = suggestion(str(baseline), names)
    raise OptionError(f"The baseline {baseline!r} is none of the learners. {advice}")


@dataclass(frozen=True)
class _Contest:
    """One data set, encoded once for all learners."""

    name: str
    task: Task
    table: Table
    costs: Floats | None

    @classmethod
    def of(
        cls, name: str, data: Dataset, models: Mapping[str, Any], task: Task | None, cost: Any
    ) -> "_Contest":
        task = task or common_task(models, data.y)
        try:
            table = encode_examples(data.X, data.y, data.weights, task, "Each learner")
            return cls(name, task, table, costs_for(cost, table))
        except PukekoError as error:
            raise type(error)(f"In {name}: {error}") from None

    def scores(
        self,
        models: Mapping[str, Any],
        folds: int,
        runs: int,
        file: ResultsFile | None,
        client: Any,
    ) -> Iterator[dict[str, Any]]:
        wanted = list(product(range(1, runs + 1), range(1, folds + 1)))
        outcomes: dict[str, dict[tuple[int, int], Outcome]] = {name: {} for name in models}
        digest = data_digest(self.table, self.costs) if file else ""
        trials, jobs = {}, []
        for name, model in models.items():
            try:
                learner = learner_for(model, self.task)
            except OptionError as error:
                outcomes[name] = {key: {"error": str(error)} for key in wanted}
                continue
            if file:
                own, *former = learner_digests(learner, self.table)
                trials[name] = Trial(self.name, name, digest, own, folds)
                outcomes[name] = file.finished(trials[name], former)
            missing = (key for key in wanted if key not in outcomes[name])
            jobs += [(name, FoldJob(learner, folds, run, fold - 1)) for run, fold in missing]

        def keep(item: tuple[str, FoldJob], outcome: Outcome) -> None:
            name, job = item
            outcomes[name][job.seed, job.number + 1] = outcome
            if file and "error" not in outcome:
                file.add(trials[name], job.seed, job.number + 1, outcome)

        run_anywhere(partial(_score, costs=self.costs), self.table, jobs, client, self.name, keep)
        for name, (run, fold) in product(models, wanted):
            place = {"data": self.name, "model": name, "run": run, "fold": fold}
            yield place | outcomes[name][run, fold]


def _score(table: Table, item: tuple[str, FoldJob], costs: Floats | None) -> Outcome:
    job = item[1]
    try:
        train, test = map(table.take, job.fold_of(table))
        start = time.perf_counter()
        predicted = fit_and_predict(job.learner, train, test)
        seconds = time.perf_counter() - start
    except Exception as error:  # one learner's failure must not end the others
        ours = isinstance(error, PukekoError)
        return {"error": str(error) if ours else f"{type(error).__name__}: {error}"}
    figures = figures_of(result_on(test, predicted, costs=costs))
    return {"n_train": len(train), "n_test": len(test), **figures, "seconds": seconds}
