# Written by tools/regenerate.py. Edits here are lost.
# ruff: noqa
# fmt: off
from collections.abc import Callable, Sequence
from typing import Any, Literal

from sklearn.base import BaseEstimator

from pukeko.bayes.bayes_net import BayesNet as _BayesNet
from pukeko.bayes.multinomial import NaiveBayesMultinomial as _NaiveBayesMultinomial
from pukeko.bayes.multinomial_text import NaiveBayesMultinomialText as _NaiveBayesMultinomialText
from pukeko.bayes.multinomial import NaiveBayesMultinomialUpdateable as _NaiveBayesMultinomialUpdateable
from pukeko.bayes.updateable import NaiveBayesUpdateable as _NaiveBayesUpdateable

class BayesNet(_BayesNet):
    """Naive Bayes in which a column may depend on others, as well as on the class."""
    def __init__(self, *, search: Literal['k2', 'tan', 'hill_climber'] = 'k2', max_parents: int = 1, score_type: Literal['bayes', 'bdeu', 'mdl', 'entropy', 'aic'] = 'bayes', start_naive: bool = True, reverse_arcs: bool = False, random_order: bool = False, complete_blanket: bool = False, alpha: float = 0.5) -> None: ...

class NaiveBayesMultinomial(_NaiveBayesMultinomial):
    """Naive Bayes for counts, as of the words that StringToWordVector finds in a text."""
    def __init__(self) -> None: ...

class NaiveBayesMultinomialText(_NaiveBayesMultinomialText):
    """NaiveBayesMultinomial that finds the words itself. It ignores all columns but text."""
    def __init__(self, *, delimiters: str = ' \r\n\t.,;:\'"()?!', tokenizer: Literal['words', 'ngrams', 'letters', 'characters'] = 'words', min_n: int = 1, max_n: int = 3, stemmer: str | None = None, stop_words: Any = None, counts: bool = False, min_count: float = 3.0, prune_every: int = 0, normalize: bool = False, norm: float = 1.0, norm_power: float = 2.0, lower_case: bool = False) -> None: ...

class NaiveBayesMultinomialUpdateable(_NaiveBayesMultinomialUpdateable):
    """NaiveBayesMultinomial under the name that Weka feeds row by row. It prints the class counts."""
    def __init__(self) -> None: ...

class NaiveBayesUpdateable(_NaiveBayesUpdateable):
    """NaiveBayes without supervised bins, which would need all rows at once."""
    def __init__(self, *, numeric: Literal['normal', 'kernel'] = 'normal') -> None: ...
