"""DeepNetwork: a neural network that is trained as they are today."""

import numpy as np

from pukeko.core.arrays import Floats, Ints, Singles
from pukeko.core.data.overflow import finite_answers
from pukeko.core.distributions import one_hot, softmax
from pukeko.core.errors import DataError
from pukeko.core.growing import Grow, Growing
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.options import integer, real, seed
from pukeko.core.runtime.memory import require_memory
from pukeko.core.runtime.seeds import numpy_random
from pukeko.core.runtime.threads import checkpoint, run_each, using_threads
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns.soften import Soften, curve_option, ramps_option
from pukeko.functions._scaled_target import ScaledTarget
from pukeko.functions._solvers import adam
from pukeko.functions.linear import FunctionLearner

_STEPS_AT_ONCE, _ROWS_AT_ONCE = 64, 1024


class DeepNetwork(Growing, FunctionLearner):
    _weka_name = "pukeko.functions.DeepNetwork"
    _weights_unlike_copies = "rows are shuffled"
    _example_flags = "-N 100 -H 16"
    _rounds_option = "n_steps"
    _reseedable = True

    n_steps: int = integer("-N", "Steps, each on one batch of rows.", default=1000, at_least=1)
    width: int = integer("-H", "Units in a hidden layer.", default=128, at_least=1, at_most=4096)
    depth: int = integer("-depth", "Hidden layers.", default=2, at_least=1, at_most=16)
    batch_size: int = integer("-B", "Rows in a batch.", default=64, at_least=1, at_most=4096)
    learning_rate: float = real("-L", "The size of a step.", default=0.01, above=0, at_most=1)
    decay: float = real("-R", "How fast the weights shrink.", default=0.05, at_least=0)
    dropout: float = real("-D", "The share of units left out.", default=0.0, at_least=0, below=1)
    curve: str = curve_option()
    n_ramps: int = ramps_option()
    random_state: int = seed()

    _parameters: Singles = stored("parameters")

    def _targets(self, table: Table) -> Floats:
        raise NotImplementedError

    def _answers(self, outputs: Floats) -> Floats:
        raise NotImplementedError

    def _start(self, table: Table) -> Grow:
        table = self._prepare(table, Soften(curve=self.curve, n_ramps=self.n_ramps))
        inputs, targets = self._inputs(table).astype(np.float32, "C"), self._targets(table)
        weights = (table.weights / table.weights.mean()).astype(np.float32)
        examples = adam.Examples(
            inputs, targets.astype(np.float32), weights, table.target.is_nominal
        )
        settings = adam.Settings(float(self.learning_rate), float(self.decay), float(self.dropout))
        sizes, random = self._sizes(table.n_classes), numpy_random(self.random_state)
        require_memory(24 * adam.n_parameters(sizes), "This network", "Use fewer units (-H).")
        state = adam.new_state(sizes, self.batch_size, random)
        batches = _Batches(len(table), self.batch_size, random)

        def grow(n_steps: int) -> None:
            with using_threads(1):  # so that their number cannot change a sum
                while (n_done := batches.n_drawn) < n_steps:
                    checkpoint()
                    rows = batches.draw(min(_STEPS_AT_ONCE, n_steps - n_done))
                    adam.take_steps(state, examples, rows, n_done, settings)
            if not np.isfinite(state.average).all():
                raise DataError("The network diverged. Lower its learning rate (-L).")
            self._parameters = state.average.copy()

        return grow

    @staticmethod
    def _inputs(terms: Table) -> Floats:
        return terms.matrix if terms.n_columns else np.zeros((len(terms), 1))

    def _sizes(self, n_classes: int) -> Ints:
        n_inputs, hidden = len(self._term_names), [self.width] * self.depth
        return np.array([max(n_inputs, 1), *hidden, max(n_classes, 1)], np.int64)

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        inputs, sizes = self._inputs(self._terms(table)), self._sizes(len(self._target.labels))
        blocks = np.array_split(inputs, 1 + len(inputs) // _ROWS_AT_ONCE)
        outputs = run_each(lambda block: adam.outputs(self._parameters, sizes, block), blocks)
        return self._answers(np.concatenate(outputs))

    def _describe(self) -> str:
        sizes = self._sizes(len(self._target.labels))
        gates = np.exp(self._parameters[: len(self._term_names)])
        lines = (
            f"{gates[j]:8.2f}  {self._term_names[j]}" for j in np.argsort(-gates, kind="stable")
        )
        title = f"Network of {'-'.join(map(str, sizes))} units, after {self.n_steps:,} steps"
        return "\n".join([title, "", "What each input is multiplied by:", *lines])

    def _is_sound(self) -> bool:
        sizes = self._sizes(len(self._target.labels))
        return super()._is_sound() and len(self._parameters) == adam.n_parameters(sizes)


class DeepNetworkClassifier(DeepNetwork, Classifier):
    """Wide layers of smooth rectifiers, trained by Adam on the log loss of small batches of rows.

    It is mostly far more accurate than MultilayerPerceptron. The columns pass through Soften, and
    each then through a learned gate, which can shut out one that is only noise. The weights that
    are kept are an average over the last steps. The best number of steps varies much from table to
    table; Auto finds it.

    References
    ----------
    .. [1] I. Loshchilov and F. Hutter, "Decoupled weight decay regularization", International
       Conference on Learning Representations, 2019.
    .. [2] D. Holzmüller, L. Grinsztajn and I. Steinwart, "Better by default: strong pre-tuned MLPs
       and boosted trees on tabular data", Advances in Neural Information Processing Systems 37,
       2024.

    Examples
    --------
    >>> X, xor = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> DeepNetworkClassifier(n_steps=100).fit(X, xor).score(X, xor)
    1.0
    """

    def _targets(self, table: Table) -> Floats:
        return one_hot(table.classes, table.n_classes)

    def _answers(self, outputs: Floats) -> Floats:
        return softmax(outputs)


class DeepNetworkRegressor(ScaledTarget, DeepNetwork, Regressor):
    """Like DeepNetworkClassifier, for the squared error of the standardised target.

    Examples
    --------
    >>> X = np.linspace(-1, 1, 50)[:, None]
    >>> DeepNetworkRegressor(n_steps=300).fit(X, X[:, 0] ** 2).score(X, X[:, 0] ** 2) > 0.99
    True
    """


class _Batches:
    """Rows in one random order after another."""

    def __init__(self, n_rows: int, size: int, random: np.random.Generator) -> None:
        self._n_rows, self._size, self._random = n_rows, size, random
        self._waiting = np.zeros(0, np.int64)
        self.n_drawn = 0

    def draw(self, n_batches: int) -> Ints:
        n_wanted = n_batches * self._size
        n_orders = -((len(self._waiting) - n_wanted) // self._n_rows)
        if n_orders > 0:
            orders = (self._random.permutation(self._n_rows) for _ in range(n_orders))
            self._waiting = np.concatenate([self._waiting, *orders])
        drawn, self._waiting = self._waiting[:n_wanted], self._waiting[n_wanted:]
        self.n_drawn += n_batches
        return drawn.reshape(n_batches, self._size)
