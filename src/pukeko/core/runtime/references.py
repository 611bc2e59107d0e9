"""Sparing kernels the counting of references to arrays.

Numba counts for every array in every variable, atomically. With tuples of many arrays, that can
cost more than the work on a small node of a tree. A function that neither makes an array nor
returns one sees only those of its caller, which outlive it, and need not count.
"""

from typing import Any

from numba import types
from numba.core import ir
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import AnalysisPass, register_pass
from numba.core.typed_passes import IRLegalization

_LOOKING = {"cast", "getattr", "build_tuple", "exhaust_iter", "getiter", "iternext", "pair_first"}
_INDEXING = {"getitem", "static_getitem"}
_WRAPPING = {"enumerate", "zip", "borrowed"}


class Pipeline(CompilerBase):
    """Numba's passes, and then ours."""

    def define_pipelines(self) -> list[Any]:
        passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_SpareCounting, IRLegalization)
        passes.finalize()
        return [passes]


@register_pass(mutates_CFG=False, analysis_only=True)
class _SpareCounting(AnalysisPass):
    _name = "spare_counting"

    def __init__(self) -> None:
        AnalysisPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        statements = (own for block in state.func_ir.blocks.values() for own in block.body)
        if not _is_counted(state, state.return_type) and not any(
            _may_make_array(state, statement) for statement in statements
        ):
            state.targetctx = state.targetctx.subtarget(enable_nrt=False)
            vars(state.targetctx).pop("nrt", None)  # a cached property
        return False


def _is_counted(state: Any, kind: Any) -> bool:
    return state.targetctx.data_model_manager[kind].contains_nrt_meminfo()


def _may_make_array(state: Any, statement: Any) -> bool:
    """It errs on the side of yes."""

    def holds_array(variable: Any) -> bool:
        return variable is not None and _is_counted(state, state.typemap[variable.name])

    if isinstance(statement, ir.SetItem | ir.StaticSetItem):  # a[:] = b may copy b first
        index = statement.index if isinstance(statement, ir.SetItem) else statement.index_var
        return holds_array(statement.value) or holds_array(index)
    if not isinstance(statement, ir.Assign) or not isinstance(statement.value, ir.Expr):
        return False
    step = statement.value
    if not holds_array(statement.target) or step.op in _LOOKING:
        return False
    if step.op in _INDEXING:  # a view, unless the index is an array
        return holds_array(step.index if step.op == "getitem" else step.index_var)
    if step.op == "call":
        function = state.typemap[step.func.name]
        name = getattr(getattr(function, "typing_key", None), "__name__", None)
        return not (isinstance(function, types.NamedTupleClass) or name in _WRAPPING)
    return True
