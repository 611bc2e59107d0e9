"""Plots of results and models. Each draws on the Matplotlib axes given, or on new ones."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
