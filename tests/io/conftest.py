import pytest

import pukeko


@pytest.fixture
def saved(tmp_path):
    """Saves text as a file, under a path with accents and spaces."""
    folder = tmp_path / "données de l'été"
    folder.mkdir()

    def saved(text, encoding="utf-8", name="t.csv"):
        (folder / name).write_bytes(text.encode(encoding))
        return folder / name

    return saved


@pytest.fixture
def read(saved):
    return lambda text, saved_as="utf-8", **options: pukeko.read(saved(text, saved_as), **options)
