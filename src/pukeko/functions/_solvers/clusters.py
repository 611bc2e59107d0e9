"""k-means, and a density for each cluster: the basis functions of RBFNetwork."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.scaling import Scaling
from pukeko.core.data.schema import Schema
from pukeko.core.data.statistics import label_weights, summarise
from pukeko.core.runtime.jit import kernel
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.stored import storable
from pukeko.core.table import Table
from pukeko.filters.columns.replace_missing import ReplaceMissingValues, typical_values

_MOST_ITERATIONS = 500


@storable(fill="any", means="numeric", deviations="numeric", log_shares="any, any")
class Cluster(NamedTuple):
    """Independent columns: a normal density for each numeric one, and label shares for the rest."""

    log_prior: float
    fill: Floats
    means: Floats
    deviations: Floats
    log_shares: list[Floats]

    def log_density(self, table: Table) -> Floats:
        columns = np.where(np.isnan(table.columns), self.fill[:, None], table.columns)
        nominal = table.schema.is_nominal
        distances = (columns[~nominal] - self.means[:, None]) / self.deviations[:, None]
        total = -np.square(distances.clip(-1e100, 1e100)).sum(axis=0) / 2
        for codes, log_shares in zip(columns[nominal].astype(np.int64), self.log_shares):
            total += log_shares[codes]
        return total + self.log_prior - np.log(self.deviations).sum()

    def fits(self, schema: Schema) -> bool:
        nominal = schema.is_nominal
        return (
            len(self.fill) == len(schema)
            and schema.allows_as_fill(self.fill)
            and len(self.means) == np.count_nonzero(~nominal)
            and [len(shares) for shares in self.log_shares] == schema.n_labels[nominal].tolist()
        )


def find_clusters(
    table: Table, k: int, seed: int, least_deviation: float, share: float
) -> list[Cluster]:
    """Cluster a group of rows that holds this `share` of all weight."""
    filler = ReplaceMissingValues()
    table = filler._train(table)
    labels, numeric = k_means(table, k, JavaRandom(seed)), ~table.schema.is_nominal
    wider = np.maximum(summarise(table).deviation[numeric], least_deviation)
    parts = [table.where(labels == label) for label in np.unique(labels)]
    clusters = []
    for part in parts:
        weight, means = part.weights.sum(), summarise(part).mean[numeric]
        deviations = np.sqrt((part.columns[numeric] - means[:, None]) ** 2 @ part.weights / weight)
        counts = [label_weights(part, j) + 1 for j in np.flatnonzero(~numeric).tolist()]
        prior = share * (1 + weight) / (len(parts) + table.weights.sum())
        deviations = np.where(deviations > least_deviation, deviations, wider)
        log_shares = [np.log(count / count.sum()) for count in counts]
        clusters.append(Cluster(float(np.log(prior)), filler.fill_, means, deviations, log_shares))
    return clusters


def k_means(table: Table, k: int, random: JavaRandom) -> Ints:
    """Each row's cluster. Numbers count within their range, and labels as equal or not."""
    nominal = table.schema.is_nominal
    scaling = Scaling.to_unit_range(summarise(table)).except_for(nominal)
    rows, centres = scaling.apply(table.by_row), _first_centres(table.by_row, k, random)
    labels = np.zeros(len(table), np.int64)
    for _ in range(_MOST_ITERATIONS):
        checkpoint()
        nearest = _nearest(rows, scaling.apply(centres), nominal)
        used, renumbered = np.unique(nearest, return_inverse=True)
        centres = np.array([typical_values(table.where(nearest == label)) for label in used])
        if (nearest == labels).all():
            break
        labels = renumbered
    return _nearest(rows, scaling.apply(centres), nominal)


def _first_centres(rows: Floats, k: int, random: JavaRandom) -> Floats:
    """Distinct rows, drawn without replacement."""
    order = np.arange(len(rows))
    centres: dict[tuple[float, ...], None] = {}
    for last in reversed(range(len(rows))):
        drawn = random.next_below(last + 1)
        centres[tuple(rows[order[drawn]])] = None
        order[drawn] = order[last]
        if len(centres) == k:
            break
    return np.array(list(centres))


@kernel
def _nearest(rows: Floats, centres: Floats, is_nominal: Bools) -> Ints:
    nearest = np.zeros(len(rows), np.int64)
    for i in range(len(rows)):
        least = np.inf
        for c in range(len(centres)):
            distance = 0.0
            for j in range(len(is_nominal)):
                gap = rows[i, j] - centres[c, j]
                if is_nominal[j] and gap != 0:
                    gap = 1.0
                distance += gap * gap
            if distance < least:
                least, nearest[i] = distance, c
    return nearest
