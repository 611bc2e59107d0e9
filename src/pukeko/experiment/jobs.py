"""A job says what to train and how to test it, and `run` does that, for Python and the commands."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from pukeko.core.arrays import Floats
from pukeko.core.data.ties import has_ties, take_named, with_ties
from pukeko.core.errors import OptionError
from pukeko.core.incremental import Incremental
from pukeko.core.learner import Learner, training_rows
from pukeko.core.model.foreign import Foreign, as_learner
from pukeko.core.model.scheme import scheme_if_any, short_scheme
from pukeko.core.runtime.progress import tracking
from pukeko.core.table import Table
from pukeko.evaluation.classes import require_room_for_results
from pukeko.evaluation.cluster import using_cluster
from pukeko.evaluation.costs import cost_matrix
from pukeko.evaluation.finding import Finding, warn_of
from pukeko.evaluation.methods import (
    CrossValidation,
    Examples,
    Method,
    OnTestSet,
    OwnFolds,
    Resampling,
    Split,
    all_rows,
    encode_test,
    ties_in_words,
)
from pukeko.evaluation.result import Setting
from pukeko.experiment.inspection.findings import findings_in, findings_in_test, unless_kept_apart
from pukeko.experiment.questions import Questions
from pukeko.experiment.scoring import Scoring
from pukeko.experiment.trials import Plan, Trial, carry_out


class Training(Enum):
    """How the model of all training rows comes about. Those of folds are trained at once."""

    AT_ONCE = auto()
    ROW_BY_ROW = auto()
    """From no rows, and then in the data's order, as Weka trains an updateable learner."""
    RESUMED = auto()
    """The job's model is fitted, and goes on learning. It is changed, where others are copied."""


@dataclass(frozen=True)
class Job:
    model: Any
    """A pukeko learner or a scikit-learn one."""
    data: Examples | None
    """The training rows, or None to test a fitted model as it is."""
    methods: Sequence[Method] = (CrossValidation(),)
    cost: Any = None
    """A cost matrix in any of its forms. It adds figures, and changes no prediction."""
    wants_model: bool = False
    """Whether to train on all rows even if no method needs that."""
    training: Training = Training.AT_ONCE
    questions: Questions = Questions()  # noqa: RUF009 (it is frozen)
    seeks_findings: bool = True
    """Whether to warn of what `inspect` would find, and to put that on the results."""
    client: Any = None
    """A Dask cluster, or its scheduler's address, for the model of all training rows."""


class Outcome(NamedTuple):
    model: Any
    """Fitted to all training rows, or None if nothing asked for that."""
    training_seconds: float
    costs: Floats | None
    trials: Iterator[Trial]
    """Each is carried out when it is taken, so the model can be saved or shown before that."""


def run(job: Job) -> Outcome:
    """Check the whole job, then train, and then test by each of its methods.

    >>> import pukeko
    >>> from pukeko.evaluation.methods import OnTrainingSet
    >>> job = Job(pukeko.from_weka("J48"), pukeko.sample("iris"), [OnTrainingSet()])
    >>> [trial.result.correct for trial in run(job).trials]
    [147.0]
    """
    learner = as_learner(job.model)
    if job.training is not Training.AT_ONCE and not isinstance(learner, Incremental):
        raise OptionError(f"{learner._name} cannot learn row by row. Train it on all rows at once.")
    if job.client is not None and not learner._uses_cluster:
        raise OptionError(f"{learner._name} trains on one machine. Leave out --scheduler.")
    train = _training_table(job, learner)
    target = learner._target if train is None else train.target
    costs = None if job.cost is None else cost_matrix(job.cost, target)
    plans = [_plan(job, method, learner, train, costs) for method in job.methods]
    findings = _findings(plans, learner, train) if job.seeks_findings else ()
    warn_of(findings, stacklevel=4)

    start, model = time.perf_counter(), None
    if train is None:
        model = learner
    elif job.wants_model or not all(isinstance(method, Resampling) for method in job.methods):
        with tracking("Training"), using_cluster(job.client):
            model = _trained(learner, train, job.training)
    seconds = time.perf_counter() - start

    trials = (carry_out(plan, learner, model, train, job.questions, findings) for plan in plans)
    return Outcome(model, seconds, costs, trials)


def _training_table(job: Job, learner: Learner) -> Table | None:
    data = job.data
    if data is None:
        if isinstance(learner, Foreign):
            raise OptionError(
                f"A fitted {learner._name} does not know its columns as a pukeko learner does. "
                "Use scikit-learn's metrics, or evaluate_test, which trains a copy."
            )
        learner._require_fitted()
        return None
    if job.training is Training.RESUMED:
        learner._require_fitted()
        return encode_test(learner, learner._schema, learner._target, data.X, data.y, data.weights)
    X, groups, times = take_named(data.X, data.groups, data.time)
    return with_ties(learner._encode_examples(X, data.y, data.weights), groups, times)


def _plan(
    job: Job, method: Method, learner: Learner, train: Table | None, costs: Floats | None
) -> Plan:
    n_rows = 0 if train is None else len(train)
    if isinstance(method, OnTestSet):
        schema = learner._schema if train is None else train.schema
        target = learner._target if train is None else train.target
        test = method.data
        table = encode_test(learner, schema, target, test.X, test.y, test.weights)
        n_rows += len(table)
    elif train is None:
        raise OptionError("Without training rows, a model can only be tested on a test set.")
    else:
        table = train
    folds = method.cut(table) if isinstance(method, Resampling) else [all_rows(table)]
    require_room_for_results(sum(len(fold.test) for fold in folds), table.n_classes)
    name, scheme = short_scheme(job.model), scheme_if_any(job.model)
    setting = Setting(name, scheme, method.title, method.flags, n_rows, method.seed)
    if train is not None and has_ties(train):
        said = ties_in_words(train) if isinstance(method, CrossValidation | Split) else ""
        setting = setting._replace(method=method.title + said, flags=None)
    scorer = job.questions.scorer(learner, train, table, costs)
    setting = setting._replace(
        positive=scorer.positive,
        measure=Scoring(learner._task, scorer.measure, scorer.positive).title,
        caveat=_caveat(learner if train is None else learner._fresh(), table),
        shows_thresholds=job.questions.thresholds or (costs is not None and table.n_classes == 2),
    )
    return Plan(method, table, folds, setting, scorer)


def _caveat(learner: Learner, table: Table) -> str:
    return learner._probability_caveat(table.n_classes) if table.target.is_nominal else ""


def _findings(plans: list[Plan], learner: Learner, train: Table | None) -> tuple[Finding, ...]:
    found: tuple[Finding, ...] = ()
    if train is not None:
        counts = (own.method.n_folds for own in plans if isinstance(own.method, CrossValidation))
        found = findings_in(train, next(counts, None))
        found = tuple(own for own in found if not (own.kind == "id" and learner._drops_ids))
    for plan in plans:
        if isinstance(plan.method, OnTestSet):
            found += findings_in_test(plan.table, train, getattr(learner, "_extents", None))
        elif isinstance(plan.method, OwnFolds):
            found = unless_kept_apart(found, plan.table, plan.folds)
    return found


def _trained(learner: Any, table: Table, training: Training) -> Learner:
    if training is Training.AT_ONCE:
        return learner._fresh()._fit_encoded(table)
    rows = training_rows(table).labelled()
    with learner._threads():
        if training is Training.ROW_BY_ROW:
            learner = learner._fresh()
            learner._check_target(rows)
            learner._begin_as_weka(rows)
            learner._remember(rows)
        learner._update(rows)
        learner._widen_extents(rows)
    return learner
