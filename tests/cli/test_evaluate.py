import json
import subprocess
import sys

import pytest

import pukeko


def test_the_report(command):
    text = command("evaluate", "sample:iris", "--model", "AdaBoostM1")
    assert "Correctly Classified Instances         143               95.3333 %" in text
    assert "Fisher" in text and "weka.classifiers.meta.AdaBoostM1 -x 10 -s 1" in text


def test_json_for_each_method(command, tmp_path):
    path = tmp_path / "d.arff"
    pukeko.write(pukeko.sample("diabetes"), path)
    for flags, n_tested in ((["--folds", 3], 442), (["--split", 50], 221), (["--test", path], 442)):
        figures = json.loads(command("evaluate", path, "-m", "DecisionStump", "--json", *flags))
        assert figures["test_rows"] == n_tested and 50 < figures["rmse"] < 75


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["nowhere.csv", "-m", "SMO"], "There is no file"),
        (["sample:iris", "-m", "SMO", "--target", "clas"], "Did you mean 'class'"),
        (["sample:iris", "-m", "SMO", "--folds", 1], "at least 2"),
        (["sample:iris", "-m", "SMO", "--folds", 3, "--split", 50], "alternatives"),
        (["sample:diabetes", "-m", "SMO"], "is continuous"),
    ],
)
def test_bad_input_gets_one_line(command, words, message):
    said = command("evaluate", *words, fails=True)
    assert message in said and "\n" not in said


def test_models(command):
    assert "SMOreg" in command("models")
    assert "n_estimators" in command("models", "AdaBoostM1")


def test_help_does_not_load_the_heavy_libraries():
    code = (
        "import sys, pukeko.cli; sys.exit(bool({'sklearn', 'numba', 'pandas'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_an_early_end_of_input_is_not_taken_for_an_abort(command, monkeypatch):
    def load(*_, **__):
        raise EOFError("Ran out of input")

    monkeypatch.setattr(pukeko, "load", load)
    said = command("show", "m.pukeko", fails=True)
    assert "ended too early" in said and "Ran out of input" in said and "Aborted" not in said
