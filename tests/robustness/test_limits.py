"""Jobs far past a limit are refused, in a process whose memory and time are capped."""

import subprocess
import sys

import pytest

NESTED = "Bagging" + " -W Bagging --" * 5000
TOO_MUCH = {
    NESTED: "20",
    "MultiClassClassifier -M 1 -R 1000000000": "10,000",
    'CVParameterSelection -P "M 1 2000000000 2000000000" -W J48': "100,000",
    'FilteredClassifier -F "PolynomialExpansion -E 40"': "1,000,000",
    'FilteredClassifier -F "unsupervised.attribute.Discretize -B 2000000000"': "100,000",
    "Bagging -I 2000000000": "1,000,000",
    "AdaBoostM1 -I 1000001": "1,000,000",
    "MultiBoostAB -I 1000001": "1,000,000",
    "LogitBoost -I 1000001": "1,000,000",
    "AdditiveRegression -I 1000001": "1,000,000",
    "Decorate -I 1000001": "1,000,000",
    "MultilayerPerceptron -H 12000,12000": "GB of memory",  # past the cap, if not the machine
    "MultilayerPerceptron -H 900000,900000": "GB of memory",
    'FilteredClassifier -F "unsupervised.instance.Resample -Z 1e9"': "GB of memory",
    "Decorate -R 1e9": "GB of memory",
}
CAPPED = """
import resource, sys, pukeko
rows = pukeko.sample("digits")
resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
for scheme in sys.argv[1:]:
    try:
        print(pukeko.from_weka(scheme).fit(rows.X, rows.y))
    except pukeko.PukekoError as error:
        print(repr(str(error)))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="uses resource limits")
def test_each_refusal_names_its_limit():
    done = subprocess.run([sys.executable, "-c", CAPPED, *TOO_MUCH], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    for limit, message in zip(TOO_MUCH.values(), done.stdout.splitlines(), strict=True):
        assert limit in message


LARGE_JOBS = """
import resource, numpy as np, psutil, pukeko
model, X = pukeko.from_weka("J48"), np.arange(30_000.0)[:, None]
ids = np.array([f"c{i}" for i in range(30_000)])
jobs = [
    lambda: model.fit(X, ids),
    lambda: pukeko.cross_validate(model, X, ids[:3000].repeat(10)),
    lambda: pukeko.cross_validate(model, X, X[:, 0] > 9, folds=30_000),
    lambda: pukeko.compare(model, "sample:iris", folds=100_000),
    lambda: pukeko.compare(model, "sample:iris", folds=150, runs=10_000),
]
cap = psutil.Process().memory_info().vms + 2**30
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
for job in jobs:
    try:
        job()
    except pukeko.PukekoError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="uses resource limits")
def test_too_many_classes_or_folds_are_refused_within_a_cap_on_the_address_space():
    done = subprocess.run([sys.executable, "-c", LARGE_JOBS], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    causes = ["like an id", "3,000 classes", "30,000 folds", "cannot be cut", "1,500,000 folds"]
    for cause, message in zip(causes, done.stdout.splitlines(), strict=True):
        assert cause in message
