"""One name for several kernels, of which a job compiles only the one that it uses."""

from collections.abc import Callable
from typing import Any

from numba.extending import overload

from pukeko.core.runtime.references import Pipeline


def by_kind(versions: dict[type, Any]) -> Callable[..., Any]:
    """For use in kernels: the version for the class of the first argument, a named tuple.

    The choice is made when the caller is compiled, so it costs nothing as that runs. The
    versions must be kernels of one sort, such as `inline_kernel`.
    """

    def chosen(*arguments: Any) -> Any:
        return versions[type(arguments[0])](*arguments)

    options = {**next(iter(versions.values())).targetoptions, "pipeline_class": Pipeline}
    del options["nopython"]

    @overload(chosen, strict=False, jit_options=options)
    def _(*kinds: Any) -> Any:
        return versions[kinds[0].instance_class].py_func

    return chosen
