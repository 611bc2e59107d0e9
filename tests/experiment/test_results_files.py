"""A results file gives what was stored or an error, and reading it changes nothing."""

import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pandas as pd
import pytest

import pukeko


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "what? 100%.db"
    pukeko.compare(["ZeroR", "OneR"], "sample:iris", folds=3, runs=1, results=path)
    return path


def test_a_flipped_bit_never_gives_other_results(path):
    whole, content = pukeko.read_results(path), np.fromfile(path, np.uint8)
    random, n_refused = np.random.default_rng(0), 0
    page_headers = np.flatnonzero(np.arange(len(content)) % 4096 < 24)
    for place in [*page_headers, *range(24, 108), *random.choice(np.flatnonzero(content), 300)]:
        flipped = content.copy()
        flipped[place] ^= 1 << random.integers(8)
        flipped.tofile(path)
        try:
            pd.testing.assert_frame_equal(pukeko.read_results(path), whole, check_exact=True)
        except pukeko.FileError:
            n_refused += 1
        assert path.read_bytes() == flipped.tobytes()
    assert n_refused > 250


@pytest.mark.parametrize("change", ["DELETE FROM scores", "UPDATE scores SET model = 'J48'"])
def test_a_comparison_does_not_go_on_from_changed_rows(path, change):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(f"{change} WHERE fold = 2")
    with pytest.raises(pukeko.FileError, match="damaged"):
        pukeko.compare("OneR", "sample:iris", folds=3, runs=1, results=path)


@pytest.mark.parametrize("content", [b"", b"x", b"Do not lose this. " * 9])
def test_other_files_are_left_as_they_are(tmp_path, content):
    (path := tmp_path / "other").write_bytes(content)
    with pytest.raises(pukeko.FileError, match="no results file"):
        pukeko.read_results(path)
    if content:
        with pytest.raises(pukeko.FileError, match="no results file"):
            pukeko.compare("ZeroR", "sample:iris", results=path)
    assert path.read_bytes() == content and list(tmp_path.iterdir()) == [path]


def test_what_a_killed_writer_left_is_read_without_writing(path, tmp_path):
    whole, left = pukeko.read_results(path), [tmp_path / "left", tmp_path / "left-journal"]
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA cache_size = 1")  # so that the changes reach the file
        connection.execute("UPDATE scores SET figures = zeroblob(50000)")
        shutil.copy(path, left[0])
        shutil.copy(f"{path}-journal", left[1])
    before = [file.read_bytes() for file in left]
    assert before[0] != path.read_bytes()
    pd.testing.assert_frame_equal(pukeko.read_results(left[0]), whole)
    assert [file.read_bytes() for file in left] == before
