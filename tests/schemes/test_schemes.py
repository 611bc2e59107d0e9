import shlex

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

import pukeko
from pukeko.core.options import Choice, Nested, Number, Switch
from pukeko.functions import SMO, Logistic
from pukeko.meta import AdaBoostM1
from pukeko.schemes.registry import components

KINDS = list(components())


def values_of(option, depth, nearest):
    if isinstance(option, Nested):
        if option.repeatable:
            return st.lists(schemes(option.role, depth - 1, nearest), min_size=1, max_size=2)
        return schemes(option.role, depth - 1, nearest)
    if isinstance(option, Switch):
        return st.booleans()
    if isinstance(option, Choice):
        return st.sampled_from(list(option.words))
    numbers = st.integers(-2, 120) if option.whole else st.floats(-1, 3)
    return numbers.map(lambda number: number if option.allows(number) else option.default)


@st.composite
def schemes(draw, role, depth=3, nearest=None):
    """A filter's or an evaluator's learner has the role of the nearest learner around it."""
    role = nearest if role == "learner" else role
    nearest = role if role in ("classifier", "regressor") else nearest
    kind = draw(st.sampled_from([kind for kind in KINDS if kind._role == role]))
    plain = Switch | Choice | Number
    return kind(
        **{
            name: draw(values_of(option, depth, nearest))
            for name, option in kind._options.items()
            if option.flags() and draw(st.booleans())
            if isinstance(option, plain) or (isinstance(option, Nested) and depth)
        }
    )


def settings(model):
    """All options, with nested defaults spelled out."""
    if isinstance(model, list):
        return [settings(member) for member in model]
    if not hasattr(model, "_options"):
        return model
    return type(model), {name: settings(model._part(name)) for name in model._options}


@given(schemes("classifier") | schemes("regressor"))
def test_every_model_round_trips(model):
    try:
        text = pukeko.to_weka(model)
    except pukeko.OptionError:
        assume(False)  # options that exclude each other
    assert settings(pukeko.from_weka(text, model._task)) == settings(model)


def test_nesting_by_dashes_and_by_quotes():
    model = pukeko.from_weka('AdaBoostM1 -I 3 -W SMO -- -K "RBFKernel -G 0.5" -C 2')
    assert (model.n_estimators, model.estimator.C, model.estimator.kernel.gamma) == (3, 2, 0.5)


@pytest.mark.parametrize("name", ["Logistic", ".Logistic", "weka.classifiers.functions.Logistic"])
def test_a_name_is_never_ambiguous(name):
    assert type(pukeko.from_weka(name)) is Logistic


def test_a_nested_default_is_made_when_it_is_set():
    assert SMO().set_params(kernel__exponent=2).kernel.exponent == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Logistik", "Did you mean 'Logistic'"),
        ("SMO -Z", "SMO has no flag -Z"),
        ("SMO -C", "needs a value"),
        ("SMO -C big", "must be a number"),
        ("SMO -K RBFKernel -G 2", "no flag -G"),
        ('SMO -K "RBFKernel', "never closed"),
        ("AdaBoostM1 -W SMO -C 2", "put -- before it"),
        ("AdaBoostM1 -W SMO -- -I 2", "meant for AdaBoostM1"),
        ("AdaBoostM1 -W SMOreg", "SMOreg predicts numbers"),
        ("AdaBoostM1 " + "-W AdaBoostM1 -- " * 30, "nested more than"),
    ],
)
def test_faults_are_explained(text, message):
    with pytest.raises(pukeko.OptionError, match=message):
        pukeko.from_weka(text)


def test_foreign_estimators_have_no_scheme():
    with pytest.raises(pukeko.OptionError, match="DecisionTreeClassifier"):
        pukeko.to_weka(AdaBoostM1(DecisionTreeClassifier()))


@pytest.mark.parametrize(
    ("scheme", "flags"),
    [
        ("SMO -L 0.1 -N 2 -K RBFKernel -C 3", ["-C", "-K", "-N", "-L"]),
        ("SMOreg -N 2 -C 3", ["-C", "-N"]),
        (r'IBk -A "LinearNNSearch -A \"EuclideanDistance -D\"" -I -K 3', ["-K", "-I", "-A"]),
        ('StringToWordVector -tokenizer "WordTokenizer -delimiters x" -L', ["-L", "-tokenizer"]),
    ],
)
def test_flags_keep_the_order_by_which_stored_comparisons_know_a_learner(scheme, flags):
    task = "classification" if scheme.startswith("IBk") else None
    written = shlex.split(pukeko.to_weka(pukeko.from_weka(scheme, task)))
    assert [word for word in written if word.startswith("-")] == flags


@pytest.mark.parametrize(
    "scheme", ["SpreadSubsample -M 0.0 -X 0.0 -S 1", "MergeInfrequentNominalValues -N 2 -R"]
)
def test_defaults_as_the_explorer_copies_them(scheme):
    assert pukeko.to_weka(pukeko.from_weka(scheme)).endswith(scheme.split()[0])
