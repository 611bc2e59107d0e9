"""A folder with a subfolder of text files for each class."""

import pandas as pd
import pytest

import pukeko
from pukeko.io import folders

FILES = {
    "spam/b.txt": b"cheap loans",
    "spam/a.txt": b"\xef\xbb\xbfcheap\r\npills",
    "ham/1": "lunch café".encode(),
    "ham/2": b"",
    "ham/.DS_Store": b"\0\1",
    "ham/Thumbs.db": b"\0\1",
    ".git/HEAD": b"main",
}


def made(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


@pytest.fixture
def mail(tmp_path):
    return made(tmp_path / "mail", FILES)


def test_each_file_is_a_row_and_the_classes_take_turns(mail):
    data = pukeko.read(mail, keep=["file"])
    assert data.X.to_dict("list") == {"text": ["lunch café", "cheap\r\npills", "", "cheap loans"]}
    assert data.y.tolist() == ["ham", "spam", "ham", "spam"]
    assert data.kept["file"].tolist() == ["ham/1", "spam/a.txt", "ham/2", "spam/b.txt"]


def test_a_flat_folder_is_scored_but_not_learned_from(mail, tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "_FILES_PER_CHUNK", 1)
    model = pukeko.fit_stream("NaiveBayesMultinomialText -M 1", mail)
    new = made(tmp_path / "new", {"x.txt": b"cheap pills", "y.txt": "lunch café".encode()})
    scored = pd.concat(pukeko.predict_file(model, new, keep=["file"]))
    assert scored.to_numpy().tolist() == [["x.txt", "spam"], ["y.txt", "ham"]]
    with pytest.raises(pukeko.FileError, match="no subfolders with files"):
        pukeko.read(new)


def test_what_is_left_out_is_named(mail):
    made(mail, {"README": b"about", "spam/old/c.txt": b"cheap"})
    with pytest.warns(pukeko.DataWarning, match="not 'README', 'spam/old'"):
        assert len(pukeko.read(mail).y) == 4


def test_a_file_in_another_encoding_is_named(tmp_path):
    made(tmp_path, {"a/old.txt": "café".encode("cp1252")})
    with pytest.raises(pukeko.FileError, match=r"old\.txt: byte 0xE9.*--encoding"):
        pukeko.read(tmp_path)
    assert pukeko.read(tmp_path, encoding="cp1252").X["text"].tolist() == ["café"]


def test_wekas_loader_prints_it(mail):
    (mail / "none").mkdir()
    command = ["weka.core.converters.TextDirectoryLoader", "-dir", str(mail)]
    assert pukeko.run_weka(command).splitlines()[2:] == [
        "@attribute text string",
        "@attribute @@class@@ {ham,none,spam}",
        "",
        "@data",
        "",
        "'lunch café',ham",
        r"'cheap\r\npills',spam",
        "'',ham",
        "'cheap loans',spam",
    ]
    assert "string\n@attribute filename string\n" in pukeko.run_weka([*command, "-F"])
