"""Exact nearest neighbours, ties included.

The stored rows are sorted into small blocks of rows that lie close together. A query measures its
distance to each block's bounding box, and skips the blocks that cannot hold a neighbour.
"""

import math
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.runtime.jit import borrowed, inline_kernel, kernel, unsigned
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.stored import storable

BLOCK = 64
EQUALLY, BY_INVERSE_DISTANCE, BY_SIMILARITY = range(3)


class Measure(NamedTuple):
    """Distances are compared as the sum of the columns' gaps to a power, without its root."""

    power: float
    """If it is infinite, the largest gap takes the place of the sum."""
    least: float
    """A row that is nearer is passed over."""


@storable(
    blocks=f"blocks, columns, {BLOCK}",
    lows="columns, blocks",
    highs="columns, blocks",
    y="rows",
    weights="rows",
    is_nominal="columns",
    ends="columns, 2",
)
class Store(NamedTuple):
    blocks: Floats
    """Blocks by columns by rows. The last block is padded."""
    lows: Floats
    highs: Floats
    """The boxes, columns by blocks. A side is infinite where the block has a missing value."""
    y: Floats
    weights: Floats
    is_nominal: Bools
    ends: Floats
    """Each column's least and greatest value. A missing value is as far away as these allow."""

    @classmethod
    def of(
        cls, columns: Floats, y: Floats, weights: Floats, is_nominal: Bools, ends: Floats
    ) -> "Store":
        order = _close_together(np.where(np.isnan(columns), 0.0, columns), is_nominal)
        padded = np.pad(order, (0, -len(order) % BLOCK), "edge")
        blocks = columns.take(padded, axis=1).reshape(len(columns), len(padded) // BLOCK, BLOCK)
        lows, highs = (np.ascontiguousarray(side(axis=2)) for side in (blocks.min, blocks.max))
        lows[np.isnan(lows)], highs[np.isnan(highs)] = -np.inf, np.inf
        blocks = np.ascontiguousarray(blocks.transpose(1, 0, 2))
        return cls(blocks, lows, highs, y[order], weights[order], is_nominal, ends)

    def own_rows(self) -> Floats:
        rows = self.blocks.transpose(0, 2, 1).reshape(BLOCK * len(self.blocks), len(self.ends))
        return np.ascontiguousarray(rows[: len(self.y)])

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.y), len(self.ends)

    def _is_sound(self) -> bool:
        return len(self.blocks) == math.ceil(len(self.y) / BLOCK) and not np.isnan(self.y).any()


def _close_together(columns: Floats, is_nominal: Bools) -> Ints:
    """Halve the rows along their widest column, again and again."""
    order = np.arange(columns.shape[1])
    spans = [(0, len(order))] if len(columns) else []
    while spans:
        checkpoint()
        start, stop = spans.pop()
        if stop - start > BLOCK:
            rows, half = order[start:stop], (stop - start + BLOCK) // (2 * BLOCK) * BLOCK
            values = columns[_widest(columns, rows, is_nominal)][rows]
            order[start:stop] = rows[values.argpartition(half)]
            spans += [(start, start + half), (start + half, stop)]
    return order


