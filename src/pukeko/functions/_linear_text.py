"""Linear models as text."""

from collections.abc import Sequence

from pukeko.core.arrays import Floats
from pukeko.core.compat.text import format_number
from pukeko.core.model.figures import places


def linear_formula(
    names: Sequence[str], coef: Floats, intercept: float, *, decimals: int = 4, prefix: str = ""
) -> str:
    """One line for each nonzero term, aligned on the decimal point, and then the intercept.

    >>> import numpy as np
    >>> print(linear_formula(["size", "age", "noise"], np.array([12.5, -0.03, 0]), 7))
          12.5    * size
     +    -0.03   * age
     +     7
    """
    terms = [(c, f" * {prefix}{name}") for c, name in zip(coef.tolist(), names) if c != 0]
    lines: list[str] = []
    decimals = places(decimals)
    for value, name in [*terms, (intercept, "")]:
        whole, point, fraction = format_number(value, decimals).partition(".")
        sign = " + " if lines else "   "
        lines.append(f"{sign}{whole:>5}{point + fraction:<{decimals + 1}}{name}".rstrip())
    return "\n".join(lines)
