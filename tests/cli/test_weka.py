"""recorded.txt has what Weka 3.9.7 printed for each of its lines, with the timings set to 0."""

import re
from pathlib import Path

import pytest

import pukeko

_, *_PARTS = re.split(
    r"^\$ (.*)\n", Path(__file__).with_name("recorded.txt").read_text(), flags=re.M
)
RECORDED = dict(zip(_PARTS[::2], _PARTS[1::2]))


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("iris", "wine", "breast_cancer", "diabetes", "hikes"):
        pukeko.write(pukeko.sample(name), f"{name}.arff")
    Path("costs.txt").write_text("2 2\n0 1.5\n5 0\n")


def steady(text):
    """Without what differs by design: timings, and the options in a filtered relation's name."""
    return re.sub(r"[\d.]+(?= seconds)|(?<=@relation ).*", "", text)


@pytest.mark.parametrize("line", RECORDED)
def test_the_output_is_wekas(line):
    assert steady(pukeko.run_weka(line)) == steady(RECORDED[line])


def test_the_command_passes_dashes_on(command):
    text = command("weka", "Bagging", "-t", "iris.arff", "-no-cv", "-W", "J48", "--", "-M", "9")
    assert "Options: -W J48 -- -M 9 \n" in text


def test_a_saved_model_is_tested_without_its_priors():
    trained = pukeko.run_weka("J48 -t iris.arff -d tree.model -no-cv -o")
    loaded = pukeko.run_weka("J48 -l tree.model -T iris.arff -o")
    assert "147  " in trained and "147  " in loaded
    assert "Relative" in trained and "Relative" not in loaded


def test_a_second_batch_gets_the_first_ones_scale():
    iris = pukeko.sample("iris")
    pukeko.write(pukeko.Dataset(iris.X[:50], iris.y[:50]), "few.arff")
    pukeko.run_weka("Normalize -b -i iris.arff -o a.arff -r few.arff -s b.arff")
    assert pukeko.read("b.arff").X.equals(pukeko.read("a.arff").X[:50])


def test_an_updateable_learner_sees_the_rows_in_the_files_order():
    X = pukeko.sample("breast_cancer")
    pukeko.write(pukeko.Dataset(X.X.median() < X.X, X.y), "bits.arff")
    streamed, unshuffled, batch = (
        steady(pukeko.run_weka(f"Winnow -t bits.arff -no-cv -o {flags}"))
        for flags in ("", "-force-batch-training -S -1", "-force-batch-training")
    )
    assert streamed == unshuffled != batch


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("J48 -t iris.arff -z Source", "-z is not supported"),
        ("J48 -t iris.arff -T iris.arff -no-cv", "exclude each other"),
        ("J48 -t iris.arff -d iris.arff", "would overwrite"),
        ("J48 -t iris.arff -x ten", "whole number"),
        ("J48 -t iris.arff -classifications XML", "'XML' is not supported"),
        ("J48 -l iris.arff -T iris.arff", "not a pukeko model"),
        ("J48", "training data with -t"),
        ("SpreadSubsample -i iris.arff", "with -c"),
        ("-cp weka.jar J48", "Java's own options"),
    ],
)
def test_faults_exit_with_a_message(command, line, message):
    assert message in command("weka", *line.split(), fails=True)
