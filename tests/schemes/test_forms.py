"""A form comes from the declarations, so every component has one that can be filled in."""

import pytest
from support import each, example

import pukeko
from pukeko.core.model.scheme import short_scheme
from pukeko.schemes.forms import changed, form_of
from pukeko.schemes.registry import components


def role_for(kind):
    return "regressor" if kind._role == "regressor" else "classifier"


@each(list(components()))
def test_giving_each_field_its_own_value_changes_nothing(kind):
    component = example(kind)
    form = form_of(component, role_for(kind))
    flags = {flag for option in kind._options.values() for flag in option.flags()}
    assert all(any(flag in field["flag"] for field in form["fields"]) for flag in flags)
    for field in form["fields"]:
        place, value = [field["name"]], field["value"]
        if field["kind"].startswith("member"):
            place, value = place + [0] * (field["kind"] == "members"), value[0]["scheme"]
        assert short_scheme(changed(component, place, value, role_for(kind))) == form["scheme"]


@pytest.mark.parametrize(
    ("place", "value", "expected"),
    [
        (["estimators", 1, "kernel"], "Puk", 'Vote -B J48 -B "SMO -K Puk"'),
        (
            ["estimators", 1, "kernel", "exponent"],
            "2",
            r'Vote -B J48 -B "SMO -K \"PolyKernel -E 2\""',
        ),
        (["estimators", 1, "probability"], True, 'Vote -B J48 -B "SMO -M"'),
        (["estimators", 2], "OneR", "Vote -B J48 -B SMO -B OneR"),
        (["estimators", 0], None, "Vote -B SMO"),
        (["random_state"], "", "Vote -B J48 -B SMO"),
    ],
)
def test_a_change(place, value, expected):
    model = pukeko.from_weka("Vote -B J48 -B SMO")
    assert short_scheme(changed(model, place, value, "classifier")) == expected
    assert short_scheme(model) == "Vote -B J48 -B SMO"


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        (["estimators", 0, "confidence"], "high", "must be a number"),
        (["estimators", 0, "confidence"], "7", "must be a number"),
        (["estimators", 0], "M5P", "predicts numbers"),
        (["estimators", 5, "confidence"], "0.1", "no member 5"),
        (["fit"], "1", "no option 'fit'"),
    ],
)
def test_a_bad_change_names_its_cause(place, value, cause):
    with pytest.raises(pukeko.OptionError, match=cause):
        changed(pukeko.from_weka("Vote -B J48"), place, value, "classifier")


def test_a_flag_that_turns_a_switch_off_says_so():
    fields = {own["name"]: own for own in form_of(pukeko.from_weka("J48"), "classifier")["fields"]}
    assert (fields["collapse"]["flag"], fields["collapse"]["value"]) == ("off: -O", True)
    assert "-A" in [own["flag"] for own in fields.values()]
