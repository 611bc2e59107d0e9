"""Interrupts, kills, full disks, forks, threads and caches: what a running system does to a job."""

import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from numpy.testing import assert_array_equal
from support import LEARNERS, blobs, each, example, outputs, table_for

import pukeko
from pukeko.core.runtime import threads

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses signals, fork and limits")

PATIENCE = 300  # seconds: only a hang takes so long
PUKEKO = ["-m", "pukeko"]


@pytest.fixture
def start(tmp_path):
    """Start Python in a scratch folder. Whatever still runs at the end is killed."""
    started = []

    def start(*words, **environment):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        words = [sys.executable, *map(str, words)]
        started.append(subprocess.Popen(words, cwd=tmp_path, env=os.environ | environment, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def output_of(process):
    out, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode == 0, errors
    return out


@each(LEARNERS)
@pytest.mark.filterwarnings("ignore::pukeko.FitWarning")
def test_one_model_serves_several_threads(kind):
    X, y = table_for(kind)
    parts = [X[start : start + 40] for start in range(0, 80, 10)]
    expected = [outputs(model, part) for model in [example(kind).fit(X, y)] for part in parts]
    fresh = example(kind).fit(X, y)
    with ThreadPoolExecutor(4) as pool:
        assert_array_equal(list(pool.map(lambda part: outputs(fresh, part), parts)), expected)


def forest_votes():
    with threads.using_threads(2):
        return pukeko.from_weka("RandomForest -I 20").fit(*blobs(3000)).predict_proba(blobs()[0])


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_fits_after_its_parent_has_used_the_pool():
    expected = forest_votes()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert_array_equal(pool.apply_async(forest_votes).get(PATIENCE), expected)


@pytest.mark.parametrize(
    "scheme",
    [
        "MultilayerPerceptron -N 1000000000",
        'Vote -B "Perceptron -I 1000000000" -B "Winnow -I 1000000000"',
    ],
)
def test_ctrl_c_ends_a_fit_that_would_take_days(start, scheme):
    process = start(
        "-c",
        f"""if True:
        import numpy as np, pukeko, signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        X, y = np.random.default_rng(0).random((9000, 9)) < 0.5, np.arange(9000) % 2
        pukeko.from_weka({scheme.replace("1000000000", "1")!r}).fit(X, y)
        print(flush=True)
        pukeko.from_weka({scheme!r}).fit(X, y)""",
    )
    process.stdout.readline()
    time.sleep(0.5)
    process.send_signal(signal.SIGINT)
    assert "KeyboardInterrupt" in process.communicate(timeout=PATIENCE)[1]


def test_ctrl_c_is_always_a_keyboard_interrupt_wherever_it_lands(start):
    process = start(
        "-c",
        """if True:
        import numpy as np, os, pukeko, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        X = np.random.default_rng(0).random((5000, 9))
        model = pukeko.from_weka("RandomForest -I 2").set_params(n_jobs=1).fit(X, X[:, 0] > X[:, 1])
        for attempt in range(30):
            try:
                threading.Timer(0.02 + attempt / 1000, os.kill, [os.getpid(), 2]).start()
                while True:
                    model.fit(X, X[:, 0] > X[:, 1])
            except KeyboardInterrupt:
                print(signal.getsignal(signal.SIGINT) is signal.default_int_handler)""",
    )
    assert output_of(process).split() == ["True"] * 30


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("os.fsync = lambda file: os.kill(os.getpid(), 9)", ""),
        ("resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))", "Cannot write m.pukeko"),
    ],
    ids=["killed", "out of room"],
)
def test_a_failed_save_leaves_the_earlier_file(start, tmp_path, fault, said):
    pukeko.save(pukeko.from_weka("ZeroR").fit(*blobs()), path := tmp_path / "m.pukeko")
    before = path.read_bytes()
    process = start(
        "-c",
        f"""if True:
        import os, pukeko, resource
        model = pukeko.from_weka("ZeroR").fit([[0], [1]], ["a", "b"])
        {fault}
        pukeko.save(model, "m.pukeko")""",
    )
    assert said in process.communicate(timeout=PATIENCE)[1] and process.returncode
    assert path.read_bytes() == before


COMPARE = ["compare", "sample:iris", "-m", "ZeroR", "--results", "r.db", "--runs"]


def test_a_killed_comparison_keeps_its_finished_folds(start, tmp_path):
    process, seen = start(*PUKEKO, *COMPARE, 10_000), 0
    while not seen and process.poll() is None:
        time.sleep(0.1)
        with suppress(pukeko.FileError):
            seen = len(pukeko.read_results(tmp_path / "r.db"))
    process.kill()
    process.wait()
    assert 0 < seen <= len(pukeko.read_results(tmp_path / "r.db")) < 100_000


def test_so_does_one_that_runs_out_of_room(start, tmp_path):
    output_of(start(*PUKEKO, *COMPARE, 1))
    code = (
        "import resource, pukeko.cli; "
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)); pukeko.cli.main()"
    )
    errors = start("-c", code, *COMPARE, 1000).communicate(timeout=PATIENCE)[1]
    assert errors.startswith("Error:") and "r.db" in errors
    assert len(pukeko.read_results(tmp_path / "r.db")) > 10


def test_a_closed_pipe_ends_quietly(start, tmp_path):
    model = pukeko.from_weka("ZeroR").fit(pukeko.sample("iris").X, pukeko.sample("iris").y)
    pukeko.save(model, tmp_path / "m.pukeko")
    process = start(*PUKEKO, "predict", "m.pukeko", "sample:iris")
    process.stdout.close()
    assert process.wait(PATIENCE) != 0 and "Error" not in process.stderr.read()


FIT = """import pukeko
iris = pukeko.sample("iris")
print(pukeko.simple.OneR().fit(iris.X, iris.y).score(iris.X, iris.y))"""


def test_two_processes_fill_a_cold_cache(start, tmp_path):
    cache = {"NUMBA_CACHE_DIR": str(tmp_path)}
    both = [start("-c", FIT, **cache) for _ in range(2)]
    assert {*map(output_of, both), output_of(start("-c", FIT, **cache))} == {"0.96\n"}
    assert list(tmp_path.rglob("*.nbc"))


def test_an_installation_with_nowhere_to_keep_a_cache(start, tmp_path):
    """Files stand where the folders would go, which stops even the superuser."""
    ignored = shutil.ignore_patterns("__pycache__")
    copy = shutil.copytree(Path(pukeko.__file__).parent, tmp_path / "pukeko", ignore=ignored)
    for package in list(copy.rglob("__init__.py")):
        package.with_name("__pycache__").touch()
    nowhere = dict.fromkeys(
        ["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(copy / "__pycache__")
    )
    code = f"{FIT}; print(pukeko.__file__)"
    assert output_of(start("-c", code, **nowhere)).split() == ["0.96", str(copy / "__init__.py")]
