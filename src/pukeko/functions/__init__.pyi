# Written by tools/regenerate.py. Edits here are lost.
# ruff: noqa
# fmt: off
from collections.abc import Callable, Sequence
from typing import Any, Literal

from sklearn.base import BaseEstimator

from pukeko.functions.adaptive_process import AdaptiveGaussianProcessClassifier as _AdaptiveGaussianProcessClassifier
from pukeko.functions.adaptive_process import AdaptiveGaussianProcessRegressor as _AdaptiveGaussianProcessRegressor
from pukeko.functions.deep_network import DeepNetworkClassifier as _DeepNetworkClassifier
from pukeko.functions.deep_network import DeepNetworkRegressor as _DeepNetworkRegressor
from pukeko.functions.gaussian_processes import GaussianProcesses as _GaussianProcesses
from pukeko.functions.least_absolute_regression import LeastAbsoluteRegression as _LeastAbsoluteRegression
from pukeko.functions.least_med_sq import LeastMedSq as _LeastMedSq
from pukeko.functions.linear_regression import LinearRegression as _LinearRegression
from pukeko.functions.logistic import Logistic as _Logistic
from pukeko.functions.multilayer_perceptron import MultilayerPerceptronClassifier as _MultilayerPerceptronClassifier
from pukeko.functions.multilayer_perceptron import MultilayerPerceptronRegressor as _MultilayerPerceptronRegressor
from pukeko.functions.kernels import NormalizedPolyKernel as _NormalizedPolyKernel
from pukeko.functions.pace_regression import PaceRegression as _PaceRegression
from pukeko.functions.perceptron import Perceptron as _Perceptron
from pukeko.functions.kernels import PolyKernel as _PolyKernel
from pukeko.functions.kernels import Puk as _Puk
from pukeko.functions.kernels import RBFKernel as _RBFKernel
from pukeko.functions.rbf_network import RBFNetworkClassifier as _RBFNetworkClassifier
from pukeko.functions.rbf_network import RBFNetworkRegressor as _RBFNetworkRegressor
from pukeko.functions.sgd import SGDClassifier as _SGDClassifier
from pukeko.functions.sgd import SGDRegressor as _SGDRegressor
from pukeko.functions.sgd_text import SGDText as _SGDText
from pukeko.functions.smo import SMO as _SMO
from pukeko.functions.smoreg import SMOreg as _SMOreg
from pukeko.functions.simple_linear_regression import SimpleLinearRegression as _SimpleLinearRegression
from pukeko.functions.simple_logistic import SimpleLogistic as _SimpleLogistic
from pukeko.functions.voted_perceptron import VotedPerceptron as _VotedPerceptron
from pukeko.functions.winnow import Winnow as _Winnow

class AdaptiveGaussianProcessClassifier(_AdaptiveGaussianProcessClassifier):
    """A Gaussian process that tunes itself: a scale for each column, and the noise."""
    def __init__(self, *, smoothness: int = 1, tie: float = 3.0, n_steps: int = 30, batch_size: int = 256, n_centres: int = 1500, curve: Literal['straight', 'log', 'ranks'] = 'log', random_state: int = 1) -> None: ...

class AdaptiveGaussianProcessRegressor(_AdaptiveGaussianProcessRegressor):
    """A Gaussian process that tunes itself: a scale for each column, and the noise."""
    def __init__(self, *, smoothness: int = 1, tie: float = 3.0, n_steps: int = 30, batch_size: int = 256, n_centres: int = 1500, curve: Literal['straight', 'log', 'ranks'] = 'log', random_state: int = 1) -> None: ...

class DeepNetworkClassifier(_DeepNetworkClassifier):
    """Wide layers of smooth rectifiers, trained by Adam on the log loss of small batches of rows."""
    def __init__(self, *, n_steps: int = 1000, width: int = 128, depth: int = 2, batch_size: int = 64, learning_rate: float = 0.01, decay: float = 0.05, dropout: float = 0.0, curve: Literal['straight', 'log', 'ranks'] = 'log', n_ramps: int = 0, random_state: int = 1) -> None: ...

class DeepNetworkRegressor(_DeepNetworkRegressor):
    """Like DeepNetworkClassifier, for the squared error of the standardised target."""
    def __init__(self, *, n_steps: int = 1000, width: int = 128, depth: int = 2, batch_size: int = 64, learning_rate: float = 0.01, decay: float = 0.05, dropout: float = 0.0, curve: Literal['straight', 'log', 'ranks'] = 'log', n_ramps: int = 0, random_state: int = 1) -> None: ...

