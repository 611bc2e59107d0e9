"""Making candidates that suit a table: those of `choices`, and variations of them."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from sklearn.base import clone

from pukeko.auto.choices import CHOICES, FOR_SPARSE_ROWS, RIDGE_BY_ROWS
from pukeko.auto.families import BASELINE, BOOSTING, FAMILIES, READABLE
from pukeko.auto.plan import Shape
from pukeko.auto.trial import Candidate
from pukeko.core.learner import Learner
from pukeko.core.model.scheme import to_weka
from pukeko.functions.adaptive_process import AdaptiveGaussianProcess
from pukeko.schemes.parser import from_weka

_OVERRUN = 2.0  # of a fair turn, which a candidate that cannot pause may be expected to take
_READABLE_SHARE, _FEWEST_SAMPLED = 0.2, 1000
_PRACTICE_ROWS, _MOST_DENSE_CELLS = 5000, 10**8
_FACTOR, _N_CHANGES = 3.0, 2
_PRODUCTS_A_SECOND, _SECONDS_A_LIKENESS, _MOST_CENTRES = 3e10, 1.2e-8, 3000


class Portfolio:
    """`seconds` is a fair time for one fold of a candidate."""

    def __init__(self, shape: Shape, seconds: float, is_absolute: bool, seed: int) -> None:
        self._shape, self._seconds = shape, seconds
        self._is_absolute, self._seed = is_absolute, seed
        self._task: Any = "classification" if shape.n_classes else "regression"
        self._known: set[str] = set()

    def baseline(self) -> Candidate:
        return Candidate(BASELINE, from_weka("ZeroR", self._task))

    def candidates(self) -> Iterator[Candidate]:
        shape = self._shape
        if shape.n_filled < shape.n_terms:
            for scheme in FOR_SPARSE_ROWS[self._task]:
                yield self._candidate("linear", from_weka(scheme, self._task))
        elif self._task == "regression" and shape.n_terms > shape.n_rows:
            scheme = RIDGE_BY_ROWS.format(noise=_rounded(shape.n_terms**0.5 / 3))
            yield self._candidate("process", from_weka(scheme, self._task))
        for name, seconds, template in CHOICES[self._task]:
            family, scheme = FAMILIES[name], template.format(**sizes_for(shape, self._seconds))
            turns = seconds * family.growth(shape) / self._seconds
            if not family.keeps_sparse and shape.n_rows * shape.n_terms > _MOST_DENSE_CELLS:
                turns = max(turns, 2 * _OVERRUN)
            share = _READABLE_SHARE / turns
            if name == READABLE and _FEWEST_SAMPLED < share * shape.n_rows < shape.n_rows / 2:
                scheme = _on_a_sample(scheme, share)
            elif turns > _OVERRUN and name != BOOSTING:  # which takes any table
                continue
            yield self._candidate(name, _grown(from_weka(scheme, self._task), name, shape))

    def variations(
        self, parents: Mapping[Candidate, float], n_wanted: int, random: np.random.Generator
    ) -> list[Candidate]:
        """New candidates, each like a parent but for two options. Weightier parents have more."""
        varied = [parent for parent in parents if _variable_options(parent)]
        weights, found = np.array([parents[parent] for parent in varied]), list[Candidate]()
        for _ in range(10 * n_wanted if varied else 0):
            parent = varied[random.choice(len(varied), p=weights / weights.sum())]
            child = _varied(parent, random)
            if to_weka(child) not in self._known and len(found) < n_wanted:
                found.append(self._candidate(parent.family, child))
        return found

    def _candidate(self, family: str, learner: Learner) -> Candidate:
        if learner._reseedable and self._seed != 1:
            learner = learner._with_seed(self._seed)
        if self._is_absolute and family == BOOSTING:
            learner.set_params(loss="absolute")
        self._known.add(to_weka(learner))
        return Candidate(family, learner)


def every_learner(task: Any) -> list[Learner]:
    """Those of the portfolio, without their wrappers."""
    sizes = sizes_for(Shape(1, 1, 1, 0), 1)
    return [_innermost(from_weka(line.format(**sizes), task)) for _, _, line in CHOICES[task]]


def sizes_for(shape: Shape, seconds: float) -> dict[str, Any]:
    """What a template leaves to the table, and to the time for a fold."""
    return {
        "batch": 32 * 2 ** int(np.searchsorted([1000, 4000, 50_000], shape.n_rows)),
        "centres": _affordable_centres(shape.n_rows, seconds),
        "gamma": _rounded(1 / max(shape.n_terms, 1)),
    }


def _affordable_centres(n_rows: int, seconds: float) -> int:
    """For m centres, each row takes m likenesses and m² products."""
    centres = np.arange(100, _MOST_CENTRES + 1, 100)
    a_row = centres * _SECONDS_A_LIKENESS + centres**2 / _PRODUCTS_A_SECOND
    most = int(centres[n_rows * a_row <= seconds].max(initial=100))
    usual = AdaptiveGaussianProcess.n_centres
    return usual if n_rows <= min(most, usual) else most


def _grown(learner: Any, family: str, shape: Shape) -> Learner:
    """The portfolio was chosen on some thousands of rows. More bear larger trees and steps."""
    if family == BOOSTING and shape.n_rows > _PRACTICE_ROWS:
        factor = min((shape.n_rows / _PRACTICE_ROWS) ** 0.5, 8)
        learner.max_leaves = round(learner.max_leaves * factor)
        learner.learning_rate = _rounded(learner.learning_rate * factor**0.45)
        learner.column_share = _rounded(learner.column_share ** (1 / factor**0.5))
    return learner


def _on_a_sample(scheme: str, share: float) -> str:
    name, _, flags = scheme.partition(" ")
    sampler = f"Resample -no-replacement -Z {_rounded(100 * share)}"
    return f'FilteredClassifier -F "{sampler}" -W {name} -- {flags}'


def _variable_options(candidate: Candidate) -> list[str]:
    family, options = FAMILIES[candidate.family], _innermost(candidate.learner).get_params()
    return [name for name in (*family.choices, *family.scaled) if name in options]


def _varied(parent: Candidate, random: np.random.Generator) -> Learner:
    child, choices = clone(parent.learner), FAMILIES[parent.family].choices
    inner = _innermost(child)
    for name in random.permutation(_variable_options(parent))[:_N_CHANGES].tolist():
        if name in choices:
            value = choices[name][random.integers(len(choices[name]))]
        else:
            value = _rounded(inner.get_params()[name] * _FACTOR ** random.integers(-1, 2))
        inner.set_params(**{name: value})
    return child


def _innermost(learner: Learner) -> Learner:
    inner = getattr(learner, "estimator", None)
    return learner if inner is None else _innermost(inner)


def _rounded(value: float) -> float:
    return float(f"{value:.2g}")
