"""Learners by data sets, on the folds of Weka's Experimenter."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from itertools import product
from os import PathLike
from pathlib import Path
from time import perf_counter
from typing import Any

import pandas as pd

from pukeko.core.arrays import Floats
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.target import Task
from pukeko.core.errors import FitWarning, OptionError, PukekoError, suggestion
from pukeko.core.options import Number
from pukeko.core.runtime.memory import require_memory
from pukeko.core.table import TIMES, Table
from pukeko.evaluation.classes import require_room_for_results
from pukeko.evaluation.cluster import connected, run_anywhere
from pukeko.evaluation.finding import warn_of
from pukeko.evaluation.folds import experimenter_split, require_folds
from pukeko.evaluation.held_out import FoldJob, fit_and_predict
from pukeko.evaluation.measures import chosen_measure, positive_class, require_order_for
from pukeko.evaluation.methods import FOLDS, Rows, Split, costs_for, result_on, ties_in_words
from pukeko.experiment.comparison import Comparison
from pukeko.experiment.entrants import learner_for, named_data, named_models, settled, warn_of_votes
from pukeko.experiment.fingerprints import data_digest, learner_digests
from pukeko.experiment.inspection.findings import findings_in
from pukeko.experiment.results_file import ResultsFile, Trial, results_file
from pukeko.experiment.scoring import Figures, Scoring, as_columns
from pukeko.io.dataset import Dataset
from pukeko.io.sources import read_examples

_RUNS = Number(default=10, flag=None, help="", whole=True, at_least=1, at_most=10_000)
_ALPHA = Number(default=0.05, flag=None, help="", whole=False, above=0, below=1)
_BYTES_PER_FOLD = 4000  # its job, its figures and its row of scores

Outcome = Figures | str
"""A fold's figures, or why it has none."""


