import threading

import joblib
import pytest
from threadpoolctl import threadpool_info

from pukeko.core.runtime.threads import run_each, thread_count, using_threads


def test_only_the_outer_level_gets_threads():
    both_running = threading.Barrier(2, timeout=30)

    def job(_):
        both_running.wait()
        return thread_count()

    with using_threads(2):
        assert run_each(job, range(2)) == [1, 1]


def test_the_first_failure_is_raised_and_blas_is_restored():
    before = [pool["num_threads"] for pool in threadpool_info()]
    with using_threads(2), pytest.raises(ZeroDivisionError):
        run_each(lambda n: 1 / n, [2, 1, 0, 4])
    assert [pool["num_threads"] for pool in threadpool_info()] == before


def test_the_default_honours_the_environment(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert thread_count() == 1


def test_a_joblib_worker_gets_one_thread():
    parallel = joblib.Parallel(2, backend="threading")
    assert parallel(joblib.delayed(thread_count)() for _ in range(2)) == [1, 1]
