from .adaboost import AdaBoostM1 as AdaBoostM1
