"""The loss of multinomial logistic regression, and its derivatives.

It is −Σ wᵢ ln P(yᵢ | xᵢ) + λ‖β‖², where P is the softmax of the class scores and the last class has
score 0. Arrays hold one row for each of the other classes.
"""

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.runtime.jit import kernel
from pukeko.functions._solvers.design import DenseDesign, Design

_BLOCK_CELLS = 2**15  # so many fit the processor's cache, with what is made from them
_FEW_MODELS = 2


class LogLoss:
    def __init__(
        self, design: Design, classes: Ints, n_classes: int, weights: Floats, ridge: float
    ) -> None:
        self.design, self.classes, self.weights = design, classes, weights
        self.truth = np.arange(n_classes - 1)[:, None] == classes
        self.ridge = np.append(np.full(design.width - 1, ridge), 0.0)

    def sample(self, stride: int, first: int = 0) -> "LogLoss":
        """An estimate of this loss, from one row in so many."""
        assert isinstance(self.design, DenseDesign)
        rows = slice(first, None, stride)
        design, weights = self.design.take(rows), self.weights[rows] * stride
        return LogLoss(design, self.classes[rows], len(self.truth) + 1, weights, self.ridge[0])

    def evaluate(self, coef: Floats) -> tuple[float, Floats]:
        """The loss, and the probabilities that its derivatives are made of."""
        all_scores, loss = self.design.scores(coef), (self.ridge * coef**2).sum()
        step = 1 + _BLOCK_CELLS // len(coef)
        for start in range(0, len(self.weights), step):
            rows = slice(start, start + step)
            scores = all_scores[:, rows]
            top = scores.max(axis=0, initial=0.0)
            own = (scores * self.truth[:, rows]).sum(axis=0)
            powers = np.exp(scores - top)
            sums = powers.sum(axis=0) + np.exp(-top)
            loss += self.weights[rows] @ (np.log(sums) + (top - own))
            np.divide(powers, sums, out=scores)
        return float(loss), all_scores

    def gradient(self, coef: Floats, p: Floats) -> Floats:
        errors = p - self.truth
        errors *= self.weights
        return self.design.moments(errors) + 2 * self.ridge * coef

    def hessian_times(self, direction: Floats, p: Floats) -> Floats:
        change = p * self.design.scores(direction)
        change -= p * change.sum(axis=0)
        return self.design.moments(change * self.weights) + 2 * self.ridge * direction

    def hessian_diagonal(self, p: Floats) -> Floats:
        return self.design.square_moments(p * (1 - p) * self.weights) + 2 * self.ridge

    def hessian(self, p: Floats) -> Floats:
        """Block (k, l) is Σ wᵢ pᵢₖ (δₖₗ − pᵢₗ) xᵢxᵢᵀ. It is symmetric, and equals block (l, k)."""
        design, n_models = self.design, len(p)
        assert isinstance(design, DenseDesign)
        if n_models <= _FEW_MODELS:
            blocks = np.array([
                (1 if k == m else -1)
                * design.weighted_gram(self.weights * p[k] * (1 - p[k] if k == m else p[m]))
                for k, m in zip(*np.triu_indices(n_models))
            ])  # fmt: skip
        else:
            blocks = self._half_blocks(design, p)[:, _places_of_pairs(design.width)]
        size = n_models * design.width
        hessian = blocks[_places_of_pairs(n_models)].transpose(0, 2, 1, 3).reshape(size, size)
        return hessian + np.diag(np.tile(2 * self.ridge, n_models))

    def _half_blocks(self, design: DenseDesign, p: Floats) -> Floats:
        """Pairs of classes by pairs of columns, so that the latter's products are made once."""
        n_pairs, n_products = (n * (n + 1) // 2 for n in (len(p), design.width))
        sums, own = np.zeros((n_pairs, n_products)), _places_of_pairs(len(p)).diagonal()
        for rows, block in design.blocks(n_pairs + n_products):
            shares, weights = p[:, rows].copy(), self.weights[rows]
            curvatures = _products_of_pairs(shares)
            curvatures[own] = shares * (shares - 1)
            curvatures *= weights
            sums -= curvatures @ _products_of_pairs(block).T
        return sums


def _places_of_pairs(n: int) -> Ints:
    """Where `_products_of_pairs` puts that of lines a and b."""
    places, (first, second) = np.empty((n, n), np.int64), np.triu_indices(n)
    places[first, second] = places[second, first] = np.arange(len(first))
    return places


@kernel
def _products_of_pairs(lines: Floats) -> Floats:
    n, length = lines.shape
    products, place = np.empty((n * (n + 1) // 2, length)), 0
    for a in range(n):
        for b in range(a, n):
            for i in range(length):
                products[place, i] = lines[a, i] * lines[b, i]
            place += 1
    return products