def compare(
    models: Any,
    datasets: Any,
    *,
    folds: int = 10,
    runs: int = 10,
    split: float | None = None,
    groups: str | None = None,
    time: str | None = None,
    measure: str | None = None,
    positive: Any = None,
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
    split : float, optional
        In place of folds, each run trains on this percentage of the rows, and tests on the rest.
    groups, time : str, optional
        The names of columns, as for `cross_validate`; a Dataset may bring its own. Folds in time
        are always the same, so there is then just one run.
    measure : str, optional
        By default "accuracy" or "rmse" or, with costs, "cost".
    positive : label, optional
        The class that "precision", "recall", "f_measure" and "prc_area" are of. By default, the
        rarest of each data set.
    cost : optional
        A cost matrix, as for `cross_validate`.
    baseline : str or int
        A model's name, or its position from 0.
    alpha : float
        The level of the corrected resampled t-test.
    task : {"classification", "regression"}, optional
        By default, what the target, the measure and the learners leave.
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
    method = f"{folds}-fold cross-validation"
    if split is not None:
        folds, method = 1, f"a split ({Split(split).title})"
    named = named_models(models)
    baseline = _baseline_name(baseline, list(named))
    contests = []
    for name, source in named_data(datasets).items():
        data = source if isinstance(source, Dataset) else read_examples(source)
        with _naming(name):
            needs_classes = cost is not None or positive is not None
            ties = groups or data.groups, time or data.time
            rows = Rows(data.X, data.y, data.weights, *ties)
            own_task, table = settled(named, rows, task, measure, needs_classes)
            if split is None:
                require_folds(folds, table)
            else:
                experimenter_split(table, split, JavaRandom(1))  # to refuse it now
            require_room_for_results(len(table) // folds, table.n_classes)
            own_measure = chosen_measure(measure, own_task, cost is not None)
            require_order_for(own_measure, table)
            if own_measure == "log_loss":
                warn_of_votes(named, table.n_classes)
            scoring = Scoring(own_task, own_measure, positive_class(table, positive))
            contests.append(_Contest(name, scoring, table, costs_for(cost, table), split))
    n_fits = len(contests) * len(named) * runs * folds
    what = f"Keeping the scores of {n_fits:,} folds"
    require_memory(_BYTES_PER_FOLD * n_fits, what, "Ask for fewer runs or folds.")
    findings = {c.name: findings_in(c.table, None if split else folds) for c in contests}
    for name, found in findings.items():
        warn_of(found, stacklevel=2, data=name)
    keeping: Any = nullcontext() if results is None else results_file(Path(results))
    with keeping as file, connected(client) as cluster:
        scores = [row for c in contests for row in c.scores(named, folds, runs, file, cluster)]
    scorings = {c.name: c.scoring for c in contests}
    ties_said = {c.name: ties_in_words(c.table) for c in contests}
    comparison = Comparison(
        pd.DataFrame(scores), scorings, baseline, alpha, ties_said, findings, method
    )
    for (name, model), error in comparison._failures().items():
        warnings.warn(f"{model} failed on {name}: {error}", FitWarning, stacklevel=2)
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


@contextmanager
def _naming(data: str) -> Iterator[None]:
    try:
        yield
    except PukekoError as error:
        raise type(error)(f"In {data}: {error}") from None


@dataclass(frozen=True)
class _Contest:
    """One data set, encoded once for all learners."""

    name: str
    scoring: Scoring
    table: Table
    costs: Floats | None
    split: float | None

    def scores(
        self,
        models: Mapping[str, Any],
        folds: int,
        runs: int,
        file: ResultsFile | None,
        client: Any,
    ) -> Iterator[dict[str, Any]]:
        if TIMES in self.table.notes:  # repeats would only make a lead look surer than it is
            runs = 1
        wanted = list(product(range(1, runs + 1), range(1, folds + 1)))
        outcomes: dict[str, dict[tuple[int, int], Outcome]] = {name: {} for name in models}
        digest = data_digest(self.table, self.costs, self.split) if file else ""
        trials, jobs = {}, []
        for name, model in models.items():
            try:
                learner = learner_for(model, self.scoring.task)
            except OptionError as error:
                outcomes[name] = dict.fromkeys(wanted, str(error))
                continue
            if file:
                digests = learner_digests(learner, self.table)
                trials[name] = Trial(self.name, name, digest, digests, folds, self.scoring.positive)
                for key, figures in file.finished(trials[name]).items():
                    if self.scoring.is_among(figures):
                        outcomes[name][key] = figures
            missing = (key for key in wanted if key not in outcomes[name])
            jobs += [
                (name, FoldJob(learner, folds, run, fold - 1, self.split)) for run, fold in missing
            ]

        def keep(item: tuple[str, FoldJob], outcome: Outcome) -> None:
            name, job = item
            if file and not isinstance(outcome, str):
                outcome = file.add(trials[name], job.seed, job.number + 1, outcome)
            outcomes[name][job.seed, job.number + 1] = outcome

        score = partial(_score, scoring=self.scoring, costs=self.costs)
        run_anywhere(score, self.table, jobs, client, self.name, keep)
        for name, (run, fold) in product(models, wanted):
            place = {"data": self.name, "model": name, "run": run, "fold": fold}
            if isinstance(outcome := outcomes[name][run, fold], str):
                yield place | {"error": outcome}
            else:
                yield place | as_columns(outcome, self.scoring.positive)


def _score(
    table: Table, item: tuple[str, FoldJob], scoring: Scoring, costs: Floats | None
) -> Outcome:
    job = item[1]
    try:
        train, test = map(job.learner._readable(table).take, job.fold_of(table))
        start = perf_counter()
        predicted = fit_and_predict(job.learner, *map(job.learner._readable, (train, test)))
        seconds = perf_counter() - start
    except Exception as error:  # one learner's failure must not end the others
        return str(error) if isinstance(error, PukekoError) else f"{type(error).__name__}: {error}"
    figures = scoring.figures_of(result_on(test, predicted, costs=costs))
    return {"n_train": len(train), "n_test": len(test), **figures, "seconds": seconds}
