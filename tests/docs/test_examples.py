import runpy
from pathlib import Path

import pytest

RUNNER = runpy.run_path(str(Path(__file__).parents[2] / "docs" / "run_examples.py"))


@pytest.mark.parametrize("page", RUNNER["PAGES"], ids=lambda page: page.name)
def test_the_examples_print_what_the_page_shows(page, tmp_path):
    assert RUNNER["with_outputs"](page, tmp_path) == page.read_text("utf-8")
