"""Meta learners, which build on other learners: pukeko's or any of scikit-learn's."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
