"""A real cluster: a scheduler, and two worker processes on loopback."""

import os
import signal
import time
from pathlib import Path

import pandas as pd
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose
from sklearn.dummy import DummyClassifier
from threadpoolctl import threadpool_info

import pukeko
from pukeko.core.runtime.threads import thread_count
from pukeko.core.table import Table
from pukeko.evaluation.cluster import run_anywhere

pytestmark = pytest.mark.xdist_group("cluster")


@pytest.fixture(scope="module")
def client():
    quiet = {"dashboard_address": None, "scheduler_kwargs": {"dashboard": False}}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", **quiet) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_autos_candidates_run_there_and_give_the_same_model(client):
    data, model = pukeko.sample("hikes"), pukeko.from_weka("Auto -fits 3")
    before = client.run(lambda dask_worker: dask_worker.state.executed_count)
    there, here = (
        model.fit(data.X, data.y, client=c).predict_proba(data.X) for c in (client, None)
    )
    after = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert_allclose(there, here, atol=1e-9)
    assert sum(after.values()) - sum(before.values()) == 4  # the folds are sent once


def test_cross_validation_is_the_same(client):
    data, model = pukeko.sample("hikes"), pukeko.from_weka("AdaBoostM1")
    there, here = (pukeko.cross_validate(model, data.X, data.y, client=c) for c in (client, None))
    assert_allclose(there.probabilities, here.probabilities, atol=1e-9)
    assert client.submit(thread_count).result() == 1


def test_importances_are_the_same(client):
    data, model = pukeko.sample("hikes"), pukeko.from_weka("J48")
    there, here = (
        pukeko.cross_validate(model, data.X, data.y, client=own, importance=True).importances
        for own in (client, None)
    )
    pd.testing.assert_frame_equal(there, here)


def test_each_data_set_is_sent_once(client, command, monkeypatch):
    words = "compare", "sample:iris", "sample:wine", "-m", "ZeroR", "-m", "AdaBoostM1", "--runs", 2
    expected, sent = command(*words), []
    monkeypatch.setattr(Table, "__getstate__", lambda t: sent.append(t) or vars(t), raising=False)
    assert command(*words, "--scheduler", client.scheduler.address) == expected
    assert len(sent) == 2


def test_a_killed_worker_loses_nothing(client, tmp_path):
    class KillsItsWorkerOnce(DummyClassifier):
        def fit(self, X, y):
            if os.getpid() != test_process and not Path(mark).exists():
                Path(mark).touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return super().fit(X, y)

    mark, test_process = str(tmp_path / "killed"), os.getpid()
    models = ["AdaBoostM1", KillsItsWorkerOnce()]
    there, here = (pukeko.compare(models, "sample:iris", runs=2, client=c) for c in (client, None))
    assert Path(mark).exists()
    pd.testing.assert_frame_equal(*(own.scores.drop(columns="seconds") for own in (there, here)))


def test_a_finished_fold_is_not_repeated_when_its_worker_dies(client, tmp_path):
    def job(table, number):
        with (tmp_path / "started").open("a") as log:
            print(number, file=log)
        if number == 7 and not (tmp_path / "killed").exists():
            for _ in range(300):  # some may be waiting behind this one
                if len(list(tmp_path.glob("done*"))) < 7:
                    time.sleep(0.01)
            time.sleep(0.2)  # for the scheduler to hear that they are released
            (tmp_path / "killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return max(own["num_threads"] for own in threadpool_info() if own["user_api"] == "blas")

    def note(number, _):
        (tmp_path / f"done{number}").touch()

    client.wait_for_workers(2)
    assert run_anywhere(job, None, range(8), client, "Folds", note) == [1] * 8
    assert sorted((tmp_path / "started").read_text().split()) == list("012345677")
