"""MultiClassClassifier: many classes, from learners that tell two apart."""

import math
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.arrays import Bools, Floats
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.sampling import data_dependent_random
from pukeko.core.compat.text import grid
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.distributions import softmax
from pukeko.core.errors import FitWarning, OptionError, listing
from pukeko.core.learner import Classifier
from pukeko.core.model.caveats import caveat
from pukeko.core.options import base_learner, choice, declare, flag_choice, real, seed, switch
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.functions._solvers.coupling import couple
from pukeko.functions._solvers.pairs import ClassPairs
from pukeko.functions.logistic import Logistic
from pukeko.meta._ensemble import codes
from pukeko.meta._ensemble.base import Ensemble, rows_for, sections
from pukeko.meta._ensemble.indicators import or_else, two_class_problem
from pukeko.meta._ensemble.pooling import in_blocks
from pukeko.simple.zero_r import prior

_METHODS = {"one_vs_all": "0", "random_code": "1", "exhaustive_code": "2", "one_vs_one": "3"}


class MultiClassClassifier(Ensemble, Classifier):
    """Split many classes into two-class problems: one against all, by pairs, or by a code.

    A code gives each class a word, with one bit for each member. If every two words differ in d
    bits, the nearest word is still the right one after (d − 1) / 2 members are wrong.

    Attributes
    ----------
    estimators_ : list
        A member for each column of the code, or for each pair of declared classes.
    code_ : pandas.DataFrame
        Each class's word. It is empty for pairs, and for two classes, which need no code.
    row_separation_, column_separation_ : int
        The least distance between two words, and between two columns or their complements.
    correctable_errors_ : int

    References
    ----------
    .. [1] T. Dietterich and G. Bakiri, "Solving multiclass learning problems via error-correcting
       output codes", Journal of Artificial Intelligence Research 2, 263-286, 1995.

    Examples
    --------
    >>> X, y = [[0], [1], [2], [3]], list("abcd")
    >>> model = MultiClassClassifier(method="exhaustive_code").fit(X, y)
    >>> model.code_.shape, model.row_separation_, model.correctable_errors_
    ((4, 7), 4, 1)
    """

    _weka_name = "weka.classifiers.meta.MultiClassClassifier"
    _weights_unlike_copies = "they are so in its default member"
    _example_flags = "-W Logistic -- -R 0.1"
    _reseedable = True

    estimator: Any = base_learner("classifier", Logistic)
    method: str = choice("-M", "How the classes are split.", default="one_vs_all", words=_METHODS)
    width_factor: float = real("-R", "Bits for each class in a random code.", default=2.0, above=0)
    code: Any = declare(
        codes.Code(
            default=None,
            flag="-code",
            help="A code to use instead: a row of bits for each class, in order or keyed by label.",
        )
    )
    decoding: str = flag_choice(
        "Add the probabilities of a word's bits, multiply them, or count the bits that agree.",
        default="sum",
        flags={"log_loss": "-L", "hamming": "-hamming"},
    )
    coupling: bool = switch("-P", "Couple the probabilities of the pairs, instead of voting.")
    random_state: int = seed()

    _code: Bools = stored("classes, any")
    _pair_weights: Floats = stored("any")
    _prior_shares: Floats = stored("classes")

    @property
    def code_(self) -> pd.DataFrame:
        self._require_fitted()
        return pd.DataFrame(self._code.astype(int), pd.Index(self._target.labels, name="class"))

    @property
    def row_separation_(self) -> int:
        return codes.separation(self.code_.to_numpy(bool))

    @property
    def column_separation_(self) -> int:
        return codes.separation(self.code_.to_numpy(bool).T, or_complement=True)

    @property
    def correctable_errors_(self) -> int:
        return max(0, (self.row_separation_ - 1) // 2)

    def _check_options(self) -> None:
        if self.code is not None and self.method != "one_vs_all":
            raise OptionError("A given code takes the place of the method (-M). Leave one out.")

    def _fit(self, table: Table) -> None:
        base = self._base()
        rows = rows_for(base, table, self.random_state)
        members = [base._fresh() for _ in range(self._design(rows))]
        self._members = self._train_each(members, rows, self._problems(rows))
        self._prior_shares = prior(table)

    def _design(self, table: Table) -> int:
        """Choose the two-class problems, and give their number."""
        self._prior_shares = prior(table)
        self._code, self._pair_weights = np.empty((table.n_classes, 0), np.bool_), np.empty(0)
        if table.n_classes <= 2 and self.code is None:
            return 1
        if self.method == "one_vs_one":
            pairs, weights = ClassPairs.of(table.n_classes), table.class_weights()
            self._pair_weights = weights[pairs.first] + weights[pairs.second]
            return len(self._pair_weights)
        self._code = self._code_for(table)
        self._warn_of_shared_words(table)
        return self._code.shape[1]

    def _problems(self, table: Table) -> Callable[[int], Table]:
        """From a member's position to the rows and the target that it learns."""
        if self._code.size:
            return lambda bit: two_class_problem(table, self._code[:, bit])
        if not self._pair_weights.size:
            return lambda _: table
        pairs = ClassPairs.of(table.n_classes)
        rows = pairs.rows(table.classes)
        return lambda pair: pairs.narrowed(table.take(np.sort(rows[pair])), pair)

    def _code_for(self, table: Table) -> Bools:
        if self.code is not None:
            return codes.given_code(self.code, table.target)
        if self.method == "exhaustive_code":
            return codes.exhaustive_code(table.n_classes)
        if self.method == "random_code":
            seed = self.random_state
            random = data_dependent_random(table, seed) if len(table) else JavaRandom(seed)
            return codes.random_code(table.n_classes, self.width_factor, random)
        codes.require_width(table.n_classes, table.n_classes, "Merge classes, or check the target.")
        return np.eye(table.n_classes, dtype=np.bool_)

    def _warn_of_shared_words(self, table: Table) -> None:
        words = [word.tobytes() for word in np.ascontiguousarray(self._code)]
        if (shared := pd.Series(words).duplicated(keep=False)).any():
            message = (
                f"The classes {listing(np.array(table.target.texts)[shared])} share a code word, "
                "so they cannot be told apart. Use a wider code (-R), or another seed."
            )
            warnings.warn(message, FitWarning, stacklevel=2)

    def _predict(self, table: Table) -> Floats:
        if not (self._code.size or self._pair_weights.size):
            return self._members[0]._predict(table)
        decode = self._decode_words if self._code.size else self._decode_pairs
        return or_else(in_blocks(decode, table), self._prior_shares)

    def _answers(self, table: Table) -> Floats:
        """The probabilities of the first and of the second class, by rows and members."""
        return np.array([member._predict(table) for member in self._members]).T

    def _decode_words(self, table: Table) -> Floats:
        (off, on), code = self._answers(table), self._code.T * 1.0
        if self.decoding == "hamming":
            agreeing = (on > off) @ code + (on <= off) @ (1 - code)
            return 1.0 * (agreeing == agreeing.max(axis=1, keepdims=True))
        if self.method == "one_vs_all" and self.code is None:
            return on
        if self.decoding == "log_loss":
            off, on = np.log(TOLERANCE + (1 - 2 * TOLERANCE) * np.array([off, on]))
        scores = np.zeros((len(table), len(self._code)))
        for bit, inside in enumerate(self._code.T):  # in order, since the last bit settles ties
            scores += np.where(inside, on[:, bit, None], off[:, bit, None])
        return softmax(scores) if self.decoding == "log_loss" else scores

    def _decode_pairs(self, table: Table) -> Floats:
        (first, second), pairs = self._answers(table), ClassPairs.of(len(self._code))
        if self.coupling:
            return couple(first, self._pair_weights, pairs.n_classes)
        return pairs.votes(first > second, self._pair_weights > 0)

    def _probability_caveat(self, n_classes: int) -> str:
        if n_classes <= 2 and self.code is None:
            return super()._probability_caveat(n_classes)
        is_coded = self.method != "one_vs_all" or self.code is not None
        if self.method == "one_vs_one":
            if not self.coupling:
                return caveat(self._name, "shares of a vote", "give it -P")
        elif self.decoding == "hamming":
            return caveat(self._name, "1 for the nearest word", "give it -L in place of -hamming")
        elif is_coded and self.decoding == "sum":
            return caveat(self._name, "sums over the bits of a code", "give it -L")
        return super()._probability_caveat(2)

    def _describe(self) -> str:
        labels = np.array(self._target.texts)
        if not self._code.size:
            titles = (" against ".join(member._target.texts) for member in self._members)
            return sections(self._name, zip(titles, self._members))
        words = [[label, "".join(map(str, word * 1))] for label, word in zip(labels, self._code)]
        title = (
            f"{self._name}\n\n{grid(words)}\n\nRow separation {self.row_separation_}, column "
            f"separation {self.column_separation_}; corrects {self.correctable_errors_} error(s)"
        )
        titles = (f"{', '.join(labels[inside])} against the rest" for inside in self._code.T)
        return sections(title, zip(titles, self._members))

    def _member_classes(self) -> int:
        return 2 if self._code.size or self._pair_weights.size else len(self._code)

    def _is_sound(self) -> bool:
        n_pairs, n_bits = len(self._pair_weights), self._code.shape[1]
        return (
            super()._is_sound()
            and n_pairs in (0, math.comb(len(self._code), 2))
            and len(self._members) == (n_bits or n_pairs or 1)
        )
