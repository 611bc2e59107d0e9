"""A learner or a filter is one file and one export: two toys are added to a copy of pukeko."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pukeko

TESTS = Path(__file__).parent
MANUAL = (TESTS.parent / "docs" / "adding-a-learner.md").read_text("utf-8")

LEARNER = '''
from pukeko.core.arrays import Floats
from pukeko.core.distributions import normalise
from pukeko.core.incremental import Incremental
from pukeko.core.learner import Classifier
from pukeko.core.options import real
from pukeko.core.stored import stored
import numpy as np


class ToySigns(Incremental, Classifier):
    """Count the classes on either side of a point in the first column.

    >>> ToySigns().fit([[-1], [1]], [0, 1]).predict([[5]]).tolist()
    [1]
    """

    _weka_name = "pukeko.simple.ToySigns"
    _is_weak = True

    point: float = real("-P", "Where the sides meet.", default=0.0)

    counts_: Floats = stored("2, classes")

    def _sides(self, table):
        return (table.by_row[:, :1] > self.point).sum(axis=1)

    def _begin(self, table):
        self.counts_ = np.ones((2, table.n_classes))

    def _update(self, table):
        np.add.at(self.counts_, (self._sides(table), table.classes), table.weights)

    def _fit(self, table):
        self._begin(table)
        self._update(table)

    def _predict(self, table):
        return normalise(self.counts_[self._sides(table)])

    def _describe(self):
        return f"Signs about {self.point}"
'''

USE = """
pukeko train iris.arff -m 'FilteredClassifier -F ToyClip -W ToySigns -- -P 5.5' -o both.pukeko
pukeko show both.pukeko
pukeko train iris.arff -m 'ToySigns -P 6.5' --stream -o streamed.pukeko
pukeko show streamed.pukeko
"""


def manual_class(name):
    blocks = re.findall(r"```python\n(.*?)```", MANUAL, re.S)
    imports = "".join(re.findall(r"^(?:from pukeko\.core|import numpy).*\n", "".join(blocks), re.M))
    (block,) = (block for block in blocks if f"class {name}(" in block)
    return imports + block.partition("\nprint(")[0]


def add(package, module, name, source):
    (package / f"{module}.py").write_text(source, "utf-8")
    exports = (package / "__init__.py").read_text("utf-8")
    exports = exports.replace("_EXPORTS = {", f'_EXPORTS = {{"{module}": ["{name}"],')
    (package / "__init__.py").write_text(exports, "utf-8")


def test_a_toy_learner_and_filter_work_everywhere(tmp_path):
    # With their times kept, the copies find their compiled kernels.
    copy = shutil.copytree(Path(pukeko.__file__).parent, tmp_path / "pukeko")
    add(copy / "simple", "toy_signs", "ToySigns", LEARNER)
    add(copy / "filters", "toy_clip", "ToyClip", manual_class("Clip").replace("Clip", "ToyClip"))
    pukeko.write(pukeko.sample("iris"), tmp_path / "iris.arff")

    def run(*words):
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        options = {"cwd": tmp_path, "env": environment, "capture_output": True, "text": True}
        done = subprocess.run([sys.executable, "-m", *map(str, words)], **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    lines = USE.strip().splitlines()
    shown = "".join(run(*shlex.split(line)) for line in lines)
    assert "Signs about 5.5" in shown and "ToyClip" in shown and "Signs about 6.5" in shown
    report = run("pytest", TESTS / "common", "-k", "Toy", "-v", "-p", "no:cacheprovider")
    assert "ToySigns] PASSED" in report and "ToyClip] PASSED" in report
