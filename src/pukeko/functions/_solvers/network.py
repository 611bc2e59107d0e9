"""A layered network of sigmoid units, and backpropagation one row at a time.

In the terms of Rumelhart, Hinton and Williams (1986), a unit's *signal* is its output y, its
*blame* is −∂E/∂y, and its *delta* is −∂E/∂x, for its total input x and E = ½·Σ (target − y)².
"""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.runtime.jit import borrowed, kernel_with
from pukeko.core.runtime.lanes import (
    LANES,
    aligned_zeros,
    all_lanes,
    lanes_at,
    put_lanes,
    sum_of_lanes,
)
from pukeko.core.runtime.memory import require_memory
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.stored import storable
from pukeko.functions._solvers.exponential import exp_of_negative

_SATURATED = 45.0
_WORK_PER_SPELL = 10**8  # changes of a weight between two chances to interrupt

_fused_kernel = kernel_with(fastmath={"contract"})
_part_of_pass = kernel_with(fastmath={"contract"}, forceinline=True)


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

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of inputs and of outputs."""
        return int(self.sizes[0]), int(self.sizes[-1])

    def _is_sound(self) -> bool:
        return (
            len(self.sizes) >= 2
            and bool((self.sizes[1:] > 0).all())
            and self.weights.shape == weights_shape(self.sizes.tolist())
            and self.weights.flags.c_contiguous
        )


class Examples(NamedTuple):
    """For each row: its inputs, the outputs that it should give, and how much it counts."""

    inputs: Floats
    targets: Floats
    weights: Floats

    def take(self, rows: slice) -> "Examples":
        return Examples(self.inputs[rows], self.targets[rows], self.weights[rows])


def weights_shape(sizes: list[int]) -> tuple[int, int]:
    return sum(sizes[1:]), _padded(max(sizes))


def random_network(sizes: list[int], is_linear: bool, random: JavaRandom) -> Network:
    """Small random weights, drawn in Weka's order."""
    shape = weights_shape(sizes)
    require_memory(3 * 8 * shape[0] * shape[1], "This network", "Give it fewer hidden units (-H).")
    network = Network(np.array(sizes, np.int64), aligned_zeros(*shape), is_linear)
    *hidden, output = network.layers()
    parts = [output[:, 0]]
    if hidden:
        parts += [hidden[0][:, 0], *hidden[1:], hidden[0][:, 1:].T]
    for part in [*parts, output[:, 1:].T]:
        part[...] = (random.doubles(part.size) * 0.1 - 0.05).reshape(part.shape)
    return network


def run_epoch(
    network: Network, last_changes: Floats, examples: Examples, rates: Floats, momentum: float
) -> float:
    """Learn from each example once, and return the mean squared error of the outputs."""
    squared_error, spell = 0.0, 1 + _WORK_PER_SPELL // network.weights.size
    for start in range(0, len(rates), spell):
        checkpoint()
        rows = slice(start, start + spell)
        inputs, targets = examples.inputs[rows], examples.targets[rows]
        squared_error += backpropagate(
            network, last_changes, inputs, targets, rates[rows], momentum
        )
    return squared_error / examples.targets.size


@_fused_kernel
def backpropagate(
    network: Network, changes: Floats, rows: Floats, targets: Floats, rates: Floats, momentum: float
) -> float:
    """Take a step down the squared error of each row in turn, and return the summed error.

    `changes` holds each weight's last step, and `rates` each row's learning rate.
    """
    network, changes, rows = borrowed(network), borrowed(changes), borrowed(rows)
    signals, blame, squared_error = _blank_signals(network), _blank_signals(network), 0.0
    last = len(network.sizes) - 1
    for i in range(len(rows)):
        _forward(network, rows[i], signals)
        for k in range(network.sizes[last]):
            blame[last, 1 + k] = targets[i, k] - signals[last, 1 + k]
            squared_error += blame[last, 1 + k] ** 2
        _backward(network, signals, blame, changes, rates[i], momentum)
    return squared_error


@_fused_kernel
def outputs(network: Network, rows: Floats) -> Floats:
    network, rows = borrowed(network), borrowed(rows)
    result, signals = np.empty((len(rows), network.sizes[-1])), _blank_signals(network)
    for i in range(len(rows)):
        _forward(network, rows[i], signals)
        for k in range(result.shape[1]):
            result[i, k] = signals[-1, 1 + k]
    return result


@_part_of_pass
def _forward(network: Network, row: Floats, signals: Floats) -> None:
    """From the inputs up: each unit's signal is the sigmoid of a weighted sum of those below."""
    sizes, weights = network.sizes, network.weights
    for j in range(sizes[0]):
        signals[0, 1 + j] = row[j]
    unit = 0
    for layer in range(1, len(sizes)):
        for k in range(sizes[layer]):
            total = all_lanes(0.0)
            for j in range(0, 1 + sizes[layer - 1], LANES):
                total += lanes_at(weights, unit, j) * lanes_at(signals, layer - 1, j)
            signals[layer, 1 + k] = sum_of_lanes(total)
            unit += 1
        if _has_sigmoids(network, layer):
            for k in range(sizes[layer]):
                signals[layer, 1 + k] = _sigmoid(signals[layer, 1 + k])


@_part_of_pass
def _backward(
    network: Network, signals: Floats, blame: Floats, changes: Floats, rate: float, momentum: float
) -> None:
    """From the outputs down: each unit passes its blame to those below, then mends its weights."""
    sizes, weights = network.sizes, network.weights
    first_unit = len(weights)
    for layer in range(len(sizes) - 1, 0, -1):
        first_unit -= sizes[layer]
        below, width = layer - 1, 1 + sizes[layer - 1]
        for j in range(0, width, LANES):
            put_lanes(blame, below, j, all_lanes(0.0))
        for k in range(sizes[layer]):
            unit, delta, signal = first_unit + k, blame[layer, 1 + k], signals[layer, 1 + k]
            if _has_sigmoids(network, layer):
                delta *= signal * (1 - signal)  # the sigmoid's derivative
            step = rate * delta
            for j in range(0, width, LANES):
                old = lanes_at(weights, unit, j)
                if below > 0:  # the inputs have nothing to learn
                    put_lanes(blame, below, j, lanes_at(blame, below, j) + delta * old)
                change = step * lanes_at(signals, below, j) + momentum * lanes_at(changes, unit, j)
                put_lanes(changes, unit, j, change)
                put_lanes(weights, unit, j, old + change)


@_part_of_pass
def _has_sigmoids(network: Network, layer: int) -> bool:
    return layer < len(network.sizes) - 1 or not network.is_linear


@_part_of_pass
def _sigmoid(x: float) -> float:
    power = exp_of_negative(-abs(x))
    power = 0.0 if abs(x) > _SATURATED else power
    return (1.0 if x > 0 else power) / (1 + power)


@_fused_kernel
def _blank_signals(network: Network) -> Floats:
    """A line for the inputs and for each layer. It starts with the 1 that the biases multiply."""
    signals = np.zeros((len(network.sizes), network.weights.shape[1]))
    for layer in range(len(signals)):
        signals[layer, 0] = 1.0
    return signals


@_fused_kernel
def _padded(n_inputs: int) -> int:
    return (n_inputs // LANES + 1) * LANES
