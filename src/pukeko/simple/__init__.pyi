from .ibk import IBkClassifier as IBkClassifier
from .ibk import IBkRegressor as IBkRegressor
from .naive_bayes import NaiveBayes as NaiveBayes
from .one_r import OneR as OneR
from .zero_r import ZeroRClassifier as ZeroRClassifier
from .zero_r import ZeroRRegressor as ZeroRRegressor
