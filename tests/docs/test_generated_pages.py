import learner_reference
import pytest


@pytest.mark.parametrize("step", [learner_reference], ids=lambda step: step.PAGE.name)
def test_the_page_is_up_to_date(step):
    assert step.PAGE.read_text("utf-8") == step.text(), "Run python tools/regenerate.py."
