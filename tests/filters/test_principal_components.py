import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import linalg
from sklearn.decomposition import PCA
from support import blobs, mixed_table

from pukeko.filters import PrincipalComponents


@pytest.mark.parametrize("standardize", [True, False])
def test_it_agrees_with_scikit_learn_up_to_signs(standardize):
    X, new = (blobs(seed=seed)[0] * [1, 2, 3, 4, 5] for seed in (0, 1))
    spread = X.std(axis=0, ddof=1) if standardize else 1
    ours, theirs = PrincipalComponents(variance=0.8, standardize=standardize), PCA(0.8)
    ours.fit(X), theirs.fit(X / spread)
    expected = theirs.transform(new / spread)
    assert_allclose(np.abs(ours.transform(new)), np.abs(expected))
    assert_allclose(ours.eigenvalues_[: expected.shape[1]], theirs.explained_variance_)
    smoothed = ours.set_params(transform_back=True).fit(X).transform(new)
    assert_allclose(smoothed, theirs.inverse_transform(expected) * spread)


def test_labels_and_gaps_are_taken_and_constant_columns_dropped():
    X = mixed_table()[0].assign(same=3.0)
    fitted = PrincipalComponents(n_components=3).fit(X)
    assert fitted.terms_ == ["size", "age", "sky=fog", "sky=rain", "sky=sun", "windy=yes"]
    assert_allclose(np.cov(fitted.transform(X).T), np.diag(fitted.eigenvalues_[:3]), atol=1e-9)


def test_names_that_would_coincide_are_numbered():
    """The four directions all have 0.5 for the first column, so two must share its sign too."""
    directions = np.hstack([np.full((4, 1), 0.5), linalg.null_space(np.ones((1, 4)))])
    spreading = np.linalg.qr(np.random.default_rng(0).normal(size=(200, 3)))[0].T
    rows = np.array([4.0, 3, 2, 1])[:, None] * directions @ linalg.block_diag(1, spreading)
    fitted = PrincipalComponents(n_named=1, variance=0.99, standardize=False)
    names = fitted.fit(np.vstack([rows, -rows])).get_feature_names_out()
    assert len(set(names)) == 4 and any(name.endswith("x0... (2)") for name in names)
