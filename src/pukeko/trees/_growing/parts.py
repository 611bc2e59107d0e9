"""Growing one large tree on all threads, with the same result on any number of them.

A large node is split on its own, and each of its children becomes a job. A job that is small enough
grows a whole subtree, from a copy of its rows' ranks that fits the processor's caches. The very
largest nodes share out their columns instead.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Records
from pukeko.core.runtime.progress import tracking
from pukeko.core.runtime.threads import run_each, thread_count
from pukeko.trees._growing.distribution import gather
from pukeko.trees._growing.growth import CURSOR, ROOT, SPELL, Growth, Report, in_spells
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.tree import NONE

_LEAST_SHARED_CELLS = 200_000  # a smaller tree is grown in one piece
_LEAST_JOB_CELLS = 10_000  # a smaller child is grown by its parent's job
_MOST_SUBTREE_CELLS = 400_000
_LEAST_SUBTREE_ROWS = 2000
_MOST_SPREAD = 8  # a job whose rows are fewer than one in so many gets its own copy of their ranks
_JOBS_PER_THREAD = 2
_LEAST_REPORTED_CELLS = 1_000_000
_PERCENT = 100


Finish = Callable[[Growth, Predictors], Growth]


class Grower(NamedTuple):
    """A learner's way to grow a tree."""

    step: Callable[..., None]
    """A kernel of a Growth, the Predictors and the tools, which heeds the cursor's survey."""
    tools_for: Callable[[int], tuple[Any, ...]]
    """Space and rules for so many rows. No two threads get the same."""
    finish: Finish | None = None
    """What to do with each subtree that is complete, and at last with the whole tree."""

    def grow(self, growth: Growth, data: Predictors, report: Report | None = None) -> Growth:
        tools = self.tools_for(_n_rows(growth))
        return self.finished(in_spells(growth, self.step, data, *tools, report=report), data)

    def finished(self, growth: Growth, data: Predictors) -> Growth:
        return self.finish(growth, data) if self.finish else growth


class _Job(NamedTuple):
    """A child that has yet to be grown."""

    family: Growth
    data: Predictors
    child: int
    n_rows: int
    place: int
    """In the whole tree."""


def grow_in_one_piece(growth: Growth, data: Predictors, grower: Grower) -> Growth:
    with _reporting(growth) as report:
        return grower.grow(growth, data, report)


