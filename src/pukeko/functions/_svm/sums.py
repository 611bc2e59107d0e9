"""Weighted sums of rows of kernel values, which both training and prediction come down to."""

from pukeko.core.arrays import Floats, Indices
from pukeko.core.runtime.jit import kernel, kernel_with
from pukeko.functions._svm.points import Compressed


@kernel_with(fastmath={"contract"})
def add_rows(values: Floats, rows: Indices, first: int, factors: Floats, total: Floats) -> None:
    """total += Σ factors[i] · values[rows[i] − first], four rows at a time to spare stores."""
    in_fours = rows.size - rows.size % 4
    for i in range(0, in_fours, 4):
        a, b, c, d = rows[i] - first, rows[i + 1] - first, rows[i + 2] - first, rows[i + 3] - first
        p, q, r, s = factors[i], factors[i + 1], factors[i + 2], factors[i + 3]
        for t in range(total.size):
            total[t] += p * values[a, t] + q * values[b, t] + r * values[c, t] + s * values[d, t]
    for i in range(in_fours, rows.size):
        a, p = rows[i] - first, factors[i]
        for t in range(total.size):
            total[t] += p * values[a, t]


@kernel
def add_terms(
    coefficients: Compressed, done: Indices, first: int, gram: Floats, sums: Floats
) -> None:
    """sums += coefficients[:, first : first + len(gram)] @ gram.

    Blocks come in order, and `done` marks how far each machine's entries have been used.
    """
    starts, vectors, values = coefficients
    for machine in range(sums.shape[0]):
        start = stop = done[machine]
        while stop < starts[machine + 1] and vectors[stop] < first + gram.shape[0]:
            stop += 1
        if stop > start:
            add_rows(gram, vectors[start:stop], first, values[start:stop], sums[machine])
        done[machine] = stop
