"""Weka's function and meta learners: the same numbers, faster, with no Java.

The names are listed in `__init__.pyi` and imported on first use, since scikit-learn is slow to
load.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
