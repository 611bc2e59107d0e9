"""NaiveBayes: Bayes' rule, as if the columns were independent within each class."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.text import grid
from pukeko.core.data.overflow import LARGEST_SUMMED, finite_answers, require_cells_within
from pukeko.core.data.schema import Schema
from pukeko.core.distributions import normalise, softmax
from pukeko.core.filter import Chain
from pukeko.core.incremental import Incremental
from pukeko.core.learner import Classifier
from pukeko.core.model.figures import figure
from pukeko.core.options import flag_choice
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns.discretize import SupervisedDiscretize
from pukeko.simple._densities import Density, blank_density


class NaiveBayes(Incremental, Classifier):
    """Multiply each class's prior by the likelihood of every value that the row has.

    A missing value is simply left out. With `partial_fit`, the first batch settles each numeric
    column's precision, or its bins.

    Attributes
    ----------
    class_prior_ : ndarray of shape (n_classes,)

    References
    ----------
    .. [1] G. John and P. Langley, "Estimating continuous distributions in Bayesian classifiers",
       UAI, 338-345, 1995.

    Examples
    --------
    >>> model = NaiveBayes().fit([["sun"], ["sun"], ["rain"], ["rain"]], ["go", "go", "go", "stay"])
    >>> model.predict_proba([["sun"]]).round(3).tolist()
    [[0.783, 0.217]]
    """

    _weka_name = "weka.classifiers.bayes.NaiveBayes"
    _ignored_flags = {**Classifier._ignored_flags, "-O": False}

    numeric: str = flag_choice(
        "The density of a numeric column: one bell, a bell at each value, or supervised bins.",
        default="normal",
        flags={"kernel": "-K", "bins": "-D"},
    )

    _filters: Chain = stored()
    _terms: Schema = stored()
    _counts: Floats = stored("classes")
    _densities: list[Density] = stored("columns")

    @property
    def _holds_rows(self) -> str:  # type: ignore[override]
        is_kernel = self.numeric == "kernel"
        return "the values of each numeric column in the training rows" if is_kernel else ""

    @property
    def class_prior_(self) -> Floats:
        self._require_fitted()
        return normalise(self._counts[self._public_classes()])

    def _begin(self, table: Table) -> None:
        self._filters = Chain(SupervisedDiscretize()) if self.numeric == "bins" else Chain()
        table = self._filters.train(table)
        require_cells_within(LARGEST_SUMMED, table)
        self._terms, self._counts = table.schema, np.ones(table.n_classes)
        self._densities = []
        for column, values in zip(table.schema.columns, table.columns):
            checkpoint()
            has_kernels = self.numeric == "kernel"
            self._densities.append(blank_density(column, values, table.n_classes, has_kernels))

    def _update(self, table: Table) -> None:
        terms = self._filters.transform(table)
        require_cells_within(LARGEST_SUMMED, terms)
        self._counts = self._counts + table.class_weights()
        updated = []
        for density, values in zip(self._densities, terms.columns):
            checkpoint()
            updated.append(density.updated(values, table))
        self._densities = updated

    def _fit(self, table: Table) -> None:
        self._begin(table)
        self._update(table)

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        logs = np.repeat(np.log(self._counts)[:, None], len(table), axis=1)
        for density, values in zip(self._densities, self._filters.transform(table).columns):
            checkpoint()
            density.add_logs(values, logs)
        return softmax(logs.T)

    def _describe(self) -> str:
        priors = (f"({figure(share, 2)})" for share in normalise(self._counts))
        rows = [["Attribute", *self._target.texts], ["", *priors]]
        for density, column in zip(self._densities, self._terms.columns):
            rows += [[text, *[""] * len(self._counts)] for text in ("", column.name)]
            for name, figures in density.lines(column):
                rows.append([f"  {name}", *(figure(value, 4) for value in figures)])
        return f"Naive Bayes Classifier\n\n{grid(rows)}"

    def _is_sound(self) -> bool:
        pairs = zip(self._densities, self._terms.columns)
        return (
            super()._is_sound()
            and self._filters.reads(self._schema)
            and self._filters.schema_after(self._schema).agrees(self._terms)
            and all(density.fits(column, len(self._counts)) for density, column in pairs)
        )
