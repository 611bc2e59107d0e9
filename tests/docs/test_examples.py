import examples
import pytest


@pytest.mark.parametrize("page", examples.PAGES, ids=lambda page: page.name)
def test_the_examples_print_what_the_page_shows(page, tmp_path):
    assert examples.with_outputs(page, tmp_path) == page.read_text("utf-8")
