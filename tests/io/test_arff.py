import gzip

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import pukeko

HEADER = "@relation r\n@attribute x numeric\n@attribute c {a,'b c'}\n@data\n"


@pytest.fixture
def read(tmp_path):
    def read(text, name="data.arff"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return pukeko.read(path)

    return read


def test_dense_and_sparse_rows_with_weights(read):
    data = read(HEADER + "1.5,'b c',{2}\n% note\n\n?  a\n{0 3}\n{1 ?},{0.5}\n")
    np.testing.assert_array_equal(data.X.toarray().ravel(), [1.5, np.nan, 3, 0])
    assert data.y.cat.codes.tolist() == [1, 0, 0, -1]
    assert data.weights.tolist() == [2, 1, 1, 0.5]
    assert data.feature_names == ["x"]


def test_strings_dates_and_java_numbers(read):
    data = read(
        "@RELATION r\n@attribute s string\n@attribute d date 'dd/MM/yyyy'\n"
        "@attribute n integer [0,9]\n@data\n'it\\'s\\n',02/01/1970,0x1p3\n'?',?,1d\n"
    )
    assert data.X["s"].tolist() == ["it's\n", "?"]
    assert data.X["d"][0] == pd.Timestamp("1970-01-02") and pd.isna(data.X["d"][1])
    assert data.y.tolist() == [8, 1]


def test_gzip_and_a_stray_byte_in_a_comment(read):
    data = read(gzip.compress(b"% caf\xe9\n" + HEADER.encode() + b"1,a % \xff\n"), "d.arff.gz")
    assert data.y.tolist() == ["a"]


def test_a_surplus_value_is_dropped_with_a_warning(read):
    with pytest.warns(pukeko.DataWarning, match="line 5.*surplus"):
        assert len(read(HEADER + "1,a,7\n2,a\n").y) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "1,a\n2\n", "line 6.*only 1 of its 2"),
        (HEADER + "inf,a\n", "line 5.*'x' is numeric"),
        (HEADER + "1,A\n", "Did you mean 'a'"),
        (HEADER + "{1 a, 0 2}\n", "bad index"),
        ("@relation r\n@attribute bag relational\n", "'bag' is a relational"),
        ("@relation r\n@attribute x numeric", "ends before its @data"),
        ("x,y\n1,2\n", "starts with @relation"),
    ],
)
def test_faults_are_located(read, text, message):
    with pytest.raises(pukeko.FileError, match=message):
        read(text)


def test_sparse_data_round_trips(tmp_path):
    X = sparse.random(20, 30, 0.1, "csr", random_state=0)
    pukeko.write(pukeko.Dataset(X, pd.Categorical(["a", "b"] * 10)), tmp_path / "s.arff")
    assert (pukeko.read(tmp_path / "s.arff").X != X).nnz == 0


_TEXT = st.text(st.characters(codec="utf-8"), max_size=6)


@st.composite
def datasets(draw):
    n_rows = draw(st.integers(1, 5))

    def cells(values):
        return draw(st.lists(values, min_size=n_rows, max_size=n_rows))

    names = draw(st.lists(_TEXT, min_size=3, max_size=3, unique=True))
    labels = draw(st.lists(_TEXT, min_size=1, max_size=4, unique=True))
    X = pd.DataFrame(
        {
            names[0]: np.array(cells(st.floats()), float),
            names[1]: pd.Series(cells(_TEXT), dtype=str),
        }
    )
    y = pd.Categorical.from_codes(cells(st.integers(-1, len(labels) - 1)), pd.Index(labels, str))
    return pukeko.Dataset(X, pd.Series(y, name=names[2]), cells(st.floats(0, 9)), name=draw(_TEXT))


@given(data=datasets())
def test_what_is_written_is_read_back(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "round_trip.arff"
    pukeko.write(data, path)
    again = pukeko.read(path)
    pd.testing.assert_frame_equal(again.X, data.X)
    pd.testing.assert_series_equal(again.y, data.y)
    assert (again.weights.tolist(), again.name) == (data.weights.tolist(), data.name)
