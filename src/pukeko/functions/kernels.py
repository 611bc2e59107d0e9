"""Kernels: the measures of likeness between rows that a support vector machine can use."""

from typing import Any

import numpy as np
from scipy import sparse

from pukeko.core.arrays import Floats, Matrix
from pukeko.core.compat.text import java_number
from pukeko.core.errors import OptionError
from pukeko.core.model.component import Component
from pukeko.core.options import Option, declare, real, switch
from pukeko.functions._svm.formulas import MOST_MULTIPLICATIONS, decay, raise_to
from pukeko.functions._svm.points import Points, as_points, dot_products, squared_distances
from pukeko.functions._svm.rows import Formula

PACKAGE = "weka.classifiers.functions.supportVector"
NOT_FINITE = (
    "The kernel's values are too large or undefined on these rows. Scale the data with "
    "scaling='normalize' (-N 0), or give the kernel a smaller, whole exponent."
)
_MOST_ERROR = 1e-9  # in a kernel value between 0 and 1


class Kernel(Component):
    """A function k(x, z) that is a dot product in some space. Subclasses write `_fill`."""

    _role = "kernel"
    _ignored_flags = {"-C": True, "-output-debug-info": False, "-no-checks": False}

    @property
    def _is_linear(self) -> bool:
        """Whether k(x, z) is x·z, so that a machine boils down to one weight per column."""
        return False

    def __call__(self, A: Matrix, B: Matrix) -> Floats:
        """The matrix of k(a, b), for every row a of A and b of B."""
        if sparse.issparse(A) or sparse.issparse(B):
            A, B = sparse.csr_array(A), sparse.csr_array(B)
        return self._gram(as_points(A), as_points(B))

    def _gram(self, a: Points, b: Points) -> Floats:
        """The matrix of k(aᵢ, bⱼ)."""
        out = np.empty((a.size, b.size))
        self._fill(a, b, out)
        return out

    def _fill(self, a: Points, b: Points, out: Floats) -> None:
        """Set out[i, j] to k(aᵢ, bⱼ)."""
        raise NotImplementedError

    def _formula(self, points: Points) -> Formula | None:
        """The same function in a form that compiled code can evaluate on these, if it has one."""
        return None

    def _extra_diagonal(self, points: Points) -> Floats | None:
        """What training adds to each row's kernel value with itself, if anything."""
        return None

    def describe(self) -> str:
        """The kernel's name and formula."""
        raise NotImplementedError


class PolyKernel(Kernel):
    """The polynomial kernel (x·z)ᵉ, or (x·z + 1)ᵉ. By default it is linear.

    It stands for all products of e columns, without ever forming them.

    References
    ----------
    .. [1] B. Boser, I. Guyon and V. Vapnik, "A training algorithm for optimal margin
       classifiers", Proceedings of COLT, 144-152, 1992.

    Examples
    --------
    >>> PolyKernel(exponent=2, lower_order=True)([[1, 2]], [[3, 0], [0, 0]]).tolist()
    [[16.0, 1.0]]
    """

    _weka_name = f"{PACKAGE}.PolyKernel"

    exponent: float = real("-E", "The degree e.", default=1.0)
    lower_order: bool = switch("-L", "Add 1, which brings in products of fewer than e columns.")

    @property
    def _is_linear(self) -> bool:
        return self.exponent == 1 and not self.lower_order

    def _formula(self, points: Points) -> Formula | None:
        is_whole = self.exponent in range(1, MOST_MULTIPLICATIONS + 1)
        if not is_whole:
            return None
        return Formula(constant=1.0 if self.lower_order else 0.0, degree=int(self.exponent))

    def _fill(self, a: Points, b: Points, out: Floats) -> None:
        dot_products(a, b, out)
        if self.lower_order:
            out += 1
        raise_to(out, self.exponent)

    def describe(self) -> str:
        name = "Linear Kernel" if self.exponent == 1 else "Poly Kernel"
        formula = "<x,y>"
        if self.lower_order:
            name += " with lower order"
            formula = "<x,y> + 1" if self.exponent == 1 else "(<x,y> + 1)"
        power = "" if self.exponent == 1 else f"^{java_number(self.exponent)}"
        return f"{name}: K(x,y) = {formula}{power}"


