import os
import subprocess
import sys

import pytest

import pukeko


def test_after_compiling_ahead_nothing_is_left_to_compile(tmp_path):
    def run(*words):
        command = [sys.executable, "-c", "from pukeko.cli import main; main()", *words]
        variables = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        return subprocess.run(command, env=variables, capture_output=True, text=True, check=True)

    assert "Compiled 2" in run("compile", "ZeroR", "Center", "--jobs", "2").stdout
    assert list(tmp_path.rglob("*.nbc"))
    assert "Compiling" not in run("evaluate", "sample:iris", "-m", "ZeroR").stderr


def test_an_unknown_name_is_refused():
    with pytest.raises(pukeko.OptionError, match="Logistic"):
        pukeko.compile_ahead(["Logistik"])
