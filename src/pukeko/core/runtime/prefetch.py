"""Asking for memory before it is needed, for kernels that visit large arrays in random order."""

from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

LINE_BYTES = 64
"""What one request brings."""


@intrinsic
def prefetch(typing_context: Any, array_kind: Any, place_kind: Any) -> Any:
    """Inside a kernel: start to load array[place], of a flat array. Any place is harmless."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(array_kind)(context, builder, arguments[0])
        address = builder.bitcast(builder.gep(array.data, [arguments[1]]), cgutils.voidptr_t)
        to_read, to_keep, as_data = map(cgutils.int32_t, (0, 3, 1))
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        request = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(request, [address, to_read, to_keep, as_data])
        return context.get_dummy_value()

    return numba.void(array_kind, numba.intp), build
