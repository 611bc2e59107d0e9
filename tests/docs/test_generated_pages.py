import function_reference
import learner_reference
import pytest
import weka_classes


@pytest.mark.parametrize(
    "step", [learner_reference, function_reference, weka_classes], ids=lambda step: step.PAGE.name
)
def test_the_page_is_up_to_date(step):
    assert step.PAGE.read_text("utf-8") == step.text(), "Run python tools/regenerate.py."
