"""Data sets that need no download."""

from dataclasses import replace
from importlib import resources

import pandas as pd

from pukeko.core.errors import OptionError, suggestion
from pukeko.io.contents import Contents
from pukeko.io.credits import CREDITS
from pukeko.io.dataset import Dataset
from pukeko.io.formats import read_file
from pukeko.io.request import Request


def sample(name: str) -> Dataset:
    """A small data set that needs no download. Its `credit` says who made it.

    Parameters
    ----------
    name : {"iris", "wine", "breast_cancer", "digits", "diabetes", "hikes"}
        `diabetes` has a numeric target, the others have classes. `hikes` is invented, and has
        nominal columns and missing values.

    Examples
    --------
    >>> sample("iris")
    <Dataset 'iris': 150 rows, 4 predictors, target 'class'>
    """
    return sample_contents(name).split()


def sample_contents(name: str) -> Contents:
    if name not in CREDITS:
        raise OptionError(f"There is no sample {name!r}. {suggestion(name, CREDITS)}")
    contents = _packaged(name) if name == "hikes" else _from_scikit_learn(name)
    return replace(contents, credit=CREDITS[name])


def _packaged(name: str) -> Contents:
    with resources.as_file(resources.files("pukeko.io") / f"{name}.arff") as path:
        (contents,) = read_file(path, Request())()
    return contents


def _from_scikit_learn(name: str) -> Contents:
    from sklearn import datasets  # slow to import, and reading files does not need it

    if name == "diabetes":
        bunch = datasets.load_diabetes(scaled=False)
        target = {"progression": bunch.target}
    else:
        bunch = getattr(datasets, f"load_{name}")()
        labels = [str(label) for label in bunch.target_names]
        target = {"class": pd.Categorical.from_codes(bunch.target, labels)}
    frame = pd.DataFrame(bunch.data, columns=bunch.feature_names).assign(**target)
    return Contents.of_frame(frame, name)
