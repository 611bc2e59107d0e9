"""The values here are those of java.util.Random and of Weka."""

import numpy as np

import pukeko
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.sampling import AliasSampler, data_dependent_random
from pukeko.core.compat.sorting import index_sort
from pukeko.core.data.target import encode_examples
from pukeko.evaluation.folds import cross_validation_folds


def first(draw, count, *arguments):
    random = JavaRandom(1)
    return [draw(random, *arguments) for _ in range(count)]


def test_the_generator_is_javas():
    assert first(JavaRandom.next_int, 3) == [-1155869325, 431529176, 1761283695]
    assert first(JavaRandom.next_below, 5, 16) == [11, 1, 6, 6, 3]
    assert first(JavaRandom.next_below, 3, 1500000000) == [215764588, 880641847, 874970313]
    assert first(JavaRandom.next_double, 2) == [0.7308781907032909, 0.41008081149220166]
    np.testing.assert_allclose(first(JavaRandom.next_gaussian, 2), [1.56158104019, -0.608182607])


def test_folds_are_wekas():
    table = encode_examples(np.zeros((10, 1)), list("aaaaabbbcc"), None, "classification", "")
    folds = cross_validation_folds(table, 3, JavaRandom(1))
    assert [fold.test.tolist() for fold in folds] == [[6, 8, 0, 4], [7, 9, 3], [5, 2, 1]]
    assert folds[1].train.tolist() == [8, 2, 6, 4, 1, 5, 0]


def test_the_sort_leaves_ties_as_weka_does():
    assert index_sort(np.ones(8)).tolist() == [0, 5, 4, 3, 2, 1, 6, 7]


def test_the_sort_sorts_with_missing_last():
    keys = np.random.default_rng(0).integers(0, 50, 1000).astype(float)
    keys[::7] = np.nan
    np.testing.assert_array_equal(keys[index_sort(keys)], np.sort(keys))


def test_the_weighted_bootstrap_is_wekas():
    rows = AliasSampler(np.arange(1.0, 11)).draw(10, JavaRandom(1))
    assert rows.tolist() == [7, 4, 2, 3, 7, 0, 7, 7, 7, 7]


def test_the_data_dependent_generator_hashes_a_row():
    iris = pukeko.sample("iris")
    y = iris.y.cat.rename_categories(lambda label: f"Iris-{label}")
    table = encode_examples(iris.X, y, None, "classification", "")
    assert data_dependent_random(table, 1).next_int() == 796665381
