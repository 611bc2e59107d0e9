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
