"""Judging a subset of the columns by cross-validating a learner on it."""

from pukeko.selection._base import SubsetEvaluator
from pukeko.selection._judge import CrossValidating


class WrapperSubsetEval(CrossValidating, SubsetEvaluator):
    """A subset's merit is the cross-validated score of a learner that sees only those columns.

    References
    ----------
    .. [1] R. Kohavi and G. John, "Wrappers for feature subset selection", Artificial Intelligence
       97, 273-324, 1997.

    Examples
    --------
    >>> import pukeko
    >>> from pukeko.selection import AttributeSelection
    >>> iris, judge = pukeko.sample("iris"), WrapperSubsetEval(pukeko.trees.J48())
    >>> AttributeSelection(judge).fit(iris.X, iris.y).get_feature_names_out().tolist()
    ['petal width (cm)']
    """

    _weka_name = "weka.attributeSelection.WrapperSubsetEval"
