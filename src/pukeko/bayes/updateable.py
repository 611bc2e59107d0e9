"""NaiveBayesUpdateable: NaiveBayes, as Weka's command line feeds it row by row."""

from pukeko.core.options import flag_choice
from pukeko.simple.naive_bayes import NaiveBayes


class NaiveBayesUpdateable(NaiveBayes):
    """NaiveBayes without supervised bins, which would need all rows at once.

    `pukeko weka` starts its printed model from no rows, so that numbers are rounded to 0.01.

    Examples
    --------
    >>> model = NaiveBayesUpdateable().partial_fit([[1.0], [2.0]], ["a", "a"], classes=["a", "b"])
    >>> model.partial_fit([[8.0], [9.0]], ["b", "b"]).predict([[3.0], [7.0]]).tolist()
    ['a', 'b']
    """

    _weka_name = "weka.classifiers.bayes.NaiveBayesUpdateable"
    _refused_flags = {"-D": "Bins need all rows at once, so use NaiveBayes."}
    _updateable_in_weka = True

    numeric: str = flag_choice(
        "The density of a numeric column: one bell, or a bell at each value.",
        default="normal",
        flags={"kernel": "-K"},
    )
