"""Every declared option is run away from its default, and survives a scheme string and a file.

The values follow from each option's kind, so a new component is covered as soon as it is exported.
A new kind of option needs a line in `values_for`.
"""

from itertools import chain

import numpy as np
import pytest
from sklearn.base import clone
from support import each, example, mixed_table, outputs, table_for

import pukeko
from pukeko.core import options
from pukeko.core.model.component import LEARNER_ROLES
from pukeko.core.model.ranges import Range
from pukeko.evaluation.costs import Costs
from pukeko.filters._expressions.syntax import Expression
from pukeko.filters._places import LabelRange, OneColumn
from pukeko.filters.text._stemmers import Stemmer
from pukeko.filters.text._stop_words import StopWords
from pukeko.functions._layers import Layers
from pukeko.meta._ensemble.codes import Code
from pukeko.meta._ensemble.grids import Grid, Ranges
from pukeko.meta.ensemble_selection import Counts
from pukeko.schemes.registry import components

pytestmark = pytest.mark.filterwarnings("ignore::pukeko.FitWarning", "ignore::pukeko.DataWarning")

COMPONENTS = list(components())
CONFIGURABLE = [kind for kind in COMPONENTS if kind._options]
N_ROWS = 60


def values_for(component, name):
    """The values to run, each as a list of alternatives of which one must be accepted."""
    option, current = component._options[name], getattr(component, name)
    match option:
        case options.Nested():
            return [other_members(option)]
        case options.Choice():
            return [[value] for value in option.words if value != option.default]
        case options.Switch():
            return [[not option.default]]
        case options.Number():
            return [[value] for value in other_numbers(option, current)]
        case Expression():
            return [["a1 > 0", "a1 * 2"]]
        case Stemmer():
            return [["porter"], ["french"]]
        case StopWords():
            return [["Rainbow"]]
        case OneColumn():
            return [["3", "4", "1"]]
        case LabelRange():
            return [["2", "2-3"]]
        case options.ListedChoice():
            return [[list(option.words)]]
        case options.Text() if component._role == "filter":
            return [["low", "2-3", "sun:bright", "$0s"]]  # a word, rows, a renaming, a template
        case options.Text():
            return [["low"]]  # a class, and as good as any other word
        case options.Label():
            return [["low"]]
        case Ranges():
            member, inner = numeric_option_of_member(component)
            value = other_numbers(member._options[inner], None)[0]
            return [[[f"{inner} {value} {value + 1} 2"]]]
        case Grid():
            member, inner = numeric_option_of_member(component)
            return [[{inner: other_numbers(member._options[inner], None)[:1]}]]
        case options.Listed():
            return [[["high", "low", "mid"]]]
        case Range():
            return [["1,3"]]
        case Layers():
            return [["0"], ["3,o"]]
        case Costs():
            return [["[0 1 2; 3 0 1; 5 1 0]"]]
        case Counts():
            return [[[2, 1]]]
        case Code():
            return [["[1 0 0 1; 0 1 0 1; 0 0 1 0]"]]
    raise NotImplementedError(f"Say here which values to try for a {type(option).__name__}.")


def other_numbers(option, current):
    """One near the present value, and then the lowest and None, where these are allowed."""
    start = current or option.default or option.at_least or 0
    nearby = [start + 1, start - 1] if option.whole else [start / 2 or 0.5, start * 2]
    if start == 1:  # as an exponent, a half has no meaning for negative numbers
        nearby.sort(reverse=True)
    values = [next(v for v in nearby if option.allows(v) and v != option.default)]
    values += [v for v in (option.at_least, None) if option.allows(v) and v != option.default]
    return list(dict.fromkeys(values))


def other_members(option):
    """Components for the role that have options of their own, the simplest first."""
    roles = LEARNER_ROLES if option.role == "learner" else (option.role,)
    kinds = [
        kind
        for kind in CONFIGURABLE
        if kind._role in roles
        and kind is not type(option.make_default())
        and not getattr(kind, "_two_classes_only", False)
    ]
    members = [example(kind) for kind in sorted(kinds, key=lambda kind: len(kind._options))]
    return [[member, clone(member)] for member in members] if option.repeatable else members