class GaussianProcesses(_GaussianProcesses):
    """The mean of all smooth functions, each weighted by how well it explains the training rows."""
    def __init__(self, *, kernel: BaseEstimator | Callable[..., Any] | None = None, scaling: Literal['normalize', 'standardize', 'none'] = 'normalize', n_jobs: int | None = None, noise: float = 1.0, random_state: int = 1) -> None: ...

class LeastAbsoluteRegression(_LeastAbsoluteRegression):
    """The linear model that minimises Σ wᵢ·|yᵢ − β·xᵢ − b|, and so follows the median."""
    def __init__(self) -> None: ...

class LeastMedSq(_LeastMedSq):
    """Least median of squares: a linear model that up to half of the rows cannot spoil."""
    def __init__(self, *, sample_size: int = 4, random_state: int = 0) -> None: ...

class LinearRegression(_LinearRegression):
    """The line, or plane, of least squared error, without the columns that add too little."""
    def __init__(self, *, selection: Literal['m5', 'none', 'greedy'] = 'm5', drop_collinear: bool = True, ridge: float = 1e-08, statistics: bool = False) -> None: ...

class Logistic(_Logistic):
    """Class probabilities as the softmax of linear scores, fitted by maximum likelihood."""
    def __init__(self, *, ridge: float = 1e-08, max_iter: int | None = None, conjugate_gradients: bool = False, standardize: bool = True) -> None: ...

class MultilayerPerceptronClassifier(_MultilayerPerceptronClassifier):
    """Layers of sigmoid units, trained by gradient descent on the squared error of each row."""
    def __init__(self, *, hidden_layers: Any = 'a', learning_rate: float = 0.3, momentum: float = 0.2, n_epochs: int = 500, validation_percent: int = 0, patience: int = 20, decay: bool = False, indicators: bool = True, scale_inputs: bool = True, scale_target: bool = True, restart: bool = True, random_state: int = 0) -> None: ...

class MultilayerPerceptronRegressor(_MultilayerPerceptronRegressor):
    """Like MultilayerPerceptronClassifier, with one linear output unit."""
    def __init__(self, *, hidden_layers: Any = 'a', learning_rate: float = 0.3, momentum: float = 0.2, n_epochs: int = 500, validation_percent: int = 0, patience: int = 20, decay: bool = False, indicators: bool = True, scale_inputs: bool = True, scale_target: bool = True, restart: bool = True, random_state: int = 0) -> None: ...

class NormalizedPolyKernel(_NormalizedPolyKernel):
    """The polynomial kernel scaled so that every row is alike to itself by exactly 1."""
    def __init__(self, *, exponent: float = 1.0, lower_order: bool = False) -> None: ...

class PaceRegression(_PaceRegression):
    """Projection adjustment by contribution estimation: a linear model for many weak columns."""
    def __init__(self, *, estimator: Literal['eb', 'nested', 'subset', 'pace2', 'pace4', 'pace6', 'ols', 'olsc', 'aic', 'bic', 'ric'] = 'eb', threshold: float = 2.0) -> None: ...

class Perceptron(_Perceptron):
    """Start with weights of zero, and add or subtract every row that is on the wrong side."""
    def __init__(self, *, max_iter: int = 1000) -> None: ...

class PolyKernel(_PolyKernel):
    """The polynomial kernel (x·z)ᵉ, or (x·z + 1)ᵉ. By default it is linear."""
    def __init__(self, *, exponent: float = 1.0, lower_order: bool = False) -> None: ...

class Puk(_Puk):
    """The Pearson VII universal kernel, 1 / (1 + 4·(2^(1/ω) − 1)·‖x − z‖²/σ²)^ω."""
    def __init__(self, *, omega: float = 1.0, sigma: float = 1.0) -> None: ...

class RBFKernel(_RBFKernel):
    """The radial basis function kernel exp(−γ·‖x − z‖²): a bell around each row."""
    def __init__(self, *, gamma: float = 0.01) -> None: ...