@kernel
def _widest(columns: Floats, rows: Ints, is_nominal: Bools) -> int:
    """Judged by the distances between a few pairs of the rows."""
    best, most, step = 0, 0.0, 1 + len(rows) // 128
    for j in range(len(columns)):
        spread = 0.0
        for i in range(0, len(rows) // 2, step):
            gap = columns[j, rows[i]] - columns[j, rows[len(rows) - 1 - i]]
            spread += (gap != 0) if is_nominal[j] else gap * gap
        if spread > most:
            best, most = j, spread
    return best


@kernel
def poll(
    store: Store,
    queries: Floats,
    measure: Measure,
    counts: Ints,
    weighting: int,
    n_classes: int,
    first_own: int,
) -> Floats:
    """For each query and each number of neighbours, the votes for each class, or Σvote·y and Σvote.

    If the queries are stored rows, from `first_own` on, each leaves itself out.
    """
    store = borrowed(store)
    votes = np.zeros((len(queries), len(counts), n_classes if n_classes else 2))
    nearest, bounds = np.empty(counts[-1]), np.empty(len(store.blocks))
    rows, sums = np.empty(len(store.y), np.int64), np.empty(len(store.y))
    space, waiting = np.empty(BLOCK), np.empty(len(bounds), np.int64)
    for q in range(len(queries)):
        own = first_own + q if first_own >= 0 else -1
        n_found = _search(
            store, queries[q], measure, own, nearest, bounds, waiting, space, rows, sums
        )
        for i in range(n_found):
            distance = _root(sums[i], measure.power) / math.sqrt(max(queries.shape[1], 1))
            y = store.y[rows[i]]
            vote = store.weights[rows[i]]
            if weighting == BY_INVERSE_DISTANCE:
                vote /= distance + 0.001
            elif weighting == BY_SIMILARITY:
                vote *= max(1 - distance, 0.0)
            for c in range(len(counts)):
                if sums[i] <= nearest[counts[c] - 1]:
                    if n_classes:
                        votes[q, c, int(y)] += vote
                    else:
                        votes[q, c, 0] += vote * y
                        votes[q, c, 1] += vote
    return votes


@kernel
def distances_to_all(store: Store, query: Floats, measure: Measure) -> Floats:
    """For a store whose `y` is each row's position. A row that is passed over is infinitely far."""
    store = borrowed(store)
    distances, space = np.empty(len(store.y)), np.empty(BLOCK)
    for block in range(len(store.blocks)):
        _block_distances(store, block, query, measure.power, space)
        for i in range(min(BLOCK, len(store.y) - block * BLOCK)):
            distance = _root(space[i], measure.power) if space[i] >= measure.least else math.inf
            distances[int(store.y[block * BLOCK + i])] = distance
    return distances


@kernel
def _search(
    store: Store,
    query: Floats,
    measure: Measure,
    own: int,
    nearest: Floats,
    bounds: Floats,
    waiting: Ints,
    space: Floats,
    rows: Ints,
    sums: Floats,
) -> int:
    """Fill `nearest` with the least sums. List all rows that were ever as near."""
    _box_distances(store, query, measure.power, bounds)
    for place in range(len(nearest)):
        nearest[place] = np.inf
    if len(bounds) == 0:
        return 0
    first, least = 0, np.inf
    for block in range(len(bounds)):
        first, least = (block, bounds[block]) if bounds[block] < least else (first, least)
    count = _visit(store, first, query, measure, own, nearest, space, rows, sums, 0)
    # Outwards from the nearest block, since blocks that stand together lie together.
    n_waiting, reach = 0, nearest[-1]
    for step in range(1, len(bounds)):
        above, below = first + step, first - step
        if above < len(bounds):
            waiting[unsigned(n_waiting)] = above
            n_waiting += not bounds[unsigned(above)] > reach
        if below >= 0:
            waiting[unsigned(n_waiting)] = below
            n_waiting += not bounds[unsigned(below)] > reach
    for block in waiting[:n_waiting]:
        if not bounds[block] > nearest[-1]:
            count = _visit(store, block, query, measure, own, nearest, space, rows, sums, count)
    return count


@kernel
def _visit(
    store: Store,
    block: int,
    query: Floats,
    measure: Measure,
    own: int,
    nearest: Floats,
    space: Floats,
    rows: Ints,
    sums: Floats,
    count: int,
) -> int:
    """Take in a block's near rows, after the `count` that are listed. Returns the new count."""
    _block_distances(store, block, query, measure.power, space)
    reach, n_near = nearest[-1], 0
    for i in range(BLOCK):
        n_near += space[i] <= reach
    if n_near == 0:
        return count
    end = count  # listing them first spares the processor a guess for every row
    for i in range(min(BLOCK, len(store.y) - block * BLOCK)):
        rows[unsigned(end)] = i
        end += space[i] <= reach
    for i in rows[count:end]:
        if measure.least <= space[i] <= nearest[-1] and block * BLOCK + i != own:
            rows[count], sums[count] = block * BLOCK + i, space[i]
            count += 1
            passed = space[i]
            for place in range(len(nearest)):
                nearest[place], passed = min(nearest[place], passed), max(nearest[place], passed)
    return count


@kernel
def _box_distances(store: Store, query: Floats, power: float, bounds: Floats) -> None:
    if power == 2:
        _sum_box_gaps(store, query, 2.0, bounds)
    else:
        _sum_box_gaps(store, query, power, bounds)


@inline_kernel
def _sum_box_gaps(store: Store, query: Floats, power: float, bounds: Floats) -> None:
    for block in range(len(bounds)):
        bounds[block] = 0.0
    for j in range(len(query)):
        x, most = query[j], 1.0 if store.is_nominal[j] else np.inf
        if np.isnan(x):
            continue
        for block in range(len(bounds)):
            gap = min(max(store.lows[j, block] - x, x - store.highs[j, block], 0.0), most)
            bounds[block] = _with_gap(bounds[block], gap, power)


@kernel
def _block_distances(store: Store, block: int, query: Floats, power: float, sums: Floats) -> None:
    """Each usual power gets a copy of the loops, in which it is a constant, for vector code."""
    if power == 2:
        _sum_gaps(store, block, query, 2.0, sums)
    elif power == 1:
        _sum_gaps(store, block, query, 1.0, sums)
    else:
        _sum_gaps(store, block, query, power, sums)


@inline_kernel
def _sum_gaps(store: Store, block: int, query: Floats, power: float, sums: Floats) -> None:
    cells, is_nominal, ends = store.blocks[block], store.is_nominal, store.ends
    for i in range(BLOCK):
        sums[i] = 0.0
    j = 0
    while j < len(query):
        if j + 4 <= len(query) and _are_plain(store, block, query, j):
            a, b, c, d = query[j], query[j + 1], query[j + 2], query[j + 3]
            for i in range(BLOCK):  # four at once spare most of the loading and storing
                own = _with_gap(sums[i], abs(cells[j, i] - a), power)
                own = _with_gap(own, abs(cells[j + 1, i] - b), power)
                own = _with_gap(own, abs(cells[j + 2, i] - c), power)
                sums[i] = _with_gap(own, abs(cells[j + 3, i] - d), power)
            j += 4
            continue
        x, low, high = query[j], ends[j, 0], ends[j, 1]
        if is_nominal[j]:
            for i in range(BLOCK):
                sums[i] = _with_gap(sums[i], 1.0 if cells[j, i] != x else 0.0, power)
        elif np.isnan(x):
            for i in range(BLOCK):
                value = cells[j, i]
                gap = high - low if np.isnan(value) else max(high - value, value - low)
                sums[i] = _with_gap(sums[i], gap, power)
        else:
            farthest = max(high - x, x - low)
            for i in range(BLOCK):
                gap = abs(cells[j, i] - x)
                sums[i] = _with_gap(sums[i], farthest if np.isnan(gap) else gap, power)
        j += 1


@inline_kernel
def _are_plain(store: Store, block: int, query: Floats, first: int) -> bool:
    """Whether four columns have only known numbers, in both the block and the query."""
    for j in range(first, first + 4):
        if store.is_nominal[j] or np.isnan(query[j]) or store.highs[j, block] == np.inf:
            return False
    return True


@inline_kernel
def _with_gap(total: float, gap: float, power: float) -> float:
    if power == 2:
        return total + gap * gap
    if power == 1:
        return total + gap
    return max(total, gap) if power == math.inf else total + gap**power


@inline_kernel
def _root(total: float, power: float) -> float:
    if power == 2:
        return math.sqrt(total)
    return total if power == 1 or power == math.inf else total ** (1 / power)
