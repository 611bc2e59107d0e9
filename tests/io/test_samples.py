import pytest

import pukeko
from pukeko.io.samples import CREDITS


@pytest.mark.parametrize("name", CREDITS)
def test_each_sample_loads_with_its_credit(name):
    data = pukeko.sample(name)
    assert len(data.y) >= 30 and data.credit == CREDITS[name]


def test_hikes_has_labels_and_holes():
    X = pukeko.sample("hikes").X
    assert X.isna().any(axis=None) and (X.dtypes == "category").any()
