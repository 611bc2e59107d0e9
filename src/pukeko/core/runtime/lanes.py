"""Eight numbers that a kernel computes with as one.

The compiler turns long loops into vector instructions by itself, but on lines of a few dozen cells
most of the time then goes into their ends. A kernel that pads its lines to whole `LANES` can say
what it means instead. Lanes add and multiply, with each other and with numbers, and a product may
be fused with a sum. A processor with narrower registers takes them in parts.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from pukeko.core.arrays import Floats

LANES = 8

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_PLACES = ir.VectorType(cgutils.int32_t, LANES)


class _LanesType(types.Type):
    pass


_LANES_TYPE = _LanesType("lanes")
_OPERANDS = (_LANES_TYPE, _LANES_TYPE), (_LANES_TYPE, types.float64), (types.float64, _LANES_TYPE)
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def aligned_empty(n_lines: int, width: int) -> Floats:
    """It starts where a line of the processor's cache does, so that no load straddles two."""
    room = np.empty(n_lines * width + LANES)
    start = -room.ctypes.data // 8 % LANES
    return room[start : start + n_lines * width].reshape(n_lines, width)


def aligned_zeros(n_lines: int, width: int) -> Floats:
    """With lines that are padded to whole lanes."""
    zeros = aligned_empty(n_lines, width + -width % LANES)
    zeros.fill(0)
    return zeros


def padded(lines: Floats) -> Floats:
    """A copy, with zeros up to whole lanes."""
    copy = aligned_zeros(*lines.shape)
    copy[:, : lines.shape[1]] = lines
    return copy


@intrinsic
def lanes_at(typing_context: Any, array: Any, line: Any, start: Any) -> Any:
    """array[line, start : start + LANES]."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, array, *arguments), align=8)

    return (_LANES_TYPE(array, types.intp, types.intp), build) if _has_lines(array) else None


@intrinsic
def put_lanes(typing_context: Any, array: Any, line: Any, start: Any, lanes: Any) -> Any:
    """array[line, start : start + LANES] = lanes."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[3], _address(context, builder, array, *arguments[:3]), align=8)
        return context.get_dummy_value()

    signature = types.void(array, types.intp, types.intp, _LANES_TYPE)
    return (signature, build) if _has_lines(array) else None


@intrinsic
def all_lanes(typing_context: Any, number: Any) -> Any:
    """That number in every lane."""
    return _LANES_TYPE(types.float64), lambda context, builder, _, own: _spread(builder, own[0])


@intrinsic
def sum_of_lanes(typing_context: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (sums,), half = arguments, LANES
        while half := half // 2:
            partners = _PLACES([lane ^ half for lane in range(LANES)])
            sums = builder.fadd(sums, builder.shuffle_vector(sums, sums, partners))
        return builder.extract_element(sums, cgutils.int32_t(0))

    return types.float64(_LANES_TYPE), build


def _has_lines(array: Any) -> bool:
    return (array.dtype, array.ndim, array.layout) == (types.float64, 2, "C")


def _address(context: Any, builder: Any, kind: Any, array: Any, line: Any, start: Any) -> Any:
    """The last lane's cell is looked up too, for the runs of the tests that check bounds."""
    own, last = context.make_array(kind)(context, builder, array), start.type(LANES - 1)
    for place in (builder.add(start, last), start):
        cell = cgutils.get_item_pointer(
            context, builder, kind, own, [line, place], boundscheck=context.enable_boundscheck
        )
    return builder.bitcast(cell, _VECTOR.as_pointer())


def _spread(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    first = builder.insert_element(_VECTOR(ir.Undefined), value, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, _PLACES([0] * LANES))


def _define(instruction: str, *operations: Callable[..., Any]) -> None:
    def result_type(a: Any, b: Any) -> Any:
        return _LANES_TYPE if (a, b) in _OPERANDS else None

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        operands = (_spread(builder, own) for own in arguments)
        return getattr(builder, instruction)(*operands, flags=["contract"])

    for operation in operations:
        type_callable(operation)(lambda context: result_type)
        for kinds in _OPERANDS:
            lower_builtin(operation, *kinds)(build)


_define("fadd", operator.add, operator.iadd)
_define("fmul", operator.mul)
