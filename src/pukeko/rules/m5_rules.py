"""M5Rules: a list of rules, each the largest leaf of a model tree."""

import numpy as np

from pukeko.core.arrays import Floats, Ints, Records
from pukeko.core.compat.impurity import WEIGHT
from pukeko.core.compat.text import format_number
from pukeko.core.data.overflow import finite_answers
from pukeko.core.runtime.jit import kernel
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.rules._covering.base import ListLearner
from pukeko.rules._covering.paths import conditions_to
from pukeko.rules._covering.rule_list import RuleList, covered, first_rules
from pukeko.rules._form import Formula, Rule
from pukeko.trees._growing.growth import ROOT, Growth
from pukeko.trees._growing.m5 import M5
from pukeko.trees._growing.model_tree import smoothed
from pukeko.trees._growing.tree import NONE


class M5Rules(M5, ListLearner):
    """Build an M5P tree, keep its largest leaf as a rule, and repeat on the rows that are left.

    Missing values are filled in, and labels are turned into numbers, once and for all rules.

    Attributes
    ----------
    rules_ : list of Rule
        The first that covers a row answers for it, by a Formula. Their errors are those before
        smoothing. `to_frame()` gives them as a table.
    terms_ : ndarray of shape (n_terms,)

    References
    ----------
    .. [1] G. Holmes, M. Hall and E. Frank, "Generating rule sets from model trees", Australian
       Joint Conference on Artificial Intelligence, 1-12, 1999.

    Examples
    --------
    >>> X = np.linspace(-1, 1, 200)[:, None]
    >>> for rule in M5Rules(smooth=False).fit(X, 3 * X[:, 0] + 10 * (X[:, 0] > 0.2) + 1).rules_:
    ...     print(*rule.conditions, "=>", rule.conclusion)
    x0 <= 0.201 => 3 * x0 + 1
    => 3 * x0 + 11
    """

    _weka_name = "weka.classifiers.rules.M5Rules"

    _models: Floats = stored("rules, terms + 1")
    _coverages: Floats = stored("rules")
    _errors: Floats = stored("rules")
    _deviations: Floats = stored("rules")

    def _fit(self, table: Table) -> None:
        table = left = self._as_numbers(table)
        rules, models, figures = [], [], []
        while len(left):
            growth, fits = self._model_tree(left)
            leaf = _largest_leaf(growth.nodes)
            rules.append(conditions_to(growth.nodes, leaf))
            models.append(self._model_at(leaf, growth, fits.models))
            n_rows = growth.tallies[leaf, WEIGHT]
            figures.append((n_rows, np.sqrt(fits.errors[leaf] / n_rows), left.y.std()))
            left = left.where(~np.isin(left.rows, covered(left.rows, table.columns, rules[-1])))
        self._list, self._models = RuleList.of(rules), np.array(models)
        self._coverages, self._errors, self._deviations = map(np.array, zip(*figures))

    def _model_at(self, leaf: int, growth: Growth, models: Floats) -> Floats:
        if not self.smooth:
            return models[leaf].copy()
        path = [leaf]
        while path[0] != ROOT:
            path.insert(0, growth.nodes["parent"][path[0]])
        parents: Ints = np.arange(len(path)) - 1
        return smoothed(models[path], parents, growth.tallies[path, WEIGHT])[-1]

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        columns = self._terms(table).columns
        models = self._models[first_rules(self._list, columns)]
        return np.einsum("ij,ji->i", models[:, :-1], columns) + models[:, -1]

    def _rules(self) -> list[Rule]:
        schema = self._tested_schema()
        formulas = (
            Formula({name: x for name, x in zip(schema.names, slopes) if x != 0}, intercept)
            for *slopes, intercept in self._models.tolist()
        )
        conditions = self._list.conditions(schema, lambda point: format_number(point, 3))
        figures = self._coverages.tolist(), self._errors.tolist()
        return list(map(Rule, conditions, formulas, *figures))

    def _describe(self) -> str:
        title = self._heading("rules ")
        if self.smooth:
            title += "\n(using smoothed linear models) "
        texts = [f"{title}:\nNumber of Rules : {self._list.n_rules}"]
        for number, (rule, deviation) in enumerate(zip(self._rules(), self._deviations), start=1):
            tests = "".join(f"\t{condition}\n" for condition in rule.conditions)
            premise = f"IF\n{tests}THEN\n" if tests else ""
            formula = " \n\t".join(rule.conclusion.parts())
            error = f"/{format_number(100 * rule.error / deviation, 3)}%" if deviation else ""
            texts.append(
                f"Rule: {number}\n{premise}\n{self._target.name} = \n"
                f"\t{formula} [{rule.coverage:.0f}{error}]"
            )
        return "\n\n".join(texts) + "\n\n"


@kernel
def _largest_leaf(nodes: Records) -> int:
    """The one with the most rows, and the leftmost of equals."""
    largest, most, i = ROOT, 0, ROOT
    while i != NONE:
        node = nodes[i]
        if node.n_children == 0 and node.stop - node.start > most:
            largest, most = i, node.stop - node.start
        i = node.first_child if node.n_children else node.after
    return largest
