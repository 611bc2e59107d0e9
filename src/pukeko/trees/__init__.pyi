from .decision_stump import DecisionStumpClassifier as DecisionStumpClassifier
from .decision_stump import DecisionStumpRegressor as DecisionStumpRegressor
from .j48 import J48 as J48
from .m5p import M5P as M5P
from .random_tree import RandomTreeClassifier as RandomTreeClassifier
from .random_tree import RandomTreeRegressor as RandomTreeRegressor
from .rep_tree import REPTreeClassifier as REPTreeClassifier
from .rep_tree import REPTreeRegressor as REPTreeRegressor
