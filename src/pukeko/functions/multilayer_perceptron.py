"""MultilayerPerceptron: a neural network trained by backpropagation."""

from collections.abc import Generator, Iterator
from itertools import chain
from typing import Any, Self

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.text import java_number
from pukeko.core.data.overflow import finite_answers
from pukeko.core.data.scaling import Scaling
from pukeko.core.data.statistics import Summary, summarise, summarise_target
from pukeko.core.distributions import normalise, one_hot
from pukeko.core.errors import DataError
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.model.moments import Moment
from pukeko.core.options import declare, integer, real, seed, switch
from pukeko.core.runtime.lanes import aligned_zeros
from pukeko.core.runtime.progress import tracking
from pukeko.core.stored import Sizes, stored
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import NominalToBinary
from pukeko.functions._layers import Layers, layer_sizes
from pukeko.functions._solvers.network import Examples, Network, outputs, random_network, run_epoch
from pukeko.functions.linear import FunctionLearner
from pukeko.simple.zero_r import prior

_LEAST_RATE = 1e-6


class _Diverged(Exception):
    """The error or the weights have grown beyond all numbers."""


class MultilayerPerceptron(FunctionLearner):
    _weka_name = "weka.classifiers.functions.MultilayerPerceptron"
    _weights_unlike_copies = "rows are shuffled"
    _example_flags = "-N 100"
    _ignored_flags = {**FunctionLearner._ignored_flags, "-G": False, "-A": False, "-resume": False}
    _reseedable = _grows_by_rounds = True

    hidden_layers: Any = declare(Layers(default="a", flag="-H", help="The hidden layers."))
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

    _network: Network = stored("terms, outputs")
    _scaling: Scaling = stored("terms")
    _target_scaling: Scaling = stored("1")
    _fallback: Floats = stored("answer")
    layer_sizes_: list[int] = stored("any")
    loss_curve_: list[float] = stored("any")
    validation_curve_: list[float] = stored("any")
    learning_rate_: float = stored()
    n_iter_: int = stored()

    @property
    def coefs_(self) -> list[Floats]:
        self._require_fitted()
        return [layer[:, 1:].T for layer in self._network.layers()]

    @property
    def intercepts_(self) -> list[Floats]:
        self._require_fitted()
        return [layer[:, 0] for layer in self._network.layers()]

    def _fit(self, table: Table) -> None:
        for _ in self._epochs(table):
            pass

    def _stages(self, train: Table, test: Table) -> Generator[Floats, None, None]:
        self._remember(train)
        for _ in self._epochs(train):
            yield self._predict(test)

    def _moments_of(self, train: Table, watched: Table) -> Iterator[Moment]:
        self._remember(train)
        for _ in chain(self._epochs(train), [None]):
            caption = f"After {len(self.loss_curve_)} epoch(s)"
            layers = [weights.copy() for weights in self.coefs_]
            yield Moment(caption, lambda: self._predict(watched), layers=layers)

    def _with_seed(self, seed: int) -> Self:
        # Weka's network ignores a negative seed, so half of an ensemble's members keep their own.
        return super()._with_seed(seed if seed >= 0 else self.random_state)

    def _limited_to(self, n_rounds: int) -> Self:
        return self._fresh(n_epochs=max(1, n_rounds + (self.validation_percent > 0)))

    def _epochs(self, table: Table) -> Iterator[None]:
        """Train, with a pause before each epoch."""
        coding = [NominalToBinary()] if self.indicators else []
        table = self._prepare(table, *coding)
        self._scaling = _about_the_middle(summarise(table), self.scale_inputs)
        self._target_scaling = _about_the_middle(summarise_target(table), self.scale_target)
        self._fallback = prior(table)
        self.learning_rate_ = float(self.learning_rate)
        while True:
            try:
                yield from self._train_new_network(table)
                return
            except _Diverged:
                self._halve_the_rate()

    def _train_new_network(self, table: Table) -> Iterator[None]:
        """Shuffle the rows, draw small weights, and descend from there."""
        random = JavaRandom(max(0, self.random_state))
        examples = self._examples(table.take(random.permutation(len(table))))
        n_inputs, n_outputs = examples.inputs.shape[1], examples.targets.shape[1]
        self.layer_sizes_ = layer_sizes(self.hidden_layers, n_inputs, n_outputs)
        self._network = random_network(self.layer_sizes_, not table.target.is_nominal, random)

        n_held = 0
        if self.validation_percent > 0:
            n_held = max(1, int(self.validation_percent / 100 * len(table)))
        self._require_rows(table, n_held + 1, "Give more, or hold none out (-V 0).")
        held, training = examples.take(slice(n_held)), examples.take(slice(n_held, None))

        yield from self._descend(self._network, training, held)
        if not np.isfinite(self._network.weights).all():
            raise _Diverged
        self.n_iter_ = len(self.loss_curve_)

    def _descend(self, network: Network, training: Examples, held: Examples) -> Iterator[None]:
        """Gradient descent with momentum. With held-out rows, the network that did best is kept."""
        validating = len(held.inputs) > 0
        # Weka stops one epoch short when it validates.
        n_epochs = max(1, self.n_epochs - 1) if validating else self.n_epochs
        last_changes, stopping = aligned_zeros(*network.weights.shape), _EarlyStopping()
        self.loss_curve_ = []
        with tracking("Epochs", n_epochs) as advance:
            for epoch in range(1, n_epochs + 1):
                yield
                rates = self.learning_rate_ * training.weights
                if self.decay:
                    rates /= epoch
                loss = run_epoch(network, last_changes, training, rates, float(self.momentum))
                if not np.isfinite(loss):
                    raise _Diverged
                self.loss_curve_.append(loss)
                advance()
                if validating:
                    stopping.record(network, _weighted_error(network, held))
                    if stopping.n_rises > self.patience:
                        break
        self.validation_curve_ = stopping.errors
        self._network = stopping.best if validating else network

    def _halve_the_rate(self) -> None:
        if not self.restart or self.learning_rate_ <= _LEAST_RATE:
            raise DataError(
                f"The network diverged at a learning rate of {self.learning_rate_:g}. "
                "Lower the rate (-L) or the momentum (-M), and let it scale the data."
            ) from None
        self.learning_rate_ /= 2

    def _examples(self, table: Table) -> Examples:
        if table.target.is_nominal:
            targets = one_hot(table.classes, table.n_classes)
        else:
            targets = self._target_scaling.apply(table.y[:, None])
        return Examples(self._inputs(table), targets, table.weights)

    def _inputs(self, table: Table) -> Floats:
        return np.nan_to_num(self._scaling.apply(table.by_row), copy=False)

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        signals = outputs(self._network, self._inputs(self._terms(table)))
        if not self._target.is_nominal:
            return self._target_scaling.undo(signals[:, 0])
        signals[~signals.any(axis=1)] = self._fallback
        return normalise(signals)

    def _describe(self) -> str:
        *hidden, output = self._network.layers()
        sources, texts, number = [f"Attrib {name}" for name in self._term_names], [], len(output)
        for layer in hidden:
            units = [f"Node {number + k}" for k in range(len(layer))]
            texts += [_unit_text(f"Sigmoid {u}", sources, line) for u, line in zip(units, layer)]
            sources, number = units, number + len(layer)
        kind = "Linear" if self._network.is_linear else "Sigmoid"
        titles = (f"{kind} Node {k} ({t})" for k, t in enumerate(self._target.texts or ["output"]))
        return "\n".join(
            [*(_unit_text(t, sources, line) for t, line in zip(titles, output)), *texts]
        )

    def _known_sizes(self) -> Sizes:
        n_outputs = len(self._target.labels) if self._target.is_nominal else 1
        return super()._known_sizes() | {"outputs": n_outputs}

    def _is_sound(self) -> bool:
        return super()._is_sound() and self.layer_sizes_ == self._network.sizes.tolist()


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


class _EarlyStopping:
    """Follows the validation error. Only a new best forgives the times that it failed to fall."""

    best: Network

    def __init__(self) -> None:
        self.errors: list[float] = []
        self.least = np.inf
        self.n_rises = 0

    def record(self, network: Network, error: float) -> None:
        if not self.errors or error < self.least:
            self.best = network._replace(weights=network.weights.copy())
            self.least, self.n_rises = error, 0
        elif not error < self.errors[-1]:
            self.n_rises += 1
        self.errors.append(error)


def _weighted_error(network: Network, examples: Examples) -> float:
    errors = np.square(examples.targets - outputs(network, examples.inputs)).mean(axis=1)
    return float(errors @ examples.weights / len(errors))


def _about_the_middle(summary: Summary, wanted: bool) -> Scaling:
    if not wanted:
        return Scaling.identity(len(summary.low))
    half = summary.high / 2 - summary.low / 2
    return Scaling(summary.high / 2 + summary.low / 2, np.where(half > 0, half, 1.0))


def _unit_text(title: str, sources: list[str], weights: Floats) -> str:
    lines = (f"    {name}    {java_number(w)}" for name, w in zip(["Threshold", *sources], weights))
    return "\n".join([title, "    Inputs    Weights", *lines])
