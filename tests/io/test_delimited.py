import pandas as pd
import pytest

import pukeko


@pytest.mark.parametrize("name", ["t.csv", "t.tsv", "t.csv.gz"])
def test_a_table_round_trips(tmp_path, name):
    data = pukeko.sample("hikes")
    pukeko.write(data, tmp_path / name)
    again = pukeko.read(tmp_path / name)
    pd.testing.assert_frame_equal(again.X.astype(object), data.X.astype(object))
    assert again.y.tolist() == data.y.tolist()


def test_text_does_not_become_a_formula(tmp_path):
    path = tmp_path / "t.csv"
    pukeko.write(pd.DataFrame({"=a": ["=1+1", "@x"], "n": [-1.5, 2]}), path)
    assert path.read_text().split() == ["'=a,n", "'=1+1,-1.5", "'@x,2"]
    assert pukeko.read(path).X["=a"].tolist() == ["=1+1", "@x"]
