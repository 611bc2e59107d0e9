"""Function learners: linear models, support vector machines and networks."""

import lazy_loader

_EXPORTS = {
    "adaptive_process": ["AdaptiveGaussianProcessClassifier", "AdaptiveGaussianProcessRegressor"],
    "deep_network": ["DeepNetworkClassifier", "DeepNetworkRegressor"],
    "gaussian_processes": ["GaussianProcesses"],
    "kernels": ["NormalizedPolyKernel", "PolyKernel", "Puk", "RBFKernel"],
    "least_absolute_regression": ["LeastAbsoluteRegression"],
    "least_med_sq": ["LeastMedSq"],
    "linear_regression": ["LinearRegression"],
    "logistic": ["Logistic"],
    "multilayer_perceptron": ["MultilayerPerceptronClassifier", "MultilayerPerceptronRegressor"],
    "pace_regression": ["PaceRegression"],
    "perceptron": ["Perceptron"],
    "rbf_network": ["RBFNetworkClassifier", "RBFNetworkRegressor"],
    "sgd": ["SGDClassifier", "SGDRegressor"],
    "sgd_text": ["SGDText"],
    "simple_linear_regression": ["SimpleLinearRegression"],
    "simple_logistic": ["SimpleLogistic"],
    "smo": ["SMO"],
    "smoreg": ["SMOreg"],
    "voted_perceptron": ["VotedPerceptron"],
    "winnow": ["Winnow"],
}

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=_EXPORTS)
