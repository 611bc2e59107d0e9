"""What Auto tries, and in which order, as benchmarks/auto/choose.py found it.

A line has a family, the seconds for 1,000 rows of 20 columns, and a scheme whose sizes are still to
be filled in. Boosted trees and networks can pause, so their seconds are only those of starting, and
their rounds are only a limit.
"""

_TREES = "GradientBoostedTrees -I 5000"
_NETWORK = "DeepNetwork -N 100000 -B {batch}"
_PROCESS = "AdaptiveGaussianProcess -C {centres}"
_SOFTENED = "FilteredClassifier -F Soften -W"
_RAMPED = 'FilteredClassifier -F "Soften -ramps 4" -W'
_RBF = '-K "RBFKernel -G {gamma}"'

CHOICES = {
    "classification": [
        ("readable", 0.003, "J48 -A"),
        ("network", 0.0005, f"{_NETWORK} -H 64"),
        ("boosting", 0.0007, f"{_TREES} -leaves 8 -M 5 -columns 0.25 -rows 0.7 -R 1"),
        ("bayes", 0.004, "NaiveBayes"),
        ("network", 0.0003, f"{_NETWORK} -D 0.2 -curve ranks"),
        ("network", 0.0002, f"{_NETWORK} -H 64 -depth 3 -curve straight"),
        ("svm", 0.07, f'{_SOFTENED} SMO -- -C 10 -N 2 -M {_RBF} -calibrator "Logistic -R 0.1"'),
        ("forest", 0.07, "RandomForest -I 40"),
        ("process", 0.2, f"{_PROCESS} -N 15 -T 20 -smoothness 2"),
        ("readable", 0.002, "SimpleLogistic -I 50"),
        ("neighbours", 0.02, f"{_SOFTENED} IBk -- -K 10 -I"),
        ("readable", 0.01, "Logistic -R 1"),
        ("boosting", 0.0008, f"{_TREES} -leaves 4 -M 5 -rows 0.7 -columns 0.5 -R 1"),
        ("network", 0.0003, f"{_NETWORK} -H 64 -D 0.1 -ramps 8"),
        ("model tree", 0.08, "LMT -I 20"),
        ("linear", 0.01, f"{_SOFTENED} Logistic -- -R 1 -S"),
        ("boosting", 0.0007, f"{_TREES} -columns 0.5 -rows 0.8"),
        ("linear", 0.02, f"{_RAMPED} Logistic -- -R 3 -S"),
        ("boosting", 0.0005, f"{_TREES} -leaves 16 -M 3 -columns 0.6 -R 1 -random-cuts"),
        ("process", 0.4, f"{_PROCESS} -smoothness 2 -curve straight"),
        ("network", 0.0004, f"{_NETWORK} -H 256 -D 0.1 -L 0.005 -curve straight"),
        ("process", 0.2, f"{_PROCESS} -N 8 -T 100"),
        ("process", 0.4, f"{_PROCESS}"),
        ("process", 0.4, f"{_PROCESS} -smoothness 0 -curve ranks"),
    ],
    "regression": [
        ("readable", 0.005, "LinearRegression"),
        ("network", 0.001, f"{_NETWORK} -H 64"),
        ("boosting", 0.006, f"{_TREES} -columns 0.5 -rows 0.8"),
        ("process", 0.3, f"{_PROCESS}"),
        ("readable", 0.02, "M5P"),
        ("process", 0.3, f"{_PROCESS} -smoothness 2 -curve straight"),
        ("linear", 0.01, "LogScaledRegression -W LinearRegression -- -S 1 -C -R 1"),
        ("process", 0.2, "LogScaledRegression -W AdaptiveGaussianProcess -- -C {centres}"),
        ("boosting", 0.005, f"{_TREES} -leaves 8 -M 5 -columns 0.25 -rows 0.7 -R 1"),
        ("neighbours", 0.03, f"{_SOFTENED} IBk -- -K 10 -I"),
        ("linear", 0.03, f"{_RAMPED} LinearRegression -- -S 1 -C -R 10"),
        ("svm", 0.05, f'{_SOFTENED} SMOreg -- -C 1 -N 1 {_RBF} -I "RegSMOImproved -L 0.1"'),
        ("process", 0.3, f"{_PROCESS} -smoothness 0 -curve ranks"),
        ("model tree", 0.1, "Bagging -I 5 -W M5P"),
        ("forest", 0.1, "RandomForest -I 40"),
        ("boosting", 0.005, f"{_TREES} -leaves 16 -M 3 -columns 0.6 -R 1 -random-cuts"),
        ("process", 0.1, f"{_PROCESS} -N 8 -T 100"),
        ("process", 0.2, f"{_PROCESS} -N 15 -T 20 -smoothness 2"),
        ("network", 0.0009, f"{_NETWORK} -H 64 -depth 3 -curve straight"),
        ("network", 0.004, f"{_NETWORK} -H 64 -D 0.1 -ramps 8"),
        ("network", 0.001, f"{_NETWORK} -H 256 -D 0.1 -L 0.005 -curve straight"),
        ("network", 0.004, f"{_NETWORK} -D 0.2 -curve ranks"),
        ("boosting", 0.005, f"{_TREES} -leaves 4 -M 5 -rows 0.7 -columns 0.5 -R 1"),
    ],
}

FOR_SPARSE_ROWS = {
    "classification": ["Logistic -R 1 -S", "NaiveBayesMultinomial"],
    "regression": ["SMOreg -C 0.1"],
}
"""These come first for a sparse table, such as one of words. They were not chosen by experiment."""

RIDGE_BY_ROWS = "GaussianProcesses -N 1 -L {noise}"
"""Likewise for a numeric target and more columns than rows. It has an unknown for each row."""
