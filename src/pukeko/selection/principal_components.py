"""Principal components as an evaluator, so that Ranker chooses among them."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.text import aligned
from pukeko.core.table import Table
from pukeko.filters.columns.principal_components import (
    PrincipalComponents,
    back_option,
    named_option,
    standardize_option,
    variance_option,
)
from pukeko.selection._base import TransformingEvaluator


class PrincipalComponentsEval(TransformingEvaluator):
    """Rank the principal components, in place of the columns that they are made of.

    Each scores the share of the variance that is left after it and those before it. The filter
    PrincipalComponents makes them.

    Examples
    --------
    >>> import pukeko
    >>> from pukeko.selection import AttributeSelection
    >>> iris = pukeko.sample("iris")
    >>> AttributeSelection(PrincipalComponentsEval()).fit(iris.X, iris.y).scores_.round(3).tolist()
    [0.27, 0.042]
    """

    _weka_name = "weka.attributeSelection.PrincipalComponents"
    _takes_weights = False

    variance: float = variance_option()
    n_named: int | None = named_option()
    standardize: bool = standardize_option()
    transform_back: bool = back_option()

    def _filter(self) -> PrincipalComponents:
        return PrincipalComponents(**self.get_params())

    def _scores_of(self, fitted: PrincipalComponents) -> Floats:
        if self.transform_back:
            return np.ones(len(fitted.terms_))
        return 1 - fitted._covered()[: len(fitted.components_)]

    def _summary(self, table: Table) -> list[str]:
        return ["Principal Components Attribute Transformer"]

    def _details(self, fitted: PrincipalComponents, table: Table) -> list[str]:
        values, names = fitted.eigenvalues_, fitted._component_names(fitted.terms_)
        figures = zip(values, values / values.sum(), fitted._covered())
        note = ["", "The components are mapped back to the columns, which all score 1."]
        return [
            "",
            f"{'Correlation' if self.standardize else 'Covariance'} matrix",
            *(_cells(line, 6, 2, " ") for line in fitted._covariances(table)),
            "",
            "",
            "eigenvalue\tproportion\tcumulative",
            *(_cells(np.array(line), 9, 5, "\t") + name for line, name in zip(figures, names)),
            "",
            "Eigenvectors",
            "".join(f" V{k + 1}\t" for k in range(len(names))),
            *(_cells(v, 7, 4, "\t") + term for v, term in zip(fitted.components_.T, fitted.terms_)),
            *(note if self.transform_back else []),
        ]


def _cells(line: Floats, width: int, decimals: int, end: str) -> str:
    return "".join(aligned(value, width, decimals) + end for value in line)
