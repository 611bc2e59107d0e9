"""Choose Auto's portfolio: try every candidate on the practice tables, and order them by use.

The candidates are those of `auto/choices.py`, so to try another, add a line there.
A readable model, a network and boosted trees come first, since they suit a table of any size.
Each later one is that which most lowers the blends' test loss, for the root of its time.
"""

import argparse
import math
import pickle
import timeit
import warnings
from pathlib import Path
from statistics import geometric_mean, mean, median
from typing import NamedTuple

import numpy as np
import pandas as pd
from peer import TARGET, is_numeric
from practice import practice_sets
from splits import split

import pukeko
from pukeko.auto.choices import CHOICES
from pukeko.auto.families import BOOSTING, FAMILIES, READABLE
from pukeko.auto.plan import Shape, ground_options
from pukeko.auto.portfolio import sizes_for
from pukeko.auto.preparation import preparation
from pukeko.auto.trial import Allowance, Candidate, Trial
from pukeko.core.growing import Growing
from pukeko.core.learner import Learner
from pukeko.core.runtime.threads import using_threads
from pukeko.core.table import Table
from pukeko.evaluation.methods import encode_test
from pukeko.meta._ensemble.aim import Aim
from pukeko.meta._ensemble.bags import Part, answered
from pukeko.meta._ensemble.blending import as_outputs, as_scores, blended, calibration_for, mixed

SECONDS, SECONDS_A_FOLD, THREADS = 15, 0.6, 2
ALLOWANCE = Allowance(fair=2.0, most=5.0)
FIRST, LEAST_GAIN = (READABLE, "network", BOOSTING), 0.0005

CANDIDATES = {
    task: sorted((f, scheme) for f, _, scheme in lines) for task, lines in CHOICES.items()
}


class Measured(NamedTuple):
    held_out: np.ndarray
    tested: np.ndarray
    """The outputs of each fold's model for the test rows."""
    seconds: float
    fold_seconds: float
    scheme: str


class Practice(NamedTuple):
    name: str
    held_out: Aim
    tested: Aim
    found: dict[str, Measured | None]
    shape: Shape
    rows: Table
    """Those of the first fold."""


def measured(name: str, X: pd.DataFrame, y: pd.Series, folder: Path) -> Practice:
    """What is in the folder is not measured again."""
    task, path = "regression" if is_numeric(y) else "classification", folder / f"{name}.pickle"
    train, test = ((rows.drop(columns=TARGET), rows[TARGET]) for rows in split(X, y))
    auto = pukeko.from_weka("Auto", task)
    table = auto._encode_examples(*train, None)
    new = encode_test(auto, table.schema, table.target, *test, None)
    blend = pukeko.from_weka("EnsembleSelection", task)
    blend.set_params(**ground_options(table, SECONDS, THREADS), filter=preparation(table))
    ground = blend._ground(table)
    aim, shape = Aim(auto._scorer(table), ground.held_out), Shape.of(ground.parts[0].train)
    found = pickle.loads(path.read_bytes()) if path.exists() else {}
    for family, template in CANDIDATES[task]:
        if template not in found:
            trial = Trial(
                Candidate(
                    family,
                    pukeko.from_weka(template.format(**sizes_for(shape, SECONDS_A_FOLD)), task),
                )
            )
            trial.work(ground, aim, ALLOWANCE)
            a_fold = trial.seconds * min(THREADS, len(ground.folds)) / len(ground.folds)
            found[template] = trial.bag and Measured(
                trial.bag.outputs,
                np.array([_outputs(*own, new, aim) for own in zip(ground.parts, trial.bag.models)]),
                trial.seconds,
                a_fold,
                pukeko.to_weka(trial.bag.learner),
            )
            if trial.problem:
                print(f"{name}, {template}: {trial.problem}")
    path.write_bytes(pickle.dumps(found))
    return Practice(name, aim, Aim(aim.scorer, new), found, shape, ground.parts[0].train)


def _outputs(part: Part, model: Learner, new: Table, aim: Aim) -> np.ndarray:
    return answered(model._predict(part.filter._transform(new)), aim._baseline)


class Blender:
    """The test loss of the blend that Auto would make of some of the candidates."""

    def __init__(self, practice: Practice) -> None:
        self._practice, self._scores = practice, {}
        for template, found in practice.found.items():
            if found is not None:
                calibration = calibration_for(found.held_out, practice.held_out.rows)
                held_out, *tested = (
                    as_scores(calibration.apply(own)) for own in (found.held_out, *found.tested)
                )
                self._scores[template] = held_out, np.mean(tested, axis=0)

    def loss(self, templates: list[str]) -> float:
        aim, usable = self._practice.held_out, [own for own in templates if own in self._scores]
        if not usable:
            return math.inf
        held_out, tested = zip(*(self._scores[own] for own in usable))
        counts = aim.counts(held_out, 6, seed=1)
        _, sharpness = blended(held_out, counts, aim.rows)
        return self._practice.tested.loss(as_outputs(mixed(tested, counts), sharpness))


def unit_seconds(family: str, template: str, task: str, practices: list[Practice]) -> float:
    """For one fold of 1,000 rows by 20 columns. Of a learner that can pause, only its start."""
    largest = max(practices, key=lambda own: own.shape.n_rows * own.shape.n_terms)
    learner = pukeko.from_weka(template.format(**sizes_for(largest.shape, SECONDS_A_FOLD)), task)
    if isinstance(learner, Growing):
        with using_threads(1):
            seconds = min(timeit.repeat(lambda: learner._growth(largest.rows), number=1, repeat=3))
        return seconds / FAMILIES[family].growth(largest.shape)
    found = ((own.found[template], FAMILIES[family].growth(own.shape)) for own in practices)
    return median(measured.fold_seconds / growth for measured, growth in found if measured)


def order(task: str, practices: list[Practice]) -> None:
    """Print the lines of `CHOICES`, each with the test loss so far over that of all candidates."""
    blenders, families = [Blender(own) for own in practices], {t: f for f, t in CANDIDATES[task]}
    floors = [blender.loss(list(families)) for blender in blenders]

    def ratio(templates: list[str]) -> float:
        return geometric_mean(
            min(b.loss(templates) / floor, 9) for b, floor in zip(blenders, floors)
        )

    def seconds(template: str) -> float:
        return mean(own.found[template].seconds for own in practices if own.found[template])

    chosen, present = [], 9.0
    for wanted in [*FIRST, *[None] * (len(families) - len(FIRST))]:
        rest = [own for own in families if own not in chosen and wanted in (None, families[own])]
        ratios = {template: ratio([*chosen, template]) for template in rest}
        best = max(
            rest, key=lambda own: max(present - ratios[own], LEAST_GAIN) / seconds(own) ** 0.5
        )
        chosen.append(best)
        present, unit = ratios[best], unit_seconds(families[best], best, task, practices)
        print(f"({families[best]!r}, {unit:.1g}, {best!r}),  # {present:.3f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to keep what has been measured")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    warnings.simplefilter("ignore", pukeko.PukekoWarning)
    practices = [measured(*own, folder) for own in practice_sets()]
    for task in CANDIDATES:
        are_classes = task == "classification"
        order(task, [own for own in practices if own.tested.rows.target.is_nominal == are_classes])
