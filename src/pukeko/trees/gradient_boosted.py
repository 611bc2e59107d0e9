"""GradientBoostedTrees: LightGBM grows the trees, and pukeko keeps them."""

from collections.abc import Generator
from typing import Any

import numpy as np
from scipy import sparse

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.scaling import Scaling, target_scaling
from pukeko.core.distributions import softmax_among
from pukeko.core.errors import OptionError
from pukeko.core.growing import Grow, Growing
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.model.importance import WithImportances
from pukeko.core.options import choice, integer, jobs, real, seed, switch
from pukeko.core.runtime.progress import tracking
from pukeko.core.runtime.threads import SMALL_JOB, checkpoint, thread_count
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.trees._boosted.grove import Grove, joined, no_trees, sums
from pukeko.trees._boosted.reading import grove_of

_FIXED_SETTINGS = {
    "verbosity": -1,
    "deterministic": True,
    "force_col_wise": True,  # or the number of threads would change the sums
    "bagging_freq": 1,
    "min_data_in_bin": 1,
    "metric": "none",
}


class GradientBoostedTrees(Growing, WithImportances):
    _weka_name = "pukeko.trees.GradientBoostedTrees"
    _weights_unlike_copies = "leaves count their rows"
    _example_flags = "-I 30 -M 3"
    _rounds_option = "n_estimators"
    _reseedable = _grows_by_rounds = True

    n_estimators: int = integer("-I", "Rounds.", default=100, at_least=1, at_most=1_000_000)
    learning_rate: float = real("-L", "Shrinks each tree.", default=0.1, above=0, at_most=1)
    max_leaves: int = integer("-leaves", "Of a tree.", default=31, at_least=2, at_most=2**17)
    min_leaf: int = integer("-M", "Least rows in a leaf.", default=20, at_least=1, at_most=2**30)
    ridge: float = real("-R", "Penalty on the leaves' squared values.", default=0.0, at_least=0)
    row_share: float = real("-rows", "Drawn for each round.", default=1.0, above=0, at_most=1)
    column_share: float = real("-columns", "Drawn for each test.", default=1.0, above=0, at_most=1)
    random_cuts: bool = switch("-random-cuts", "Try one random cut in each column, and not all.")
    random_state: int = seed()
    n_jobs: int | None = jobs()

    _grove: Grove = stored()

    def _problem(self, table: Table) -> tuple[Floats, dict[str, Any] | None]:
        """LightGBM's targets and objective. There is none if all targets are the same."""
        raise NotImplementedError

    def _n_sums(self) -> int:
        """The trees of a round."""
        raise NotImplementedError

    def _answers(self, totals: Floats) -> Floats:
        raise NotImplementedError

    def _start(self, table: Table) -> Grow:
        targets, objective = self._problem(table)
        self._grove, n_done = no_trees(), 0
        if objective is None or not table.n_columns:
            return lambda n_rounds: None
        booster = self._booster(table, targets, objective)

        def grow(n_rounds: int) -> None:
            nonlocal n_done
            _settle_thread(booster.params)
            n_kept = booster.current_iteration()  # a round that finds no test leaves no tree
            with tracking("Rounds", n_rounds - n_done) as advance:
                for _ in range(n_done, n_rounds):
                    checkpoint()
                    booster.update()
                    advance()
            new = grove_of(booster.model_to_string(start_iteration=n_kept))
            self._grove, n_done = joined(self._grove, new), n_rounds

        return grow

    def _booster(self, table: Table, targets: Floats, objective: dict[str, Any]) -> Any:
        lightgbm, n_cells = _library(), len(table) * table.n_columns
        settings = {
            "learning_rate": self.learning_rate,
            "num_leaves": self.max_leaves,
            "min_data_in_leaf": self.min_leaf,
            "min_data_per_group": self.min_leaf,
            "lambda_l2": self.ridge,
            "bagging_fraction": self.row_share if self.row_share * len(table) >= 2 else 1.0,
            "feature_fraction_bynode": self.column_share,
            "extra_trees": self.random_cuts,
            "seed": self.random_state % 2**31,
            "num_threads": thread_count() if n_cells >= SMALL_JOB else 1,
        } | _FIXED_SETTINGS
        rows = lightgbm.Dataset(
            sparse.csr_matrix(table.matrix) if table.is_sparse else table.matrix,
            targets,
            weight=None if table.has_even_weights() else table.weights / table.weights.mean(),
            categorical_feature=np.flatnonzero(table.schema.is_nominal).tolist(),
            params=settings,
        )
        return lightgbm.Booster(settings | objective, rows)

    def _predict(self, table: Table) -> Floats:
        return self._answers(sums(self._grove, table, self._n_sums()))

    def _stages(self, train: Table, test: Table) -> Generator[Floats, None, None]:
        self._train(train)
        grove, n_sums = self._grove, self._n_sums()
        totals = np.zeros((len(test), n_sums))
        yield self._answers(totals)
        for roots in grove.roots.reshape(-1, n_sums):
            totals = totals + sums(grove._replace(roots=roots), test, n_sums)
            yield self._answers(totals)

    def _impurity_falls(self) -> Floats:
        falls = np.bincount(self._grove.column, self._grove.gain, len(self._schema))
        return falls.astype(np.float64)

    def _describe(self) -> str:
        shares, names = self.feature_importances_, self._schema.given_names
        used = (j for j in np.argsort(-shares, kind="stable") if shares[j] > 0)
        size = f"{len(self._grove.roots):,} trees with {len(self._grove.values):,} leaves in all"
        lines = (f"{shares[j]:8.1%}  {names[j]}" for j in used)
        return "\n".join([f"Gradient-boosted trees: {size}", "", "Share of the gain:", *lines])

    def _is_sound(self) -> bool:
        return super()._is_sound() and bool((self._grove.column < len(self._schema)).all())


