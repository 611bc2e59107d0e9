import runpy
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def test_the_reference_is_up_to_date():
    expected = runpy.run_path(str(DOCS / "write_reference.py"))["reference"]()
    assert (DOCS / "reference.md").read_text("utf-8") == expected, "Run docs/write_reference.py."
