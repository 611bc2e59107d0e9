"""TargetScores: what a text, or one of many labels, says about the target, as a few numbers."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import lsqr

from pukeko.core.arrays import Floats, Ints, Matrix
from pukeko.core.data.scaling import target_scaling
from pukeko.core.data.schema import Column, Schema
from pukeko.core.data.statistics import column_values
from pukeko.core.errors import listing
from pukeko.core.filter import Filter
from pukeko.core.model.lineage import Lineage, one_source_each
from pukeko.core.options import integer, seed
from pukeko.core.runtime.threads import checkpoint, kept_property
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.evaluation.folds import Fold
from pukeko.evaluation.inner import inner_folds
from pukeko.filters._places import assembled
from pukeko.filters.text.string_to_word_vector import StringToWordVector

_N_FOLDS, _MOST_CLASSES = 4, 20
_PRIOR_ROWS = 10.0  # a label of so many rows gets half of their mean
_FEWEST_ROWS = 3  # the stored score of a rarer label would give away its rows' targets
_MOST_WORDS, _WORD_RIDGE, _MOST_STEPS = 30_000, 1.0, 20

Solver = Callable[[Matrix, Floats, Floats], Floats]
"""From terms, centred targets and weights to a line of scores for each term."""


class TargetScores(Filter):
    """Replace each column of free text, or of many labels, by what it predicts of the target.

    A label's score is the mean target of its rows, shrunk towards that of all rows. A text's score
    comes from ridge regression on its words. Classes get a score each, up to the commonest 20. One
    more column has the label's number of rows, or the text's number of known words. Labels that
    are phrases are scored in both ways. A label of one or two rows scores 0.

    A training row's score and number of rows come from other rows, with groups kept apart and only
    earlier times. Otherwise they would hold its own target, and a learner would trust them too far.

    References
    ----------
    .. [1] D. Micci-Barreca, "A preprocessing scheme for high-cardinality categorical attributes in
       classification and prediction problems", SIGKDD Explorations 3, 27-32, 2001.

    Examples
    --------
    >>> import pandas as pd
    >>> X, y = pd.DataFrame({"shop": list("abc") * 10}), [1.5, 2.5, 3.5] * 10
    >>> TargetScores(most_labels=2).fit(X, y).transform(X.head(3)).round(1).to_dict("list")
    {'shop: score': [-0.6, 0.0, 0.6], 'shop: rows': [10.0, 10.0, 10.0]}
    """

    _weka_name = "pukeko.filters.TargetScores"
    _weights_unlike_copies = "rows are put in folds"
    _example_flags = "-L 2"
    _supervised = _holds_out = True
    _reads_labels = False

    most_labels: int = integer("-L", "A column of more labels is scored.", default=32, at_least=1)
    random_state: int = seed()

    _classes: Ints = stored("scores")
    """Those that get a score; for a numeric target, a lone 0."""
    _kept: Ints = stored("any")
    _labelled: Ints = stored("labelled")
    _label_scores: list[Floats] = stored("labelled, any, scores + 1")
    """For each label, and last for a missing one: its scores, and its number of rows."""
    _worded: Ints = stored("worded")
    _readers: list[StringToWordVector] = stored("worded")
    _word_scores: list[Floats] = stored("worded, any, scores")

    @property
    def _reads_text(self) -> bool:
        return True

    @property
    def _holds_rows(self) -> str:  # type: ignore[override]
        held = {"the labels": self._labelled, "the words that recur": self._worded}
        return ", and ".join(
            f"{what} in {listing(self._schema.names[j] for j in positions)}"
            for what, positions in held.items()
            if len(positions)
        )

    def _labels_needed(self) -> Sequence[Column]:
        return [self._schema[j] for j in self._labelled]

    def _scored(self, schema: Schema) -> tuple[Ints, Ints]:
        """The positions of the columns whose labels it scores, and of those whose words it does."""
        labelled = np.flatnonzero(schema.n_labels > self.most_labels)
        phrases = np.array([j for j in labelled if schema[j].is_prose], np.int64)
        return labelled, np.union1d(np.flatnonzero(schema.is_free_text), phrases)

    def _fit_and_filter(self, table: Table) -> Table:
        self._labelled, worded = self._scored(table.schema)
        self._kept = np.setdiff1d(np.arange(table.n_columns), [*self._labelled, *worded])
        lesson = _Lesson(table, self._targets(table), self.random_state)
        blocks: list[Floats] = []

        self._label_scores = []
        for j in self._labelled:
            indicators = _indicators(table, j)
            scores, held_out = lesson.learn(indicators, _shrunken_means)
            counts = np.asarray(indicators.sum(axis=0), np.float64)
            scores[counts < _FEWEST_ROWS] = 0
            self._label_scores.append(np.column_stack([scores, counts]))
            blocks += [*held_out.T, lesson.rows_elsewhere(indicators)]

        self._readers, self._word_scores, with_words = [], [], []
        for j in worded:
            reader = _word_reader()
            words = reader._train(table.select(np.array([j]))).matrix
            if words.nnz:  # names and codes have no word that recurs
                scores, held_out = lesson.learn(_of_unit_length(words), _ridge_slopes)
                self._readers.append(reader)
                self._word_scores.append(scores)
                with_words.append(j)
                blocks += [*held_out.T, np.diff(words.indptr).astype(np.float64)]
        self._worded = np.array(with_words, np.int64)
        self._schema_out = table.schema.with_columns(self._columns(table.schema, table.target))
        return self._joined(table, blocks)

    def _targets(self, table: Table) -> Floats:
        if not table.target.is_nominal:
            self._classes = np.zeros(1, np.int64)
            return target_scaling(table).apply(table.y[:, None])
        commonest = table.commonest_classes(_MOST_CLASSES)
        self._classes = np.sort(commonest)[1:] if table.n_classes == 2 else np.sort(commonest)
        return (table.y[:, None] == self._classes).astype(np.float64)

    def _transform(self, table: Table) -> Table:
        blocks: list[Floats] = []
        for j, scores in zip(self._labelled, self._label_scores):
            blocks += [*(_indicators(table, j) @ scores).T]
        for j, reader, scores in zip(self._worded, self._readers, self._word_scores):
            words = reader._transform(table.select(np.array([j]))).matrix
            blocks += [*(_of_unit_length(words) @ scores).T, np.diff(words.indptr).astype(float)]
        return self._joined(table, blocks)

    def _joined(self, table: Table, blocks: list[Floats]) -> Table:
        if not blocks:
            return table.select(self._kept)
        matrix = assembled(table, [*self._kept.tolist(), *blocks])
        return table.with_predictors(matrix, self._schema_out)

    def _columns(self, schema: Schema, target: Column) -> Iterator[Column]:
        yield from (schema[j] for j in self._kept)
        endings = [f" of {target.texts[k]}" for k in self._classes] if target.is_nominal else [""]
        kinds = (self._labelled, "score", "rows"), (self._worded, "word score", "words")
        for positions, score, count in kinds:
            for j in positions:
                yield from (Column(f"{schema[j].name}: {score}{ending}") for ending in endings)
                yield Column(f"{schema[j].name}: {count}")

    def _lineage(self) -> Lineage:
        scored = np.repeat([*self._labelled, *self._worded], len(self._classes) + 1)
        return one_source_each([*self._kept, *scored], len(self._schema))

    def _is_sound(self) -> bool:
        columns = (self._schema.with_columns([self._schema[j]]) for j in self._worded)
        return all(reader._schema.agrees(own) for reader, own in zip(self._readers, columns))


class _Lesson:
    """The targets of some rows, and folds from which each row gets a score without its own."""

    def __init__(self, table: Table, targets: Floats, seed: int) -> None:
        self._table, self._targets, self._seed = table, targets, seed
        self._weights = table.weights / table.weights.mean() * ~np.isnan(table.y)

    @kept_property
    def _folds(self) -> list[Fold]:
        n_folds = min(_N_FOLDS, len(self._table))
        return inner_folds(n_folds, self._table, self._seed) if n_folds > 1 else []

    def learn(self, terms: Matrix, solve: Solver) -> tuple[Floats, Floats]:
        """The terms' scores from all rows, and each row's from the other folds."""

        def scores_from(weights: Floats) -> Floats:
            checkpoint()
            known = np.nan_to_num(self._targets)
            return solve(terms, known - weights @ known / (weights.sum() or 1), weights)

        held_out = np.zeros(self._targets.shape)
        for train, test in self._folds:
            weights = np.zeros(len(held_out))
            weights[train] = self._weights[train]
            held_out[test] = terms[test] @ scores_from(weights)
        return scores_from(self._weights), held_out

    def rows_elsewhere(self, indicators: Matrix) -> Floats:
        """How common each row's label is in the rows that score it, scaled to the whole table."""
        counts = np.zeros(len(self._table))
        for train, test in self._folds:
            shares = indicators[train].sum(axis=0) / max(len(train), 1)
            counts[test] = indicators[test] @ shares * len(counts)
        return counts


