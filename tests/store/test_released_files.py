"""Files that earlier versions wrote. They are never changed, so every later version reads them."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from support import FILTERS, LEARNERS, outputs

import pukeko

HERE = Path(__file__).parent
MODELS = sorted(HERE.glob("format_*/*.pukeko"))


@pytest.mark.parametrize("path", MODELS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_it_predicts_as_it_did(path):
    model, data = pukeko.load(path), pukeko.read(path.with_name("rows.arff"))
    got = outputs(model, pd.concat([data.X, data.y], axis="columns"))
    assert_allclose(got, np.loadtxt(path.with_suffix(".txt")).reshape(got.shape), 1e-8, 1e-10)
    for name in dir(model):
        if (
            name.endswith("_")
            and not name.startswith("_")
            and name not in ("coef_", "feature_names_in_")
        ):
            getattr(model, name)
    assert not hasattr(model, "describe") or model.describe()


def test_every_class_has_one():
    missing = {kind.__name__ for kind in LEARNERS + FILTERS} - {path.stem for path in MODELS}
    assert not missing, "Run tests/store/keep_models.py."


def test_a_comparison_goes_on_from_its_stored_results(tmp_path):
    path = tmp_path / "results.db"
    path.write_bytes((HERE / "format_1" / "results.sqlite").read_bytes())
    stored = pukeko.read_results(path)
    again = pukeko.compare(["ZeroR", "J48"], ["sample:hikes"], folds=3, runs=2, results=path)
    assert len(stored) == 12 and sorted(again.scores["seconds"]) == sorted(stored["seconds"])
