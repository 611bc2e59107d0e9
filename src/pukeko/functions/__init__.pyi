from .logistic import Logistic as Logistic
from .svm.kernels import NormalizedPolyKernel as NormalizedPolyKernel
from .svm.kernels import PolyKernel as PolyKernel
from .svm.kernels import Puk as Puk
from .svm.kernels import RBFKernel as RBFKernel
from .svm.smo import SMO as SMO
from .svm.smoreg import SMOreg as SMOreg
