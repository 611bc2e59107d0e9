"""`feature_importances_`, for the learners that are made of trees."""

from pukeko.core.arrays import Floats
from pukeko.core.distributions import normalise
from pukeko.core.learner import Learner


class WithImportances(Learner):
    """A subclass writes `_impurity_falls`."""

    @property
    def feature_importances_(self) -> Floats:
        """Each given column's share of the fall in entropy or squared error, as in scikit-learn.

        They sum to 1, or are all 0 if no tree has a test. An ensemble has them if its members do.
        """
        self._require_fitted()
        return self._schema.as_given(normalise(self._impurity_falls()))
