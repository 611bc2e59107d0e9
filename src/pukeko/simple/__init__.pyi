from .zero_r import ZeroRClassifier as ZeroRClassifier
from .zero_r import ZeroRRegressor as ZeroRRegressor
