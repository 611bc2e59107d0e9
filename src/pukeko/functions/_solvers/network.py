"""A layered network of sigmoid units, and backpropagation one row at a time."""

import math
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.runtime.jit import kernel_with
from pukeko.core.runtime.memory import require_memory
from pukeko.core.stored import storable

_SATURATED = 45.0
_LANES = 8  # lines of weights are padded to a multiple of this, to fill vector instructions

_loose_kernel = kernel_with(fastmath={"reassoc", "contract"})


@storable(sizes="any", weights="any, any")
class Network(NamedTuple):
    sizes: Ints
    """The number of inputs, and then of the units in each layer."""
    weights: Floats
    """A line for each unit, layer after layer: its bias, its weights, and then zeros."""
    is_linear: bool
    """Whether the last layer gives its sums as they are."""

    def layers(self) -> list[Floats]:
        """Views of the weights, with the biases in the first column."""
        blocks = np.split(self.weights, self.sizes[1:-1].cumsum())
        return [block[:, : 1 + n_inputs] for block, n_inputs in zip(blocks, self.sizes)]


def weights_shape(sizes: list[int]) -> tuple[int, int]:
    return sum(sizes[1:]), _padded(max(sizes))


def random_network(sizes: list[int], is_linear: bool, random: JavaRandom) -> Network:
    """Small random weights, drawn in Weka's order."""
    shape = weights_shape(sizes)
    require_memory(3 * 8 * shape[0] * shape[1], "This network", "Give it fewer hidden units (-H).")
    network = Network(np.array(sizes, np.int64), np.zeros(shape), is_linear)
    *hidden, output = network.layers()
    parts = [output[:, 0]]
    if hidden:
        parts += [hidden[0][:, 0], *hidden[1:], hidden[0][:, 1:].T]
    for part in [*parts, output[:, 1:].T]:
        part[...] = (random.doubles(part.size) * 0.1 - 0.05).reshape(part.shape)
    return network


@_loose_kernel
def _padded(n_inputs: int) -> int:
    return (n_inputs // _LANES + 1) * _LANES


@_loose_kernel
def outputs(network: Network, rows: Floats) -> Floats:
    result, signals = np.empty((len(rows), network.sizes[-1])), _blank_signals(network)
    for i in range(len(rows)):
        _forward(network, rows, i, signals)
        for k in range(result.shape[1]):
            result[i, k] = signals[-1, 1 + k]
    return result


@_loose_kernel
def backpropagate(
    network: Network, changes: Floats, rows: Floats, targets: Floats, rates: Floats, momentum: float
) -> float:
    """Take a step down the squared error of each row in turn, and return the summed error.

    `changes` holds each weight's last step, and `rates` each row's learning rate.
    """
    sizes, weights, _ = network
    signals, blame, squared_error = _blank_signals(network), _blank_signals(network), 0.0
    last = len(sizes) - 1
    for i in range(len(rows)):
        _forward(network, rows, i, signals)
        for k in range(sizes[last]):
            blame[last, 1 + k] = targets[i, k] - signals[last, 1 + k]
            squared_error += blame[last, 1 + k] ** 2
        first_unit = len(weights)
        for layer in range(last, 0, -1):
            first_unit -= sizes[layer]
            width = _padded(sizes[layer - 1])
            for j in range(width):
                blame[layer - 1, j] = 0.0
            for k in range(sizes[layer]):
                unit, delta, signal = first_unit + k, blame[layer, 1 + k], signals[layer, 1 + k]
                if layer < last or not network.is_linear:
                    delta *= signal * (1 - signal)
                if layer > 1:
                    for j in range(width):
                        blame[layer - 1, j] += delta * weights[unit, j]
                step = rates[i] * delta
                for j in range(width):
                    change = step * signals[layer - 1, j] + momentum * changes[unit, j]
                    changes[unit, j] = change
                    weights[unit, j] += change
    return squared_error


@_loose_kernel
def _blank_signals(network: Network) -> Floats:
    """A line for the inputs and for each layer. It starts with the 1 that the biases multiply."""
    signals = np.zeros((len(network.sizes), network.weights.shape[1]))
    for layer in range(len(signals)):
        signals[layer, 0] = 1.0
    return signals


@_loose_kernel
def _forward(network: Network, rows: Floats, i: int, signals: Floats) -> None:
    sizes, weights, is_linear = network
    for j in range(sizes[0]):
        signals[0, 1 + j] = rows[i, j]
    unit = 0
    for layer in range(1, len(sizes)):
        for k in range(sizes[layer]):
            total = 0.0
            for j in range(_padded(sizes[layer - 1])):
                total += weights[unit, j] * signals[layer - 1, j]
            signals[layer, 1 + k] = total
            unit += 1
        if layer < len(sizes) - 1 or not is_linear:
            for k in range(1, sizes[layer] + 1):
                total = signals[layer, k]
                saturated = abs(total) > _SATURATED
                signals[layer, k] = (total > 0) if saturated else 1 / (1 + math.exp(-total))
