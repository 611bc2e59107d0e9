"""Attribute selection: an evaluator scores columns, and a search decides which to try."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