class GradientBoostedTreesClassifier(GradientBoostedTrees, Classifier):
    """A sum of small trees, each fitted to the gradient of the log loss of those before it.

    LightGBM grows them, leaf by leaf, on binned columns. They are then kept as pukeko's own arrays,
    so a saved model needs neither trust nor LightGBM. A missing number takes the branch that suited
    such rows in training or, if there were none, the larger one.

    Attributes
    ----------
    feature_importances_ : ndarray of shape (n_columns,)
        Each column's share of the gain.

    References
    ----------
    .. [1] J. Friedman, "Greedy function approximation: a gradient boosting machine", Annals of
       Statistics 29, 1189-1232, 2001.
    .. [2] G. Ke and others, "LightGBM: a highly efficient gradient boosting decision tree",
       Advances in Neural Information Processing Systems 30, 2017.

    Examples
    --------
    >>> import pukeko
    >>> wine = pukeko.sample("wine")
    >>> GradientBoostedTreesClassifier(n_estimators=30).fit(wine.X, wine.y).score(wine.X, wine.y)
    1.0
    """

    _present: Ints = stored("any")
    """The classes that have rows."""

    def _problem(self, table: Table) -> tuple[Floats, dict[str, Any] | None]:
        self._present, targets = np.unique(table.classes, return_inverse=True)
        objective: dict[str, Any] = {"objective": "multiclass", "num_class": len(self._present)}
        if len(self._present) == 2:
            objective = {"objective": "binary"}
        # Without a limit, a leaf of a few surely misjudged rows takes a huge step.
        objective["max_delta_step"] = 10
        return targets.astype(np.float64), objective if len(self._present) > 1 else None

    def _n_sums(self) -> int:
        return len(self._present) if len(self._present) > 2 else 1

    def _answers(self, totals: Floats) -> Floats:
        if len(self._present) == 2:  # the sum is the log-odds of the second
            totals = np.column_stack([np.zeros(len(totals)), totals])
        return softmax_among(totals, self._present, len(self._target.labels))

    def _is_sound(self) -> bool:
        return super()._is_sound() and self._target.has_labels_at(self._present)


class GradientBoostedTreesRegressor(GradientBoostedTrees, Regressor):
    """Like GradientBoostedTreesClassifier, for the squared or the absolute error.

    Examples
    --------
    >>> X, y = [[x] for x in range(60)], [0.0] * 30 + [8.0] * 30
    >>> GradientBoostedTreesRegressor().fit(X, y).predict([[3], [55]]).round(2).tolist()
    [0.0, 8.0]
    """

    loss: str = choice(
        "-loss", "What to minimise.", default="squared", words=["squared", "absolute"]
    )

    _scaling: Scaling = stored("1")
    """Of the target, which LightGBM keeps in single precision."""

    def _problem(self, table: Table) -> tuple[Floats, dict[str, Any] | None]:
        self._scaling = target_scaling(table)
        targets = self._scaling.apply(table.y)
        objective = {"objective": "l2" if self.loss == "squared" else "l1"}
        return targets, objective if np.ptp(table.y) > 0 else None

    def _n_sums(self) -> int:
        return 1

    def _answers(self, totals: Floats) -> Floats:
        return self._scaling.undo(totals[:, 0])


def _settle_thread(settings: dict[str, Any]) -> None:
    """LightGBM's silence holds only in the threads that have been told of it, as by a Dataset."""
    told = {name: settings[name] for name in ("verbosity", "num_threads")}
    _library().Dataset(np.zeros((1, 1)), params=told).construct()


def _library() -> Any:
    try:
        import lightgbm
    except OSError as error:
        raise OptionError(
            f"LightGBM cannot be loaded ({error}). It needs OpenMP: on macOS run "
            "`brew install libomp`, and on Debian `apt install libgomp1`."
        ) from None
    return lightgbm