def grow_in_parts(growth: Growth, data: Predictors, grower: Grower) -> Growth:
    """For a learner whose choice at a node depends on that node's rows alone."""
    n_rows, n_columns, n_threads = _n_rows(growth), len(growth.offers), thread_count()
    most_rows = max(_MOST_SUBTREE_CELLS // max(n_columns, 1), _LEAST_SUBTREE_ROWS)
    if n_threads > 1:
        most_rows = min(most_rows, n_rows // (_JOBS_PER_THREAD * n_threads))
    if n_rows <= most_rows or n_rows * n_columns < _LEAST_SHARED_CELLS:
        return grow_in_one_piece(growth, data, grower)

    def work(job: _Job) -> tuple[Growth, Predictors, list[tuple[int, int]]]:
        own, near, is_small = _branched_off(job), job.data, job.n_rows <= most_rows
        if is_small or _MOST_SPREAD * job.n_rows < near.ranks.shape[1]:
            rows = own.entries["row"][: job.n_rows]
            near, rows[:] = near.of_rows(rows), np.arange(job.n_rows)
        if is_small:
            return _nodes_only(grower.grow(own, near, report)), job.data, []
        own, left = _split_root(own, near, grower, report)
        return own, near, left

    with _reporting(growth) as report:
        top, left = _split_root(growth, data, grower, report)
        whole = _Grafts(top)
        waiting = [_Job(top, data, child, size, child) for child, size in left]
        while waiting:
            waiting.sort(key=lambda job: -job.n_rows)
            n_now = 1 if waiting[0].n_rows * n_columns > SPELL else len(waiting)
            wave, waiting = waiting[:n_now], waiting[n_now:]
            for job, (part, near, left) in zip(wave, run_each(work, wave)):
                shift = whole.add(part, job.place)
                waiting += [_Job(part, near, child, size, child + shift) for child, size in left]
    return grower.finished(whole.joined(), data)


def _n_rows(growth: Growth) -> int:
    return int(growth.nodes[ROOT]["stop"])


def _nodes_only(growth: Growth) -> Growth:
    """A copy without rows or room."""
    nodes = growth.grown_nodes()
    tallies, entries = growth.tallies[: len(nodes)].copy(), growth.entries[:0].copy()
    return growth._replace(nodes=_joined([nodes]), tallies=tallies, entries=entries)


def _joined(parts: list[Records]) -> Records:
    """As bytes, since NumPy copies records a field at a time."""
    return np.concatenate([part.view(np.uint8) for part in parts]).view(parts[0].dtype)


def _branched_off(job: _Job) -> Growth:
    """A tree whose root is the child, with all its rows."""
    family, child = job.family, job.family.nodes[job.child]
    width, most_children = family.tallies.shape[1], len(family.ends) - 1
    own = Growth.blank(job.n_rows, len(family.offers), width, most_children)
    gather(family.entries, family.nodes[ROOT], child, own.entries, 0)
    own.tallies[ROOT] = family.tallies[job.child]
    for name in ("share", "branch", "depth", "portion"):
        own.nodes[ROOT][name] = child[name]
    return own


def _split_root(
    growth: Growth, data: Predictors, grower: Grower, report: Report | None
) -> tuple[Growth, list[tuple[int, int]]]:
    """Decide on the root, and grow its small children. Lists the others, and their sizes."""
    n_rows, n_columns, cursor = _n_rows(growth), len(growth.offers), growth.cursor
    n_runs = min(n_columns, max(thread_count(), -(-n_rows * n_columns // SPELL)))
    if n_runs > 1:
        ends = [n_columns * run // n_runs for run in range(n_runs + 1)]

        def survey(run: int) -> None:
            own = np.array([cursor], (np.record, CURSOR))[0]
            own["survey_start"], own["survey_stop"] = ends[run], ends[run + 1]
            grower.step(growth._replace(cursor=own), data, *grower.tools_for(n_rows))

        run_each(survey, range(n_runs))
        cursor["is_surveyed"] = True
    tools, cursor["spell"] = grower.tools_for(n_rows), 1
    grower.step(growth, data, *tools)
    cursor["spell"] = SPELL
    growth.tell(report)

    children = growth.grown_nodes()[1:]
    sizes = children["stop"] - children["start"] + children["n_awaited"] * (children["share"] > 0)
    is_large = sizes * n_columns >= _LEAST_JOB_CELLS
    small = np.append(1 + np.flatnonzero(~is_large), NONE)
    cursor["current"], growth.nodes["after"][small[:-1]] = small[0], small[1:]
    left = [(1 + int(k), int(sizes[k])) for k in np.flatnonzero(is_large)]
    return in_spells(growth, grower.step, data, *tools, report=report), left


class _Grafts:
    """The nodes of a tree's parts, numbered as in the whole."""

    def __init__(self, top: Growth) -> None:
        self._top = top
        self._nodes: list[Records] = [top.grown_nodes()]
        self._n_nodes = len(self._nodes[0])
        self._tallies: list[Floats] = [top.tallies[: self._n_nodes]]
        self._roots: list[Records] = []
        self._places: list[int] = []

    def add(self, part: Growth, place: int) -> int:
        """Put a part's root in a leaf's place. Returns how far its other nodes have moved."""
        part, shift = _nodes_only(part), self._n_nodes - 1
        nodes = part.nodes
        nodes["first_child"] += shift
        nodes["parent"] = np.where(nodes["parent"] == ROOT, place, nodes["parent"] + shift)
        self._roots.append(nodes[:1])
        self._places.append(place)
        self._nodes.append(nodes[1:])
        self._tallies.append(part.tallies[1:])
        self._n_nodes += len(nodes) - 1
        return shift

    def joined(self) -> Growth:
        top, spare = self._top, len(self._top.ends)  # which kernels take for room to go on
        nodes = _joined([*self._nodes, np.zeros(spare, top.nodes.dtype)])
        tallies = np.concatenate([*self._tallies, np.zeros((spare, top.tallies.shape[1]))])
        if self._roots:
            roots = _joined(self._roots)
            roots["parent"] = nodes["parent"][self._places]
            nodes[self._places] = roots
        top.cursor["n_nodes"] = self._n_nodes
        return top._replace(nodes=nodes, tallies=tallies)


@contextmanager
def _reporting(growth: Growth) -> Iterator[Report | None]:
    """Give a function to call with each portion of a large tree that is done."""
    if _n_rows(growth) * len(growth.offers) < _LEAST_REPORTED_CELLS:
        yield None
        return
    done, lock = 0.0, threading.Lock()

    def report(portion: float) -> None:
        nonlocal done
        with lock:
            before, done = done, min(done + _PERCENT * portion, _PERCENT)
            for _ in range(round(done) - round(before)):
                advance()

    with tracking("Growing", _PERCENT) as advance:
        yield report
