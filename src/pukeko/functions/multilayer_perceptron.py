"""MultilayerPerceptron: a neural network trained by backpropagation."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.text import java_number
from pukeko.core.data.scaling import Scaling
from pukeko.core.data.statistics import Summary, summarise, summarise_target
from pukeko.core.distributions import normalise, one_hot
from pukeko.core.errors import DataError
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.options import Option, declare, integer, real, seed, switch
from pukeko.core.runtime.progress import tracking
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import NominalToBinary
from pukeko.functions._solvers.network import Network, backpropagate, outputs, random_network
from pukeko.functions.linear import FunctionLearner
from pukeko.simple.zero_r import prior

_LEAST_RATE = 1e-6
_WORK_PER_SPELL = 10**8


@dataclass(frozen=True, kw_only=True)
class _Layers(Option):
    def allows(self, value: Any) -> bool:
        size = r"\s*([aiot]|[1-9][0-9]{0,8})\s*"
        return re.fullmatch(rf"0|{size}(,{size})*", self.write(value)) is not None

    def expectation(self) -> str:
        return (
            "sizes, as (6, 4) or '6,4', or 0 for none; 'i' stands for the inputs, 'o' for the "
            "outputs, 't' for their total and 'a' for half of that"
        )

    def write(self, value: Any) -> str:
        return (",".join(map(str, value)) or "0") if isinstance(value, list | tuple) else str(value)


class MultilayerPerceptron(FunctionLearner):
    _weka_name = "weka.classifiers.functions.MultilayerPerceptron"
    _weights_unlike_copies = "rows are shuffled"
    _example_flags = "-N 100"
    _ignored_flags = {**FunctionLearner._ignored_flags, "-G": False, "-A": False, "-resume": False}
    _reseedable = True

    hidden_layers: Any = declare(_Layers(default="a", flag="-H", help="The hidden layers."))
    learning_rate: float = real("-L", "The size of a step.", default=0.3, above=0, at_most=1)
    momentum: float = real(
        "-M", "The share of a step that carries over.", default=0.2, at_least=0, at_most=1
    )
    n_epochs: int = integer("-N", "Passes over the rows.", default=500, at_least=1)
    validation_percent: int = integer(
        "-V", "Rows held out to stop training early.", default=0, at_least=0, at_most=99
    )
    patience: int = integer("-E", "Times the validation error may rise.", default=20, at_least=1)
    decay: bool = switch("-D", "Divide the learning rate by the number of the epoch.")
    indicators: bool = switch("-B", "Turn labels into indicators.", default=True)
    scale_inputs: bool = switch("-I", "Scale the inputs to [−1, 1].", default=True)
    scale_target: bool = switch("-C", "Scale a numeric target to [−1, 1].", default=True)
    restart: bool = switch("-R", "If training diverges, halve the rate and restart.", default=True)
    random_state: int = seed(default=0)

    @property
    def coefs_(self) -> list[Floats]:
        self._require_fitted()
        return [layer[:, 1:].T for layer in self._network.layers()]

    @property
    def intercepts_(self) -> list[Floats]:
        self._require_fitted()
        return [layer[:, 0] for layer in self._network.layers()]

    def _fit(self, table: Table) -> None:
        table = self._prepare(table, *[NominalToBinary()] * self.indicators)
        self._scaling = _about_the_middle(summarise(table), self.scale_inputs)
        self._target_scaling = _about_the_middle(summarise_target(table), self.scale_target)
        self._fallback, self.learning_rate_ = prior(table), float(self.learning_rate)
        while not self._converges(table):
            if not self.restart or self.learning_rate_ <= _LEAST_RATE:
                raise DataError(
                    f"The network diverged at a learning rate of {self.learning_rate_:g}. "
                    "Lower the rate (-L) or the momentum (-M), and let it scale the data."
                )
            self.learning_rate_ /= 2

    def _converges(self, table: Table) -> bool:
        random = JavaRandom(self.random_state)
        table = table.take(random.permutation(len(table)))
        if table.target.is_nominal:
            targets = one_hot(table.classes, table.n_classes)
        else:
            targets = self._target_scaling.apply(table.y[:, None])
        rows, weights = self._inputs(table), table.weights
        self.layer_sizes_ = self._sizes(rows.shape[1], targets.shape[1])
        network = random_network(self.layer_sizes_, not table.target.is_nominal, random)
        self._network, self.loss_curve_, self.validation_curve_ = network, [], []
        held = self.validation_percent and max(1, int(self.validation_percent / 100 * len(rows)))
        self._require_rows(table, held + 1, "Give more, or hold none out (-V 0).")
        n_epochs = max(1, self.n_epochs - bool(held))  # Weka stops one short when it validates
        changes, spell = np.zeros_like(network.weights), 1 + _WORK_PER_SPELL // network.weights.size
        parts = [slice(start, start + spell) for start in range(held, len(rows), spell)]
        watch = _Watch()
        with tracking("Epochs", n_epochs) as advance:
            for epoch in range(1, n_epochs + 1):
                rates, error = self.learning_rate_ * weights / (epoch if self.decay else 1), 0.0
                for part in parts:
                    checkpoint()
                    batch = rows[part], targets[part], rates[part]
                    error += backpropagate(network, changes, *batch, float(self.momentum))
                if not np.isfinite(error):
                    return False
                advance()
                self.loss_curve_.append(error / targets[held:].size)
                if held:
                    errors = np.square(targets[:held] - outputs(network, rows[:held])).mean(axis=1)
                    self.validation_curve_.append(float(errors @ weights[:held] / held))
                    self._network = watch.best_so_far(network, self.validation_curve_)
                    if watch.n_rises > self.patience:
                        break
        self.n_iter_ = len(self.loss_curve_)
        return bool(np.isfinite(self._network.weights).all())

    def _sizes(self, n_inputs: int, n_outputs: int) -> list[int]:
        both = n_inputs + n_outputs
        named = {"a": both // 2, "i": n_inputs, "o": n_outputs, "t": both}
        words = self._options["hidden_layers"].write(self.hidden_layers).split(",")
        hidden = [int(named.get(word.strip(), word)) for word in words]
        return [n_inputs, *filter(None, hidden), n_outputs]

    def _inputs(self, table: Table) -> Floats:
        return np.nan_to_num(self._scaling.apply(table.by_row), copy=False)

    def _predict(self, table: Table) -> Floats:
        signals = outputs(self._network, self._inputs(self._terms(table)))
        if not self._target.is_nominal:
            return signals[:, 0] * self._target_scaling.spread + self._target_scaling.centre
        signals[~signals.any(axis=1)] = self._fallback
        return normalise(signals)

    def _describe(self) -> str:
        *hidden, output = self._network.layers()
        sources, texts, number = [f"Attrib {name}" for name in self.terms_], [], len(output)
        for layer in hidden:
            units = [f"Node {number + k}" for k in range(len(layer))]
            texts += [_unit_text(f"Sigmoid {u}", sources, line) for u, line in zip(units, layer)]
            sources, number = units, number + len(layer)
        kind = "Linear" if self._network.is_linear else "Sigmoid"
        titles = (f"{kind} Node {k} ({t})" for k, t in enumerate(self._target.texts or ["output"]))
        return "\n".join(
            [*(_unit_text(t, sources, line) for t, line in zip(titles, output)), *texts]
        )


class MultilayerPerceptronClassifier(MultilayerPerceptron, Classifier):
    """Layers of sigmoid units, trained by gradient descent on the squared error of each row.

    Backpropagation shares out the blame for an error among the hidden units, in proportion to their
    weights. A missing input counts as the middle of its range.

    Attributes
    ----------
    layer_sizes_ : list of int
        The inputs, each hidden layer, and the outputs.
    coefs_, intercepts_ : list of ndarray
        Each layer's weights, inputs by units, and its biases. They apply to the scaled inputs.
    loss_curve_, validation_curve_ : list of float
        The mean squared error in each epoch, on the training rows and on any held-out ones.
    n_iter_ : int
    learning_rate_ : float
        The rate after any restarts.

    References
    ----------
    .. [1] D. Rumelhart, G. Hinton and R. Williams, "Learning representations by back-propagating
       errors", Nature 323, 533-536, 1986.

    Examples
    --------
    >>> X, xor = [[0, 0], [0, 1], [1, 0], [1, 1]] * 10, [0, 1, 1, 0] * 10
    >>> MultilayerPerceptronClassifier(hidden_layers=4, n_epochs=2000).fit(X, xor).score(X, xor)
    1.0
    """


class MultilayerPerceptronRegressor(MultilayerPerceptron, Regressor):
    """Like MultilayerPerceptronClassifier, with one linear output unit.

    Examples
    --------
    >>> X = np.linspace(-1, 1, 50)[:, None]
    >>> model = MultilayerPerceptronRegressor(hidden_layers=3).fit(X, X[:, 0] ** 2)
    >>> model.score(X, X[:, 0] ** 2) > 0.95
    True
    """


class _Watch:
    """Follows the validation error. Only a new best forgives the times that it failed to fall."""

    least, n_rises = np.inf, 0

    def best_so_far(self, network: Network, errors: list[float]) -> Network:
        if errors[-1] < self.least or len(errors) == 1:
            self.least, self.n_rises = errors[-1], 0
            self.best = network._replace(weights=network.weights.copy())
        elif not errors[-1] < errors[-2]:
            self.n_rises += 1
        return self.best


def _about_the_middle(summary: Summary, wanted: bool) -> Scaling:
    if not wanted:
        return Scaling.identity(len(summary.low))
    half = summary.high / 2 - summary.low / 2
    return Scaling(summary.high / 2 + summary.low / 2, np.where(half > 0, half, 1.0))


def _unit_text(title: str, sources: list[str], weights: Floats) -> str:
    lines = (f"    {name}    {java_number(w)}" for name, w in zip(["Threshold", *sources], weights))
    return "\n".join([title, "    Inputs    Weights", *lines])
