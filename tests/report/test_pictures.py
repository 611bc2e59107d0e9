from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure
from support import blobs

import pukeko
from pukeko import plots

CANCER = pukeko.sample("breast_cancer")


def new_axes():
    return Figure((5, 4), layout="constrained").subplots()


def result_of(scheme, data=CANCER, **given):
    return pukeko.cross_validate(pukeko.from_weka(scheme), data.X, data.y, folds=3, **given)


@pytest.mark.parametrize("has_axes", [False, True])
@pytest.mark.parametrize("scheme", ["J48", "FilteredClassifier -F Standardize -W J48"])
def test_no_text_of_a_tree_hides_another(scheme, has_axes):
    pyplot.switch_backend("agg")
    ax = plots.tree(
        pukeko.from_weka(scheme).fit(CANCER.X, CANCER.y), new_axes() if has_axes else None
    )
    ax.figure.set_dpi(400)  # so that small text is not rounded to whole pixels
    ax.figure.draw_without_rendering()
    boxes = [(text.get_bbox_patch() or text).get_window_extent() for text in ax.texts]
    pyplot.close("all")
    assert len(boxes) > 40 and not any(one.overlaps(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("plot", [plots.roc, plots.precision_recall])
def test_overlaid_curves_can_be_told_apart(plot):
    ax = plot(result_of("J48"), new_axes(), positive="malignant")
    plot(result_of("NaiveBayes"), ax, positive="malignant", label="Bayes")
    key = ax.get_legend()
    assert [text.get_text().partition(":")[0] for text in key.get_texts()] == ["J48", "Bayes"]
    one, other = key.get_lines()
    assert one.get_color() != other.get_color() and one.get_linestyle() != other.get_linestyle()


def test_a_boundary_is_paler_where_the_model_is_unsure():
    X, y = blobs(100, 2)
    model = pukeko.from_weka("Logistic").fit(X, y)
    depths = plots.decision_boundary(model, X, y, new_axes()).images[0].get_array()[..., 3]
    sureness = pukeko.boundary(model, X, y, size=len(depths)).shares.max(axis=2)
    assert np.corrcoef(depths.ravel(), sureness.ravel())[0, 1] > 0.999


def test_errors_are_crosses_at_their_rows():
    result, names = result_of("OneR"), ["mean radius", "mean texture"]
    crosses = plots.errors(result, CANCER.X, *names, new_axes()).collections[1:4:2]
    drawn = sorted(map(tuple, np.concatenate([own.get_offsets() for own in crosses])))
    assert drawn == sorted(map(tuple, CANCER.X[names][result.predictions != CANCER.y].to_numpy()))


def test_numbers_are_drawn_against_their_targets():
    data = pukeko.sample("diabetes")
    result = result_of("LinearRegression", data)
    (dots,) = plots.predicted_against_actual(result, new_axes()).collections
    assert (dots.get_offsets() == np.column_stack([data.y, result.predictions])).all()
    sides = plots.errors(result, data.X, "bmi", "bp", new_axes()).collections
    assert len(sides[0].get_offsets()) == (result.predictions > data.y).sum()


def test_a_report_has_the_data_the_costs_and_the_terminals_units(command, tmp_path):
    page = tmp_path / "r.html"
    text = command(
        "evaluate",
        "sample:digits",
        "-m",
        "RandomTree",
        "--folds",
        2,
        "--cost",
        '{"3": {"8": 77}}',
        "--report",
        page,
    )
    html = Path(page).read_text()
    assert "Data:    digits" in html and "<h3>Costs</h3>" in html and ">77<" in html
    assert "leaves, and only up to 100 are drawn" in html
    percent = text.partition("Relative absolute error")[2].split()[0]
    assert (
        f"<td>{percent.rstrip('0')}</td>" in html.partition("Relative absolute error (%)")[2][:40]
    )


def test_a_comparisons_report_explains_its_boxes(command, tmp_path):
    command(
        "compare",
        "sample:iris",
        "-m",
        "J48",
        "-m",
        "ZeroR",
        "--runs",
        1,
        "--report",
        tmp_path / "r.html",
    )
    assert "red and hatched if it is worse" in (tmp_path / "r.html").read_text()
