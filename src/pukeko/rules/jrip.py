"""JRip: Cohen's RIPPER."""

import numpy as np

from pukeko.core.arrays import Floats, Ints, Records
from pukeko.core.compat.text import format_number, java_number
from pukeko.core.data.statistics import TOLERANCE, total
from pukeko.core.distributions import normalise, one_hot
from pukeko.core.learner import Classifier
from pukeko.core.options import integer, real, seed, switch
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.rules._covering.base import ListLearner
from pukeko.rules._covering.dealing import Dealer
from pukeko.rules._covering.description import Code
from pukeko.rules._covering.foil import Examples, best_length, grown
from pukeko.rules._covering.judge import Draft, Judge
from pukeko.rules._covering.rule_list import NO_CONDITIONS, RuleList, covered, first_rules
from pukeko.rules._form import Rule


class JRip(ListLearner, Classifier):
    """RIPPER: rules for each class in turn, from the rarest, and the commonest as the default.

    A rule is grown on most of the rows that are not yet covered, and pruned on the others. Rules
    are added while they shorten the description of the data, and then each is reconsidered. A
    missing value meets no condition.

    Attributes
    ----------
    rules_ : list of Rule
        The first that covers a row answers for it. `to_frame()` gives them as a table.

    References
    ----------
    .. [1] W. W. Cohen, "Fast effective rule induction", ICML, 115-123, 1995.

    Examples
    --------
    >>> X, y = np.arange(30)[:, None], ["rare"] * 10 + ["usual"] * 20
    >>> JRip(prune=False).fit(X, y).to_frame()[["conditions", "conclusion"]].values.tolist()
    [['x0 <= 9', 'rare'], ['', 'usual']]
    """

    _weka_name = "weka.classifiers.rules.JRip"
    _weights_unlike_copies = "it deals rows into folds"
    _ignored_flags = {**Classifier._ignored_flags, "-D": False}

    n_folds: int = integer("-F", "One of this many folds prunes a rule.", default=3, at_least=2)
    min_weight: float = real(
        "-N", "Least weight of its class that a rule must keep.", default=2.0, at_least=0
    )
    n_passes: int = integer("-O", "Times that each rule is reconsidered.", default=2, at_least=0)
    check_error: bool = switch("-E", "Refuse a rule that is wrong half the time.", default=True)
    prune: bool = switch("-P", "Prune the rules, and reconsider them.", default=True)
    random_state: int = seed()

    _classes: Ints = stored("rules")
    _counts: Floats = stored("rules, classes")

    def _fit(self, table: Table) -> None:
        class_weights = table.class_weights()
        dealer = Dealer(table, class_weights, self.n_folds, self.random_state)
        examples, order = Examples.of(table), dealer.class_order
        n_conditions, rows = examples.n_conditions(), np.arange(len(table))
        rules, classes = [], []
        for place, label in enumerate(order[:-1]):
            examples = examples._replace(positive=table.weights * (table.y == label))
            if class_weights[label] < TOLERANCE or not examples.positive[rows].any():
                continue
            false_alarms = class_weights[label] / total(class_weights[order[place:]])
            code = Code(n_conditions, false_alarms, bool(self.check_error))
            found, rows = _OneClass(self, examples, rows, dealer, code).learn()
            rules += [_tightest(rule.conditions) for rule in found]
            classes += [label] * len(found)

        self._list = RuleList.of([*rules, NO_CONDITIONS])
        self._classes = np.array([*classes, order[-1]], np.int64)
        self._counts = np.zeros((len(self._classes), table.n_classes))
        owners = first_rules(self._list, table.columns)
        np.add.at(self._counts, (owners, table.classes), table.weights)

    def _predict(self, table: Table) -> Floats:
        answers, has_no_rows = normalise(self._counts), ~self._counts.any(axis=1)
        answers[has_no_rows] = one_hot(self._classes[has_no_rows], answers.shape[1])
        return answers[first_rules(self._list, table.columns)]

    def _rules(self) -> list[Rule]:
        conditions = self._list.conditions(self._schema, format_number)
        return [
            Rule(own, self._target.labels[k], total(counts), total(np.delete(counts, k)))
            for own, k, counts in zip(conditions, self._classes, self._counts)
        ]

    def _describe(self) -> str:
        lines = [
            " and ".join(f"({condition})" for condition in rule.conditions)
            + f" => {self._target.name}={self._target.texts[k]}"
            + f" ({java_number(rule.coverage)}/{java_number(rule.error)})"
            for rule, k in zip(self._rules(), self._classes)
        ]
        title, count = "JRIP rules:\n===========\n", f"\nNumber of Rules : {len(lines)}\n"
        return "\n".join([title, *lines, count])

    def _is_sound(self) -> bool:
        return super()._is_sound() and self._target.allows(self._classes.astype(np.float64))