def numeric_option_of_member(component):
    member = component._part("estimator")
    whole = (name for name, o in member._options.items() if getattr(o, "whole", False))
    real = (name for name, o in member._options.items() if isinstance(o, options.Number))
    return member, next(chain(whole, real))


def changed(component, name, value):
    return clone(component).set_params(**{name: value})


def variations(component, kept=None):
    """The component, and then with one more option changed, as some options need another."""
    yield component
    for name in component._options:
        if name != kept:
            for value in chain.from_iterable(values_for(component, name)):
                yield changed(component, name, value)


def is_valid(component):
    try:
        component._validate()
    except pukeko.OptionError:
        return False
    return True


def all_changed(kind):
    """With every flag set that the ones before it allow."""
    component = example(kind)
    for name, option in kind._options.items():
        if option.flags():
            values = chain.from_iterable(values_for(component, name))
            candidates = [changed(component, name, value) for value in values]
            component = next(filter(is_valid, candidates), component)
    return component


def in_company(base, name, alternatives):
    """The option changed alone, or else with all the others, or else with one other."""
    for value in alternatives:
        yield changed(base, name, value)
    for value in alternatives:
        yield changed(all_changed(type(base)), name, value)
        yield from variations(changed(base, name, value), kept=name)


def hosts(component):
    """A learner or a filter as it is. Kernels, evaluators and searches run inside one."""
    if hasattr(component, "fit"):
        yield component
        return
    for kind in COMPONENTS:
        for name, option in kind._options.items():
            if isinstance(option, options.Nested) and option.role == component._role:
                yield from variations(changed(example(kind), name, component), kept=name)


def run(model):
    X, y = table_for(type(model), N_ROWS)
    if model._role == "filter":
        if model._task_for(y) == "regression":  # as one that wraps a regressor does
            X, y = mixed_table(N_ROWS)
        X = X.assign(note=[f"a note, number {row % 7}" for row in range(N_ROWS)])
        assert outputs(model.fit(X, y), X).shape == (N_ROWS, len(model.get_feature_names_out()))
    else:
        answered = np.isfinite(outputs(model.fit(X, y), X))
        assert answered.any() if getattr(model, "abstain", False) else answered.all()
        assert len(model.predict(X)) == N_ROWS and model.describe().strip()


def first_that_runs(candidates):
    """A refusal of the options moves on to the next candidate. Any other error is a fault."""
    refusals = []
    for model in chain.from_iterable(map(hosts, candidates)):
        try:
            run(model)
        except pukeko.OptionError as refusal:
            refusals.append(refusal)
        else:
            return model
    raise refusals[0]


def settings(component):
    """The class and all that its flags can say, down through its members."""
    found = {"class": type(component)}
    for name, option in component._options.items():
        value = component._part(name)
        if isinstance(option, options.Nested):
            found[name] = [settings(part) for part in (value if option.repeatable else [value])]
        elif option.flags():
            found[name] = value
    return found


def assert_round_trips(model, folder):
    again = pukeko.from_weka(pukeko.to_weka(model), getattr(model, "_task", None))
    assert settings(again) == settings(model)
    pukeko.save(model, folder / "model.pukeko")
    assert settings(pukeko.load(folder / "model.pukeko")) == settings(model)


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        pytest.param(kind, name, id=f"{kind.__name__}-{name}")
        for kind in CONFIGURABLE
        for name in kind._options
    ],
)
def test_each_option_runs_and_round_trips(kind, name, tmp_path):
    base = example(kind)
    for alternatives in values_for(base, name):
        model = first_that_runs(in_company(base, name, alternatives))
        if kind._options[name].flags():
            assert_round_trips(model, tmp_path)


@each(CONFIGURABLE)
def test_options_run_together(kind, tmp_path):
    """Some options lie idle until another is set, as a calibrator does without calibration."""
    component = all_changed(kind)
    assert settings(component) != settings(kind())
    assert_round_trips(first_that_runs(variations(component)), tmp_path)
