"""Training a deep network on small batches of rows, by Adam, in single precision.

All parameters lie in one flat array: a gate for each input, and then each layer's weights, inputs
by units, with its biases as one more line. An input is multiplied by the exponential of its gate.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints, Singles
from pukeko.core.runtime.jit import glue, kernel, kernel_with

_single = np.float32
_ZERO, _HALF, _ONE = _single(0), _single(0.5), _single(1)
_FIRST_MEMORY, _SECOND_MEMORY = _single(0.9), _single(0.99)
_TINY = _single(1e-20)  # keeps the moments from becoming denormal, which is slow
_GATE_SPEED = 3.0
_AVERAGING = 6.0  # the average is mostly of the last 1/6 of the steps
_STEADY_STEPS = 1000.0  # after so many, the rate falls as their root

_fast_kernel = kernel_with(fastmath=True)


class Examples(NamedTuple):
    inputs: Singles
    targets: Singles
    """A number, or the indicators of the classes."""
    weights: Singles
    are_classes: bool


class Settings(NamedTuple):
    learning_rate: float
    decay: float
    dropout: float


class State(NamedTuple):
    sizes: Ints
    """The inputs, each hidden layer, and the outputs."""
    parameters: Singles
    average: Singles
    """Of the recent parameters, which is steadier than the last."""
    gradient: Singles
    first_moment: Singles
    second_moment: Singles
    signals: Singles
    """For each layer, room for what its units give for a batch."""
    slopes: Singles
    blames: Singles


def n_parameters(sizes: Ints) -> int:
    return int(sizes[0]) + sum((n_in + 1) * n_out for n_in, n_out in pairwise(sizes.tolist()))


def new_state(sizes: Ints, batch_size: int, random: np.random.Generator) -> State:
    parameters = np.zeros(n_parameters(sizes), _single)
    for layer in range(len(sizes) - 2):  # the last begins at 0
        weights = _layer(parameters, sizes, layer)
        weights[:] = random.standard_normal(weights.shape) / np.sqrt(len(weights))
        weights[-1] = random.standard_normal(weights.shape[1]) / 2
    moments = np.zeros((3, len(parameters)), _single)
    rooms = np.zeros((3, len(sizes), batch_size * sizes.max()), _single)
    return State(sizes, parameters, parameters.copy(), *moments, *rooms)


def outputs(parameters: Singles, sizes: Ints, inputs: Floats) -> Floats:
    signals = inputs * np.exp(parameters[: sizes[0]])
    for layer in range(len(sizes) - 1):
        if layer > 0:
            signals *= 0.5 + 0.5 * signals / np.sqrt(1 + signals**2)
        weights = _layer(parameters, sizes, layer).astype(np.float64)
        signals = signals @ weights[:-1] + weights[-1]
    return signals


@glue
def _layer(flat: Singles, sizes: Ints, layer: int) -> Singles:
    start = sizes[0]
    for before in range(layer):
        start += (sizes[before] + 1) * sizes[before + 1]
    n_lines, n_units = sizes[layer] + 1, sizes[layer + 1]
    return flat[start : start + n_lines * n_units].reshape((n_lines, n_units))


@kernel
def _batch(room: Singles, sizes: Ints, layer: int) -> Singles:
    """Rows by units."""
    n_rows = room.shape[1] // sizes.max()
    return room[layer][: n_rows * sizes[layer]].reshape((n_rows, sizes[layer]))


@kernel
def take_steps(
    state: State, examples: Examples, batches: Ints, n_done: int, settings: Settings
) -> None:
    for rows in batches:
        n_done += 1
        _forward(state, examples.inputs, rows, settings.dropout, n_done)
        _blame_outputs(state, examples, rows)
        _backward(state)
        _step(state, n_done, settings)


@_fast_kernel
def _forward(state: State, inputs: Singles, rows: Ints, dropout: float, step: int) -> None:
    sizes = state.sizes
    gated, gates = _batch(state.signals, sizes, 0), state.blames[0]  # inputs need no blame
    for j in range(sizes[0]):
        gates[j] = np.exp(state.parameters[j])
    for i in range(len(rows)):
        for j in range(sizes[0]):
            gated[i, j] = inputs[rows[i], j] * gates[j]
    for layer in range(1, len(sizes)):
        weights, sums = (
            _layer(state.parameters, sizes, layer - 1),
            _batch(state.signals, sizes, layer),
        )
        np.dot(_batch(state.signals, sizes, layer - 1), weights[:-1], sums)
        biases = weights[len(weights) - 1]
        for i in range(len(sums)):
            for unit in range(len(biases)):
                sums[i, unit] += biases[unit]
        if layer < len(sizes) - 1:
            draw = step * len(sizes) + layer
            _activate(state.signals[layer], state.slopes[layer], sums.size, dropout, draw)


@_fast_kernel
def _activate(signals: Singles, slopes: Singles, size: int, dropout: float, draw: int) -> None:
    """x times a sigmoid of x, which is a smooth max(0, x). Some units are dropped."""
    limit, boost = np.uint32(dropout * 2**32), _single(1 / (1 - dropout))
    first = np.uint32(draw * size)
    for k in range(size):
        x = signals[k]
        root = _ONE / np.sqrt(_ONE + x * x)
        sigmoid = _HALF + _HALF * x * root
        kept = boost if _scrambled(np.uint32(first + np.uint32(k))) >= limit else _ZERO
        signals[k] = kept * x * sigmoid
        slopes[k] = kept * (sigmoid + _HALF * x * root * root * root)


@kernel
def _scrambled(count: np.uint32) -> np.uint32:
    """As good as a random number, but many can be made at once."""
    mixed = np.uint32(count * np.uint32(0x9E3779B1))
    return np.uint32(np.uint32(mixed ^ (mixed >> np.uint32(15))) * np.uint32(0x85EBCA6B))


@_fast_kernel
def _blame_outputs(state: State, examples: Examples, rows: Ints) -> None:
    """For the squared error and for the log loss alike, the answer less the target."""
    last = len(state.sizes) - 1
    answers = _batch(state.signals, state.sizes, last)
    blames = _batch(state.blames, state.sizes, last)
    for i in range(len(rows)):
        if examples.are_classes:
            _softmax_in_place(answers[i])
        weight = examples.weights[rows[i]] / _single(len(rows))
        for k in range(answers.shape[1]):
            blames[i, k] = weight * (answers[i, k] - examples.targets[rows[i], k])


@_fast_kernel
def _softmax_in_place(scores: Singles) -> None:
    top, total = scores[0], _ZERO
    for score in scores:
        top = max(top, score)
    for k in range(len(scores)):
        scores[k] = np.exp(max(scores[k] - top, _single(-20)))
        total += scores[k]
    for k in range(len(scores)):
        scores[k] /= total


@_fast_kernel
def _backward(state: State) -> None:
    sizes = state.sizes
    for layer in range(len(sizes) - 2, -1, -1):
        blames = _batch(state.blames, sizes, layer + 1)
        weights, gradient = (
            _layer(state.parameters, sizes, layer),
            _layer(state.gradient, sizes, layer),
        )
        np.dot(_batch(state.signals, sizes, layer).T, blames, gradient[:-1])
        _sum_lines(blames, gradient[len(gradient) - 1])
        if layer > 0:
            np.dot(blames, weights[:-1].T, _batch(state.blames, sizes, layer))
            earlier, slopes = state.blames[layer], state.slopes[layer]
            for k in range(len(blames) * sizes[layer]):
                earlier[k] *= slopes[k]
        else:  # a gate scales all the weights of its input
            for j in range(sizes[0]):
                total = _ZERO
                for unit in range(sizes[1]):
                    total += weights[j, unit] * gradient[j, unit]
                state.gradient[j] = total


@_fast_kernel
def _sum_lines(lines: Singles, totals: Singles) -> None:
    for k in range(len(totals)):
        totals[k] = _ZERO
    for i in range(len(lines)):
        for k in range(len(totals)):
            totals[k] += lines[i, k]


@_fast_kernel
def _step(state: State, step: int, settings: Settings) -> None:
    """Each parameter moves by its recent gradient, in units of that gradient's usual size."""
    rate = settings.learning_rate / np.sqrt(1 + step / _STEADY_STEPS)
    rate *= np.sqrt(1 - float(_SECOND_MEMORY) ** step) / (1 - float(_FIRST_MEMORY) ** step)
    usual, of_gates = _single(rate), _single(rate * _GATE_SPEED)
    kept = _single(max(0, 1 - rate * settings.decay))
    news, n_gates = _single(_AVERAGING / (step + _AVERAGING - 1)), state.sizes[0]
    parameters, average, gradients = state.parameters, state.average, state.gradient
    firsts, seconds = state.first_moment, state.second_moment
    for k in range(len(parameters)):
        gradient = gradients[k] + _TINY
        first = _FIRST_MEMORY * firsts[k] + (_ONE - _FIRST_MEMORY) * gradient
        second = _SECOND_MEMORY * seconds[k] + (_ONE - _SECOND_MEMORY) * (
            gradient * gradient + _TINY
        )
        firsts[k], seconds[k] = first, second
        move = (of_gates if k < n_gates else usual) * first / np.sqrt(second)
        parameters[k] = parameters[k] * kept - move
        average[k] += news * (parameters[k] - average[k])