class _OneClass:
    """The search for the rules of one class, among the rows that rarer classes have left."""

    _judge: Judge
    """That of the present stage."""

    def __init__(
        self, options: JRip, examples: Examples, rows: Ints, dealer: Dealer, code: Code
    ) -> None:
        self._options, self._examples, self._rows, self._dealer = options, examples, rows, dealer
        self._code = code

    def learn(self) -> tuple[list[Draft], Ints]:
        """The rules, and the rows that they leave."""
        rules, left = self._build()
        if self._options.prune:
            for _ in range(self._options.n_passes):
                self._judge = judge = Judge(self._examples, self._rows, self._code)
                rules = self._optimise([judge.draft(rule.conditions) for rule in rules])
                rules = judge.worth_keeping(rules)
                left = judge.uncovered(self._rows, rules)
        return rules, left if rules else self._rows

    def _build(self) -> tuple[list[Draft], Ints]:
        """Add rules until one is refused, or no positive row is left."""
        prune, rules = self._options.prune, list[Draft]()
        left = dealt = self._dealer.deal(self._rows) if prune else self._rows
        self._judge = judge = Judge(self._examples, left, self._code)
        while True:
            checkpoint()
            new = self._new_rule(dealt) if prune else judge.draft(self._grown(left))
            if not judge.admits(rules, new):
                return rules, left
            rules.append(new)
            left = judge.uncovered(left, [new])
            if not judge.has_positives(left):
                return rules, left
            if prune:
                dealt = self._dealer.deal(left)

    def _optimise(self, waiting: list[Draft]) -> list[Draft]:
        """Reconsider each rule in turn, and then add more for the positive rows that are left."""
        judge, done = self._judge, list[Draft]()
        left = to_deal = self._rows
        while True:
            checkpoint()
            dealt = self._dealer.deal(to_deal)
            if not waiting:
                rule = self._new_rule(dealt)
                if not judge.admits(done, rule):
                    return done
            elif len(judge.uncovered(left, waiting[:1])) == len(left):
                done.append(waiting.pop(0))
                to_deal = dealt
                continue
            else:
                rule = self._best_version(done, waiting.pop(0), waiting, dealt)
            done.append(rule)
            left = to_deal = judge.uncovered(left, [rule])
            if not judge.has_positives(left):
                return done + waiting[1:]  # Weka loses the next rule here

    def _new_rule(self, dealt: Ints) -> Draft:
        growing, pruning = self._dealer.cut(dealt)
        return self._pruned(self._grown(growing), pruning, by_accuracy=False)

    def _best_version(
        self, earlier: list[Draft], rule: Draft, later: list[Draft], dealt: Ints
    ) -> Draft:
        """The rule, a revision of it or a replacement: whichever makes the list shortest."""
        growing, pruning = self._dealer.cut(dealt)
        pruning = self._judge.uncovered(pruning, later)
        replacement = self._pruned(self._grown(growing), pruning, by_accuracy=True)
        growing = covered(growing, self._examples.columns, rule.conditions)
        revision = self._pruned(self._grown(growing, rule.conditions), pruning, by_accuracy=True)
        kept, revised, replaced = self._judge.relative_lengths(
            earlier, [rule, revision, replacement], later
        )
        if kept <= revised and kept <= replaced:
            return rule
        return revision if revised <= replaced else replacement

    def _grown(self, rows: Ints, start: Records = NO_CONDITIONS) -> Records:
        return grown(self._examples, rows, start, float(self._options.min_weight))

    def _pruned(self, conditions: Records, rows: Ints, by_accuracy: bool) -> Draft:
        length = best_length(self._examples, rows, conditions, by_accuracy)
        return self._judge.draft(conditions[:length])


def _tightest(conditions: Records) -> Records:
    """Of several tests of a column in one direction, the last implies the others."""
    kinds = conditions[["column", "operator"]].tolist()
    return conditions[[i for i, kind in enumerate(kinds) if kind not in kinds[i + 1 :]]]
