"""RandomizableFilteredClassifier: a filtered learner that a committee can vary by its seed."""

from typing import Any

from pukeko.core.errors import OptionError
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.model.foreign import as_filter
from pukeko.core.options import base_learner, nested
from pukeko.filters.columns.random_projection import RandomProjection
from pukeko.meta.filtered import Filtered
from pukeko.simple.ibk import IBkClassifier, IBkRegressor


class RandomizableFiltered(Filtered):
    _weka_name = "weka.classifiers.meta.RandomizableFilteredClassifier"
    _weights_unlike_copies = "a row's text seeds the draws"
    _refuses_some_members = True

    filter: Any = nested("-F", "A filter, or any transformer.", "filter", RandomProjection)

    def _check_options(self) -> None:
        step, base = as_filter(self._part("filter")), self._base()
        if not (step._reseedable or base._reseedable):
            raise OptionError(
                f"Neither {step._name} nor {base._name} takes a seed, so {self._name} has nothing "
                "to vary. Use FilteredClassifier."
            )


class RandomizableFilteredClassifier(RandomizableFiltered, Classifier):
    """FilteredClassifier, by default a nearest neighbour among random projections of the rows.

    It is meant as the member of a RandomCommittee.

    Attributes
    ----------
    filter_, estimator_ : estimator

    Examples
    --------
    >>> import pukeko
    >>> iris, committee = pukeko.sample("iris"), pukeko.meta.RandomCommitteeClassifier
    >>> model = committee(RandomizableFilteredClassifier())
    >>> pukeko.cross_validate(model, iris.X, iris.y).accuracy > 0.9
    True
    """

    estimator: Any = base_learner("classifier", IBkClassifier)


class RandomizableFilteredRegressor(RandomizableFiltered, Regressor):
    """Like RandomizableFilteredClassifier, for numbers.

    Examples
    --------
    >>> RandomizableFilteredRegressor().fit([[1], [5]], [2.0, 7.0]).predict([[4]]).tolist()
    [7.0]
    """

    estimator: Any = base_learner("regressor", IBkRegressor)
