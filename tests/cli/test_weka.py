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
        ("Ranker -i iris.arff", "is a search"),
        ("-t iris.arff J48", "Start with Weka's class"),
        (
            "weka.classifiers.trees.J48graft -t iris.arff",
            "not available in pukeko. The nearest names are 'J48'",
        ),
        ("J48 -t iris.arff -threshold-file iris.arff", "would overwrite"),
        ("J48 -t iris.arff -threshold-file t.csv -threshold-label Setosa", "Did you mean 'setosa'"),
        ("weka.core.Instances append iris.arff wine.arff", "headers differ"),
    ],
)
def test_faults_exit_with_a_message(command, line, message):
    assert message in command("weka", *line.split(), fails=True)


def test_what_an_old_script_says_to_java_changes_nothing(command):
    plain = command("weka", "J48", "-t", "iris.arff", "-o", "-v")
    words = [
        "-Xmx2g",
        "-cp",
        "weka.jar",
        "weka.classifiers.trees.J48",
        "-t",
        "iris.arff",
        "-o",
        "-v",
        "-i",
        "-k",
    ]
    assert steady(command("weka", *words)) == steady(plain)
    assert "K&B" in command.errors


@pytest.mark.parametrize(("name", "flag"), [("J48", "-split-percentage"), ("Center", "-decimal")])
def test_the_help_lists_the_general_flags(name, flag):
    assert f"\n{flag} " in pukeko.run_weka(f"{name} -h")


@pytest.mark.parametrize(
    "scheme", ["LinearRegression", "FilteredClassifier -F AllFilter -W M5P --", "SMOreg"]
)
def test_the_decimals_of_a_model(scheme):
    name, *flags = scheme.split()
    words = [name, "-t", "diabetes.arff", "-no-cv", "-v", *flags]
    assert not re.search(r"\.\d{7} ", pukeko.run_weka(words))
    assert re.search(r"\.\d{7} +\*", pukeko.run_weka([*words, "-num-decimal-places", "7"]))


def test_a_forest_counts_the_nodes_that_test_each_column():
    text = pukeko.run_weka("RandomForest -attribute-importance -I 5 -t iris.arff -no-cv -v")
    assert "      0.77 (     6)  sepal width (cm)\n      0.61 (    14)  petal length" in text


def test_the_threshold_file():
    pukeko.run_weka("ZeroR -t iris.arff -threshold-file curve.csv -threshold-label virginica")
    assert Path("curve.csv").read_text().splitlines()[1:] == [
        "50,0,100,0,1,1,0.333333,1,0.666667,0.5,1,1,0.333333",
        "0,50,0,100,0,0,?,0,?,?,0,?,0.333343",
    ]
