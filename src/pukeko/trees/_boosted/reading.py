"""From LightGBM's text form of a model to a Grove. Each tree there has a line for each field."""

import re

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.trees._boosted.grove import Grove, no_trees, shifted

_IS_OF_LABELS, _MISSING_GOES_LEFT, _SAW_MISSING = 1, 2, 8  # bits of a decision_type


def grove_of(text: str) -> Grove:
    def real(field: str) -> Floats:
        lines = re.findall(rf"\n{field}=(.+)", text)
        return np.fromstring(" ".join(lines), sep=" ") if lines else np.zeros(0)

    def whole(field: str) -> Ints:
        return real(field).astype(np.int64)

    n_leaves = whole("num_leaves")
    if not len(n_leaves):
        return no_trees()
    n_tests = n_leaves - 1
    first_test, first_leaf = np.cumsum(n_tests) - n_tests, np.cumsum(n_leaves) - n_leaves
    tree = np.repeat(np.arange(len(n_tests)), n_tests)
    children = np.column_stack([whole("left_child"), whole("right_child")])
    children = shifted(children, first_test[tree, None], first_leaf[tree, None])

    kind = whole("decision_type")
    is_of_labels = kind & _IS_OF_LABELS > 0
    steps, n_words = np.diff(whole("cat_boundaries")), np.zeros(len(kind), np.int64)
    n_words[is_of_labels] = steps[steps > 0]  # each tree's boundaries begin again at 0

    # Where no training row lacked a number, LightGBM takes it as 0. The larger branch is safer.
    n_rows = np.concatenate([whole("internal_count"), whole("leaf_count")[::-1]])[children]
    is_learned = is_of_labels | (kind & _SAW_MISSING > 0)
    is_sent_left = (kind & _MISSING_GOES_LEFT > 0) & ~is_of_labels
    return Grove(
        roots=np.where(n_tests > 0, first_test, ~first_leaf),
        column=whole("split_feature"),
        threshold=real("threshold"),
        missing_goes_left=np.where(is_learned, is_sent_left, n_rows[:, 0] >= n_rows[:, 1]),
        first_word=np.cumsum(n_words) - n_words,
        n_words=n_words,
        children=children,
        gain=real("split_gain"),
        words=whole("cat_threshold"),
        values=real("leaf_value"),
    )
