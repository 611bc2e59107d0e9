import io
import os

import pandas as pd
import pytest
from numpy.testing import assert_allclose
from support import mixed_table

import pukeko
from pukeko.io import parquet
from pukeko.io.arff import blocks
from pukeko.io.delimited import text
from pukeko.simple import NaiveBayes


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch, tmp_path):
    monkeypatch.setattr(text, "PIECE", 300)
    monkeypatch.setattr(blocks, "BLOCK_CHARACTERS", 300)
    monkeypatch.setattr(parquet, "CELLS_PER_CHUNK", 90)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["t.csv", "t.arff", "t.parquet"])
def test_chunks_give_what_the_whole_file_gives(name):
    X, score = mixed_table(300)
    X = X[["sky", "windy"]].astype(object)
    X.loc[290:, "sky"] = "hail"  # a label, and a class, that the first chunk lacks
    pukeko.write(X.assign(grade=(score > 0) + 5 * (X["sky"] == "hail")), name)
    data = pukeko.read(name)
    whole, streamed = NaiveBayes().fit(data.X, data.y), pukeko.fit_stream(NaiveBayes(), name)
    chunks = list(pukeko.predict_file(streamed, name, probabilities=True))
    said = pd.concat(chunks)
    assert len(chunks) > 5 and said.index.tolist() == list(range(300))
    assert list(said)[1:] == [f"probability_{label}" for label in (0, 1, 5, 6)]
    assert_allclose(said.iloc[:, 1:], whole.predict_proba(data.X))


def test_a_file_is_read_with_the_models_types(command):
    X = pd.DataFrame({"code": ["01", "1", "A"] * 4, "size": range(12), "note": ["x", "y"] * 6})
    pukeko.save(pukeko.trees.J48().fit(X, ["=first", "second", "third"] * 4), "m.pukeko")
    pd.DataFrame({"id": ["007", "1e3"], "note": "", "Size": "", "code": ["01", "1"]}).to_csv(
        "n.csv"
    )
    assert command("predict", "m.pukeko", "n.csv", "--keep", "id").splitlines() == [
        "id,prediction",
        "007,'=first",
        "1e3,second",
    ]


def test_the_whole_job_by_commands(command):
    data = pukeko.sample("hikes")
    pukeko.write(data, "hikes.csv")
    tuner = 'CVParameterSelection -P "M 1 3 3" -W J48'
    assert "Tuning chose min_weight=" in command("train", "hikes.csv", "-m", tuner, "-o", "m")
    assert f"Target:  {data.y.name}" in command("show", "m")
    label = data.X.select_dtypes("category").columns[0]
    data.X.iloc[:, ::-1].assign(**{label: "unheard of"}).to_csv("new.csv", index=False)
    said = pd.read_csv(io.StringIO(command("predict", "m", "new.csv", "--probabilities")))
    assert said.shape == (len(data.y), 3) and command.errors.count("not seen in training") == 1


def test_a_learner_that_cannot_stream_is_told_those_that_can():
    with pytest.raises(
        pukeko.OptionError, match=r"J48 cannot learn .* IBk, .*NaiveBayes, .*Winnow"
    ):
        pukeko.fit_stream(pukeko.from_weka("J48"), "sample:iris")


def test_a_late_fault_leaves_no_output_file(command, tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n" + "1.5,a\n2.5,b\n" * 100)
    command("train", "t.csv", "-m", "NaiveBayes", "-o", "m", "--stream")
    (tmp_path / "t.csv").write_text("x\n" + "1.5\n" * 200 + "oops\n")
    assert "line 202" in command("predict", "m", "t.csv", "-o", "out.csv", fails=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["m", "t.csv"]


@pytest.mark.parametrize(
    "line",
    [
        "train t.csv -m J48 -o ./t.csv",
        "predict m t.csv -o t.csv",
        "evaluate t.csv -m J48 --report link",
        "compare t.csv -m J48 --output t.csv",
        "compare t.csv -m J48 --output a.html --report a.html",
        "bias-variance t.csv -m J48 --report t.csv",
    ],
)
def test_no_command_overwrites_its_input(command, tmp_path, line):
    (tmp_path / "t.csv").write_text("x,y\n1,a\n")
    (tmp_path / "link").symlink_to("t.csv")
    assert "would overwrite" in command(*line.split(), fails=True)


def test_a_stream_is_read_as_the_whole_file_is(command, tmp_path):
    rows = [f"{x};;{i // 150}" for i, x in enumerate(["1.500", "2"] * 100)]
    rows += ["2,5;Red;1", "7;red;1", "3;red;1"]
    (tmp_path / "t.csv").write_text("\n".join(["x;late;y", *rows]))
    command("train", "t.csv", "-m", "IBk", "-o", "m", "--stream")
    data = pukeko.read("t.csv")
    assert data.X["x"][0] == 1500 and data.X["late"].cat.categories.tolist() == ["red"]
    whole = pukeko.from_weka("IBk").fit(data.X, data.y)
    assert_allclose(pukeko.load("m").predict_proba(data.X), whole.predict_proba(data.X))


def test_the_task_of_a_stream_follows_all_its_targets():
    pukeko.write(pd.DataFrame({"x": range(200), "y": [1, 2] * 99 + [1.5, 3]}), "t.csv")
    assert type(pukeko.fit_stream("IBk", "t.csv")).__name__ == "IBkRegressor"


def test_a_named_range_index_runs_through_all_chunks():
    frame = pd.DataFrame({"y": ["a", "b"] * 100}, pd.RangeIndex(10, 410, 2, name="hour"))
    frame.to_parquet("t.parquet")
    model = pukeko.fit_stream(NaiveBayes(), "t.parquet")
    said = pd.concat(pukeko.predict_file(model, "t.parquet", keep="hour"))
    assert said["hour"].tolist() == frame.index.tolist()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_cannot_be_streamed():
    os.mkfifo("t.csv")
    with pytest.raises(pukeko.FileError, match="is a pipe"):
        pukeko.fit_stream(NaiveBayes(), "t.csv")


def test_intervals_come_with_the_predictions():
    data = pukeko.sample("diabetes")
    model = pukeko.from_weka("GaussianProcesses -L 0.2").fit(data.X, data.y)
    frame = pd.concat(pukeko.predict_file(model, "sample:diabetes", interval=0.9))
    assert frame[["lower", "upper"]].to_numpy() == pytest.approx(
        model.predict_interval(data.X, 0.9)
    )
    with pytest.raises(pukeko.OptionError, match="no intervals"):
        pukeko.predict_frame(pukeko.from_weka("M5P").fit(data.X, data.y), data.X, interval=0.9)