class NormalizedPolyKernel(Kernel):
    """The polynomial kernel scaled so that every row is alike to itself by exactly 1.

    That is the cosine of the angle between two rows, to the power e. It suits data such as word
    counts, where a row's direction matters and its length does not.

    References
    ----------
    .. [1] A. Graf and S. Borer, "Normalization in support vector machines", Pattern Recognition
       (DAGM), 277-282, 2001.

    Examples
    --------
    >>> NormalizedPolyKernel(exponent=2)([[1, 0]], [[5, 0], [3, 3], [0, 2]]).round(6).tolist()
    [[1.0, 0.5, 0.0]]
    """

    _weka_name = f"{PACKAGE}.NormalizedPolyKernel"

    exponent: float = real("-E", "The degree e.", default=1.0)
    lower_order: bool = switch("-L", "Add 1 to every dot product.")

    def _fill(self, a: Points, b: Points, out: Floats) -> None:
        dot_products(a, b, out)
        if self.lower_order:
            out += 1
        out *= self._inverse_lengths(a)[:, np.newaxis]
        out *= self._inverse_lengths(b)
        raise_to(out, self.exponent)

    def _squared_lengths(self, points: Points) -> Floats:
        return points.squared_norms + 1 if self.lower_order else points.squared_norms

    def _inverse_lengths(self, points: Points) -> Floats:
        lengths = np.sqrt(self._squared_lengths(points))
        return np.divide(1, lengths, out=np.zeros(points.size), where=lengths > 0)

    def _extra_diagonal(self, points: Points) -> Floats | None:
        """A row of zeros has no direction, but in training it is still alike to itself."""
        empty = self._squared_lengths(points) == 0
        return empty.astype(np.float64) if empty.any() else None

    def describe(self) -> str:
        power = java_number(self.exponent)
        order = " with lower order" if self.lower_order else ""
        xy, xx, yy = (
            f"(<{pair}>+1)^{power}" if self.lower_order else f"<{pair}>^{power}"
            for pair in ("x,y", "x,x", "y,y")
        )
        return f"Normalized Poly Kernel{order}: K(x,y) = {xy}/({xx}*{yy})^(1/2)"


class RBFKernel(Kernel):
    """The radial basis function kernel exp(−γ·‖x − z‖²): a bell around each row.

    References
    ----------
    .. [1] B. Schölkopf and A. Smola, "Learning with Kernels", MIT Press, 2002.

    Examples
    --------
    >>> RBFKernel(gamma=0.5)([[0, 0]], [[0, 0], [1, 1]]).round(4).tolist()
    [[1.0, 0.3679]]
    """

    _weka_name = f"{PACKAGE}.RBFKernel"

    gamma: float = real("-G", "How fast likeness fades with distance.", default=0.01, above=0)

    def _fill(self, a: Points, b: Points, out: Floats) -> None:
        squared_distances(a, b, out, most_error=_MOST_ERROR / self.gamma)
        decay(out, float(self.gamma))

    def _formula(self, points: Points) -> Formula | None:
        is_exact = points.distance_error() * self.gamma <= _MOST_ERROR
        return Formula(gamma=float(self.gamma)) if is_exact else None

    def describe(self) -> str:
        return f"RBF Kernel: K(x,y) = exp(-{java_number(self.gamma)}*(x-y)^2)"


class Puk(Kernel):
    """The Pearson VII universal kernel, 1 / (1 + 4·(2^(1/ω) − 1)·‖x − z‖²/σ²)^ω.

    It is a peak whose tails can be anything from heavy (small ω) to Gaussian (large ω).

    References
    ----------
    .. [1] B. Üstün, W. Melssen and L. Buydens, "Facilitating the application of support vector
       regression by using a universal Pearson VII function based kernel", Chemometrics and
       Intelligent Laboratory Systems 81, 29-40, 2006.

    Examples
    --------
    >>> Puk(sigma=2)([[0]], [[0], [1], [3]]).tolist()
    [[1.0, 0.5, 0.1]]
    """

    _weka_name = f"{PACKAGE}.Puk"

    omega: float = real("-O", "The shape ω.", default=1.0, at_least=0.01)
    sigma: float = real("-S", "The width σ of the peak at half its height.", default=1.0, above=0)

    def _fill(self, a: Points, b: Points, out: Floats) -> None:
        sharpness = 4 * np.expm1(np.log(2) / self.omega) / self.sigma**2
        squared_distances(a, b, out, most_error=_MOST_ERROR / (sharpness * self.omega))
        out *= sharpness
        out += 1
        raise_to(out, -self.omega)

    def describe(self) -> str:
        return f"Puk kernel: omega = {java_number(self.omega)}, sigma = {java_number(self.sigma)}"


class FunctionKernel(Kernel):
    """A user's function from two matrices of rows to their Gram matrix."""

    function: Any = declare(Option(default=None, flag=None, help="The function."))

    def _fill(self, a: Points, b: Points, out: Floats) -> None:
        if not out.size:
            return
        gram = self.function(a.coordinates(), b.coordinates())
        gram = gram.toarray() if sparse.issparse(gram) else np.asarray(gram, dtype=np.float64)
        if gram.shape != out.shape:
            raise OptionError(
                f"The kernel function returned shape {gram.shape} for {a.size} and {b.size} rows. "
                f"It must take two matrices and return one value per pair of rows: {out.shape}."
            )
        if not np.isfinite(gram).all():
            raise OptionError("The kernel function returned NaN or infinity. It must be finite.")
        out[:] = gram

    def describe(self) -> str:
        return f"Function: K(x,y) = {getattr(self.function, '__name__', self.function)}(x,y)"