def _indicators(table: Table, position: int) -> Matrix:
    n_labels, n_rows = table.schema.n_labels[position], len(table)
    codes = np.nan_to_num(column_values(table, position), nan=n_labels).astype(np.int64)
    return sparse.csr_array((np.ones(n_rows), codes, np.arange(n_rows + 1)), (n_rows, n_labels + 1))


def _shrunken_means(indicators: Matrix, targets: Floats, weights: Floats) -> Floats:
    sizes = indicators.T @ weights + _PRIOR_ROWS
    return indicators.T @ (targets * weights[:, None]) / sizes[:, None]


def _word_reader() -> StringToWordVector:
    return StringToWordVector(
        columns=[0],
        n_words=_MOST_WORDS,
        min_count=2,
        per_class=False,
        lower_case=True,
        counts=True,
        log_counts=True,
        idf=True,
    )


def _of_unit_length(words: Matrix) -> Matrix:
    lengths = np.sqrt(words.multiply(words).sum(axis=1))
    return sparse.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ words


def _ridge_slopes(words: Matrix, targets: Floats, weights: Floats) -> Floats:
    rows = np.flatnonzero(weights)
    roots = np.sqrt(weights[rows])
    lines, limits = sparse.diags_array(roots) @ words[rows], {"atol": 1e-3, "iter_lim": _MOST_STEPS}
    slopes = [lsqr(lines, roots * own, _WORD_RIDGE**0.5, **limits)[0] for own in targets[rows].T]
    return np.column_stack(slopes)
