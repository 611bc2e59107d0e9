"""The cache of compiled kernels is never wrong, and never fatal."""

import ast
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import pukeko
from pukeko.core.runtime.fingerprint import _Reader
from pukeko.core.runtime.jit import kernel, kernel_with

PARTS = """
from collections import namedtuple
import numpy as np
from pukeko.core.runtime.jit import glue, kernel

NUMBER = 1
TABLE = np.array([0] * 600 + [1] + [0] * 600)
Pair = namedtuple("Pair", "a b")

@kernel
def inner(): return 1
@kernel
def outer(): return inner()
@glue
def glued(x=1): return x
"""
CHANGED = PARTS.replace("1", "2").replace("a b", "b a")
JOB = """
import parts
from parts import NUMBER, TABLE, Pair, glued, outer
from pukeko.core.runtime.jit import kernel

@kernel
def callee(): return outer()
@kernel
def glue(): return glued()
@kernel
def constant(): return NUMBER
@kernel
def attribute(): return parts.NUMBER
@kernel
def array(): return TABLE[600]
@kernel
def made_tuple(): return Pair(1, 2).a
@kernel
def given_tuple(nested): return nested[0].a
@kernel
def alone(): return 0

kernels = [callee, glue, constant, attribute, array, made_tuple, given_tuple, alone]
results = [k((Pair(1, 2), 0)) if k is given_tuple else k() for k in kernels]
print((results, [k.__name__ for k in kernels if k.stats.cache_hits]))
"""
ALL = ["callee", "glue", "constant", "attribute", "array", "made_tuple", "given_tuple", "alone"]
BEFORE, AFTER = [1] * 7 + [0], [2] * 7 + [0]


@pytest.fixture
def run(tmp_path):
    """In a new process: the kernels' results, and those that came from the cache."""

    def run(parts=PARTS, first="", **environment):
        (tmp_path / "parts.py").write_text(parts)
        (tmp_path / "job.py").write_text(first + JOB)
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")} | environment
        words = [sys.executable, "-B", tmp_path / "job.py"]
        done = subprocess.run(words, env=environment, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return ast.literal_eval(done.stdout)

    return run


def test_a_kernel_is_compiled_again_just_when_what_it_uses_has_changed(run):
    assert run(NUMBA_BOUNDSCHECK="0") == (BEFORE, [])
    assert run(f"# a remark\nUNUSED = 3\n{PARTS}", NUMBA_BOUNDSCHECK="0") == (BEFORE, ALL)
    assert run(CHANGED, NUMBA_BOUNDSCHECK="0") == (AFTER, ["alone"])
    assert run(CHANGED, NUMBA_BOUNDSCHECK="1") == (AFTER, [])


def test_a_damaged_file_is_replaced(run, tmp_path):
    run()
    files = {name: next(tmp_path.rglob(f"*.{name}-*")) for name in ALL}
    flipped = bytearray(files["array"].read_bytes())
    flipped[len(flipped) // 4] ^= 1
    files["array"].write_bytes(flipped)
    files["callee"].write_bytes(b"")
    files["glue"].write_bytes(files["glue"].read_bytes()[:-9])
    files["constant"].write_bytes(files["alone"].read_bytes())
    files["attribute"].unlink()
    files["attribute"].mkdir()
    assert run() == (BEFORE, ["made_tuple", "given_tuple", "alone"])
    assert run() == (BEFORE, [name for name in ALL if name != "attribute"])


@pytest.mark.skipif(sys.platform != "linux", reason="uses a limit on the size of files")
def test_a_full_disk_fails_nothing_and_brings_back_no_old_code(run):
    run()
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))"
    assert run(CHANGED, first=full) == (AFTER, ["alone"])
    assert run(CHANGED) == (AFTER, ["alone"])


def test_a_kernel_does_not_take_on_the_loose_arithmetic_of_its_first_caller():
    @kernel
    def is_nan(x):
        return x != x

    @kernel_with(fastmath=True)
    def caller(x):
        return is_nan(x)

    caller(1.0)
    assert is_nan(float("nan"))


def test_no_fingerprint_holds_an_address():
    """With one, the kernel would be compiled again in every process."""
    root = Path(pukeko.__file__).parent
    paths = (path for path in root.rglob("*.py") if "runtime.jit" in path.read_text("utf-8"))
    names = (".".join(path.relative_to(root.parent).with_suffix("").parts) for path in paths)
    values = (value for name in names for value in vars(import_module(name)).values())
    kernels = [value for value in values if hasattr(value, "py_func")]
    assert len(kernels) > 100
    assert [word for word in _Reader().describe(kernels, ()) if " at 0x" in word] == []
