"""CVParameterSelection: the settings that do best in inner cross-validation."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from pukeko.core.arrays import Floats
from pukeko.core.compat.text import format_number, grid
from pukeko.core.errors import OptionError, PukekoError
from pukeko.core.learner import Classifier, Learner, Regressor
from pukeko.core.model.foreign import as_learner
from pukeko.core.model.scheme import short_scheme
from pukeko.core.options import base_learner, declare, seed
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.evaluation.inner import folds, inner_folds
from pukeko.meta._ensemble import grids
from pukeko.meta._ensemble.judging import ClassMeasures, Judging
from pukeko.simple.zero_r import ZeroRClassifier, ZeroRRegressor

_RANGES_HELP = (
    "Each is 'NAME LOW HIGH STEPS', and then R to round, or L for even steps in the logarithm. "
    "NAME is a flag of the base learner, or a parameter such as kernel__gamma. HIGH may be A or I: "
    "the count of attributes or of rows."
)


class CVParameterSelection(Judging):
    _weka_name = "weka.classifiers.meta.CVParameterSelection"
    _weights_unlike_copies = "rows are put in folds"
    _reseedable = _passes_weights_on = True
    _takes_weights = False

    ranges: Any = declare(grids.Ranges(default=None, flag="-P", help=_RANGES_HELP))
    param_grid: Any = declare(grids.Grid(default=None, flag=None, help="Values to try as well."))
    cv: Any = folds(10)
    random_state: int = seed()

    _settings: list[dict[str, Any]] = stored("settings")
    _figures: Floats = stored("settings", key="_errors")

    @property
    def best_params_(self) -> dict[str, Any]:
        self._require_fitted()
        return self._settings[self._best(self._figures)]

    @property
    def cv_results_(self) -> pd.DataFrame:
        self._require_fitted()
        return pd.DataFrame(self._settings).assign(**{self._measure: self._figures})

    def _check_options(self) -> None:
        super()._check_options()
        spans = list(map(grids.Range.parse, self.ranges if self.ranges is not None else []))
        if not any(isinstance(span.high, str) for span in spans):
            settings = self._settings_for({})
            for setting in (settings[0], settings[-1]):
                self._candidate(setting)

    def _settings_for(self, sizes: dict[str, float]) -> list[dict[str, Any]]:
        spans = map(grids.Range.parse, self.ranges if self.ranges is not None else [])
        axes = dict(grids.range_axis(span, self._part("estimator"), sizes) for span in spans)
        found = [
            s for g in grids.grids_in(self.param_grid) for s in grids.combinations({**axes, **g})
        ]
        grids.require_few(len(found))
        return found

    def _candidate(self, setting: dict[str, Any]) -> Learner:
        try:
            model = clone(self._part("estimator")).set_params(**clone(setting, safe=False))
        except PukekoError:
            raise
        except (ValueError, AttributeError) as error:
            raise OptionError(f"{self._name} cannot set {setting}: {error}") from None
        learner = as_learner(model)
        learner._validate()
        return learner

    def _fit(self, table: Table) -> None:
        self._settings = [{}]
        self._figures = np.array([np.nan])
        if self.ranges is not None or self.param_grid is not None:
            parts = inner_folds(self.cv, table, self.random_state, same_shuffle=True)
            self._settings = self._settings_for(
                {"A": table.n_columns + 1, "I": len(parts[0].train)}
            )
            candidates = list(map(self._candidate, self._settings))
            self._figures = self._held_out_figures(candidates, table, parts)
        self._train_model(self._candidate(self._settings[self._best(self._figures)]), table)

    def _search(self) -> str:
        names = list(dict.fromkeys(name for setting in self._settings for name in setting))
        rows = [
            [*(str(setting.get(name, "")) for name in names), format_number(error, 4)]
            for setting, error in zip(self._settings, self._figures)
        ]
        title = f"Cross-validated parameter selection chose {short_scheme(self._members[0])}"
        if names:
            title += f"\n\n{grid([[*names, self._measure], *rows])}"
        return title


class CVParameterSelectionClassifier(ClassMeasures, CVParameterSelection, Classifier):
    """Try every combination of some settings by inner cross-validation, and keep the best.

    Cross-validating this learner gives an honest estimate, since no test row takes part in tuning.

    Attributes
    ----------
    estimator_ : estimator
        The winner, fitted to all rows.
    best_params_ : dict
    cv_results_ : pandas.DataFrame
        Every candidate, with its figure by the `measure`.

    References
    ----------
    .. [1] R. Kohavi, "Wrappers for performance enhancement and oblivious decision graphs", PhD
       thesis, Stanford University, 1995.

    Examples
    --------
    >>> import pukeko
    >>> X, y = [[x] for x in range(-10, 11)], [abs(x) < 5 for x in range(-10, 11)]
    >>> grid = {"kernel__exponent": [1, 2], "kernel__lower_order": [True], "C": [1000]}
    >>> tuner = CVParameterSelectionClassifier(pukeko.functions.SMO(), param_grid=grid, cv=3)
    >>> tuner.fit(X, y).best_params_["kernel__exponent"]
    2
    """

    _example_flags = '-X 3 -P "M 1 5 2" -W J48'

    estimator: Any = base_learner("classifier", ZeroRClassifier)


class CVParameterSelectionRegressor(CVParameterSelection, Regressor):
    """Like CVParameterSelectionClassifier, by the root mean squared error.

    Examples
    --------
    >>> from pukeko.simple import IBkRegressor
    >>> tuner = CVParameterSelectionRegressor(IBkRegressor(), ranges=["K 2 20 3"])
    >>> tuner.fit([[x] for x in range(40)], [2.0 * x for x in range(40)]).best_params_
    {'n_neighbors': 2}
    """

    _example_flags = '-X 3 -P "R 0.1 100 2" -W LinearRegression'

    estimator: Any = base_learner("regressor", ZeroRRegressor)
