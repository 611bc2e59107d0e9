from .stump import DecisionStumpClassifier as DecisionStumpClassifier
from .stump import DecisionStumpRegressor as DecisionStumpRegressor
