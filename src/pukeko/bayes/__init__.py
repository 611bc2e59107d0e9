"""Bayesian learners beyond NaiveBayes: networks, and models of words."""

import lazy_loader

_EXPORTS = {
    "bayes_net": ["BayesNet"],
    "multinomial": ["NaiveBayesMultinomial", "NaiveBayesMultinomialUpdateable"],
    "multinomial_text": ["NaiveBayesMultinomialText"],
    "updateable": ["NaiveBayesUpdateable"],
}

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=_EXPORTS)
