"""Arrays of the right shape can still send a kernel out of bounds. Such files are refused."""

import numpy as np
import pytest
from support import example, table_for

import pukeko
from pukeko.functions import (
    SMO,
    MultilayerPerceptronClassifier,
    RBFNetworkClassifier,
    SimpleLinearRegression,
)


def a_support_vector_past_the_last(model):
    model._machines.coefficients.places[-1] = model._machines.support.size


def support_vectors_out_of_order(model):
    model._machines.coefficients.places[:2] = 1, 0


def a_machine_that_starts_past_the_end(model):
    model._machines.coefficients.starts[1] = 10**6


def dense_vectors_called_sparse(model):
    model._is_sparse = True


def single_precision_vectors(model):
    support = model._machines.support
    support = support._replace(rows=support.rows.astype(np.float32))
    model._machines = model._machines._replace(support=support)


def a_layer_without_room_in_the_weights(model):
    model._network.sizes[1] += 1
    model.layer_sizes_[1] += 1


def a_fill_that_is_no_label(model):
    model._clusters[0].fill[-1] = 9


def too_few_shares_for_the_labels(model):
    model._clusters[0].log_shares[0] = np.zeros(1)


def a_column_before_the_first(model):
    model._column = -1


@pytest.mark.parametrize(
    ("kind", "damage"),
    [
        (SMO, a_support_vector_past_the_last),
        (SMO, support_vectors_out_of_order),
        (SMO, a_machine_that_starts_past_the_end),
        (SMO, dense_vectors_called_sparse),
        (SMO, single_precision_vectors),
        (MultilayerPerceptronClassifier, a_layer_without_room_in_the_weights),
        (RBFNetworkClassifier, a_fill_that_is_no_label),
        (RBFNetworkClassifier, too_few_shares_for_the_labels),
        (SimpleLinearRegression, a_column_before_the_first),
    ],
)
def test_it_is_refused(kind, damage, tmp_path):
    model = example(kind).fit(*table_for(kind, 60))
    damage(model)
    pukeko.save(model, tmp_path / "model.pukeko")
    with pytest.raises(pukeko.FileError, match="do not fit together"):
        pukeko.load(tmp_path / "model.pukeko")
