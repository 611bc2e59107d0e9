"""How the benchmarks put their tables into the page on performance."""

import runpy

import pytest
from pages import DOCS, ROOT

with_section = runpy.run_path(str(ROOT / "benchmarks" / "measuring.py"))["with_section"]


def marked(first, second):
    return f"<!-- a -->\n{first}<!-- end -->\nProse.\n<!-- b -->\n{second}<!-- end -->\n"


@pytest.mark.parametrize("old", ["", "old\n"])
def test_only_the_named_section_changes(old):
    assert with_section(marked(old, old), "a", "new\n") == marked("new\n", old)
    assert with_section(marked(old, old), "b", "new\n") == marked(old, "new\n")


@pytest.mark.parametrize("page", ["Prose.\n<!-- end -->\n", "<!-- a -->\nProse.\n"])
def test_a_page_without_the_marks_is_refused(page):
    with pytest.raises(SystemExit, match="<!-- a -->"):
        with_section(page, "a", "new\n")


@pytest.mark.parametrize(
    "section",
    ["peers", "auto", "auto's time", "workbench", "large", "million", "starting", "scaling"],
)
def test_the_page_has_one_place_for_each_table(section):
    assert (DOCS / "performance.md").read_text("utf-8").count(f"<!-- {section} -->\n") == 1
