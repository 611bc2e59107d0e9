"""What pukeko spares Numba's compiler changes no result, and no other code."""

import gc
import sys
from collections import namedtuple

import numba
import numpy as np
import pytest

from pukeko.core.runtime.compiler import Kernel

Pair = namedtuple("Pair", "left right")


def uncached(function):
    made = Kernel(function, {})
    made._cache = numba.core.caching.NullCache()
    return made


def counts_references(made):
    return any(own.target_context.enable_nrt for own in made.overloads.values())


def test_a_callee_is_compiled_once_whatever_constants_it_is_given():
    @uncached
    def double(x):
        return 2 * x

    @uncached
    def caller(x):
        return double(1) + double(2) + double(x)

    assert (caller(3), double(4)) == (12, 8)
    assert len(double._callee.signatures) == 1


def looks(pair):
    again, total = Pair(pair.right[1:], pair.left), 0.0
    for k, value in enumerate(again.left):
        total += value * again.right[k]
    return total


def makes(pair):
    return np.ones(2)[1] + pair.left[0]


def picks(pair):
    return pair.left[pair.left > 0][0]


def shifts(pair):
    pair.left[1:] = pair.left[:-1]
    return pair.left[2]


def returns(pair):
    return pair.left[1:]


@pytest.mark.parametrize("function", [looks, makes, picks, shifts, returns])
def test_references_are_counted_only_where_an_array_is_made_or_returned(function):
    def pair():
        return Pair(np.arange(3.0), np.arange(3.0))

    inner = uncached(function)
    outer = uncached(lambda pair: inner(pair))
    given = pair()
    before = sys.getrefcount(given.left)
    assert np.array_equal(outer(given), function(pair()))
    after = sys.getrefcount(given.left)  # pytest would hold one more inside the assertion
    assert after == before
    assert counts_references(inner._callee) == (function is not looks)


def test_other_code_is_compiled_as_ever():
    uncached(lambda n: np.zeros(n, np.int8)[0])(2)
    theirs = numba.njit(lambda n: np.zeros(n, np.int8))
    assert theirs(2).tolist() == [0, 0]
    assert type(theirs.overloads[theirs.signatures[0]].library).__module__.startswith("numba")
    assert gc.isenabled()
