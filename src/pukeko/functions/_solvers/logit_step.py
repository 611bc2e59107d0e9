"""One Newton step towards a logistic model, as a weighted regression for each class.

SimpleLogistic and the LogitBoost family differ only in what does the regression. Arrays have a line
for each class.

J. Friedman, T. Hastie and R. Tibshirani, "Additive logistic regression: a statistical view of
boosting", Annals of Statistics 28, 337-407, 2000.
"""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.runtime.jit import kernel
from pukeko.functions._solvers.exponential import exp_of_negative


@kernel
def working_problem(shares: Floats, y: Floats, k: int, weights: Floats, bound: float) -> Floats:
    """Class k's regression, given its probabilities: a line of responses, and one of weights."""
    problem = np.empty((2, len(y)))
    responses, working = problem[0], problem[1]
    for i in range(len(y)):
        p, observed = shares[k, i], 1.0 if y[i] == k else 0.0
        response = (2 * observed - 1) * min(1 / (p if y[i] == k else 1 - p), bound)
        responses[i], working[i] = response, weights[i] * ((observed - p) / response)
    return problem


@kernel
def add_step(scores: Floats, steps: Floats) -> None:
    """Add the regressions' outputs to the scores, centred so that these keep summing to 0."""
    n_classes, n_rows = scores.shape
    means = np.zeros(n_rows)
    for k in range(n_classes):
        for i in range(n_rows):
            means[i] += steps[k, i]
    for i in range(n_rows):
        means[i] /= n_classes
    for k in range(n_classes):
        for i in range(n_rows):
            scores[k, i] += (steps[k, i] - means[i]) * (n_classes - 1) / n_classes


@kernel
def shares_of(scores: Floats) -> Floats:
    """The softmax of each row's scores."""
    n_classes, n_rows = scores.shape
    shares, tops, sums = np.empty(scores.shape), scores[0].copy(), np.zeros(n_rows)
    for k in range(1, n_classes):
        for i in range(n_rows):
            tops[i] = max(tops[i], scores[k, i])
    for k in range(n_classes):
        for i in range(n_rows):
            shares[k, i] = exp_of_negative(scores[k, i] - tops[i])
            sums[i] += shares[k, i]
    for k in range(n_classes):
        for i in range(n_rows):
            shares[k, i] /= sums[i]
    return shares


def log_losses(shares: Floats, y: Floats) -> Floats:
    """−ln of the probability that each row's own class has."""
    return -np.log(np.maximum(shares[y.astype(np.int64), np.arange(len(y))], 1e-300))