class RBFNetworkClassifier(_RBFNetworkClassifier):
    """A network whose hidden units are bells around clusters, found by k-means in each class."""
    def __init__(self, *, n_clusters: int = 2, min_deviation: float = 0.1, ridge: float = 1e-08, max_iter: int | None = None, random_state: int = 1) -> None: ...

class RBFNetworkRegressor(_RBFNetworkRegressor):
    """Like RBFNetworkClassifier, with all rows clustered together and a linear output."""
    def __init__(self, *, n_clusters: int = 2, min_deviation: float = 0.1, ridge: float = 1e-08, max_iter: int | None = None, random_state: int = 1) -> None: ...

class SGDClassifier(_SGDClassifier):
    """A linear model of two classes that takes a small step down the loss of one row at a time."""
    def __init__(self, *, loss: Literal['hinge', 'log'] = 'hinge', learning_rate: float = 0.01, penalty: float = 0.0001, n_epochs: int = 500, random_state: int = 1, epsilon: float = 0.001, normalize: bool = True, fill_missing: bool = True) -> None: ...

class SGDRegressor(_SGDRegressor):
    """Like SGDClassifier, for numbers. The target is not scaled."""
    def __init__(self, *, loss: Literal['squared', 'epsilon_insensitive', 'huber'] = 'squared', learning_rate: float = 0.01, penalty: float = 0.0001, n_epochs: int = 500, random_state: int = 1, epsilon: float = 0.001, normalize: bool = True, fill_missing: bool = True) -> None: ...

class SGDText(_SGDText):
    """SGDClassifier for text, with a slope for each word. It ignores all other columns."""
    def __init__(self, *, loss: Literal['hinge', 'log'] = 'hinge', learning_rate: float = 0.01, penalty: float = 0.0001, n_epochs: int = 500, random_state: int = 1, delimiters: str = ' \r\n\t.,;:\'"()?!', tokenizer: Literal['words', 'ngrams', 'letters', 'characters'] = 'words', min_n: int = 1, max_n: int = 3, stemmer: str | None = None, stop_words: Any = None, counts: bool = False, min_count: float = 3.0, prune_every: int = 0, normalize: bool = False, norm: float = 1.0, norm_power: float = 2.0, lower_case: bool = False, min_slope: float = 0.001, second_stage: bool = False) -> None: ...

class SMO(_SMO):
    """A support vector machine: the boundary with the widest margin between two classes."""
    def __init__(self, *, kernel: BaseEstimator | Callable[..., Any] | None = None, scaling: Literal['normalize', 'standardize', 'none'] = 'normalize', n_jobs: int | None = None, C: float = 1.0, cache_size: float = 300.0, tol: float = 0.001, probability: bool = False, calibrator: BaseEstimator | None = None, calibration_folds: int | None = None, random_state: int = 1, indicators: bool = True) -> None: ...

class SMOreg(_SMOreg):
    """Support vector regression: the flattest function that keeps the rows within a tube."""
    def __init__(self, *, kernel: BaseEstimator | Callable[..., Any] | None = None, scaling: Literal['normalize', 'standardize', 'none'] = 'normalize', n_jobs: int | None = None, C: float = 1.0, cache_size: float = 300.0, epsilon: float = 0.001, tol: float = 0.001) -> None: ...

class SimpleLinearRegression(_SimpleLinearRegression):
    """Fit a line to each column, and keep the one with the least squared error."""
    def __init__(self, *, statistics: bool = False) -> None: ...

class SimpleLogistic(_SimpleLogistic):
    """LogitBoost with straight lines as members, stopped early so that it selects columns."""
    def __init__(self, *, n_rounds: int | None = None, stopping: Literal['cross_validation', 'training_error', 'aic'] = 'cross_validation', probability_error: bool = False, max_rounds: int = 500, patience: int | None = 50, trimming: float = 0.0) -> None: ...

class VotedPerceptron(_VotedPerceptron):
    """The kernel perceptron, in which each version votes by how many rows it survived."""
    def __init__(self, *, n_epochs: int = 1, exponent: float = 1.0, random_state: int = 1, max_mistakes: int = 10000, n_jobs: int | None = None) -> None: ...

class Winnow(_Winnow):
    """A learner for two classes and very many attributes, most of them irrelevant."""
    def __init__(self, *, balanced: bool = False, n_epochs: int = 1, promotion: float = 2.0, demotion: float = 0.5, threshold: float = -1.0, initial_weight: float = 2.0, random_state: int = 1) -> None: ...
