"""From a decision's table to its rules, by any learner."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib import import_module
from itertools import islice

from screenmine.decisions import bits, evidence, rivals, search, stated
from screenmine.decisions.answers import first_rules
from screenmine.decisions.cells import Rows, Sample, fields_of
from screenmine.decisions.flatten import flatten
from screenmine.decisions.questions import Questions
from screenmine.decisions.tree import OPEN, Node, questions_in
from screenmine.decisions.trust import trusted
from screenmine.decisions.validation import validate
from screenmine.errors import InputError
from screenmine.v1.corrections_pb2 import DecisionCorrections
from screenmine.v1.decision_pb2 import Candidate, Decision, Tree
from screenmine.v1.table_pb2 import Table

LEARNERS = ("rules", "cart", "id3", "c45", "chaid")
# Leads given for an unexplained decision: as many as an analyst will look into.
_CANDIDATES = 5
# Chance explains a part of the cases with anything. A lead that saves no bits must explain this share.
_LEAST_COVERED = 0.75
# Nor may it be further than this from proven, as one with a condition for every few cases is.
_MOST_BITS_SHORT = 10.0
# A log has a dozen choices that may be mere habits, and each is one more try for chance.
_HABIT_BITS = 4.0
# A screen has a hundred things without a caption, whose reading wavers. A rule on one needs this much more.
_NAMELESS_BITS = 3.0
# A field with a caption takes no more extra bits than this.
_PLAIN_BITS = 1.0
# Of the answers for cases that were held out, this share must be right. The rest may be slips.
_LEAST_RIGHT = 0.7


def fit(table: Table, learner: str = "rules", corrections: DecisionCorrections | None = None) -> Decision:
    """Learns why the operator took each branch, or finds that nothing in the table shows it."""
    corrections = corrections or DecisionCorrections()
    rejected = _named(table, corrections.reject)
    preferred = _named(table, corrections.prefer)
    columns = [column for column in table.columns if column.feature.id not in rejected]
    if learner != "rules":
        # The papers' learners weigh no column above another, but settle ties for the first.
        columns.sort(key=lambda column: column.feature.id not in preferred)
    sample = Sample(table.observations, columns)
    decision = Decision(id=table.decision, observations=table.observations, learner=learner, tree=Tree())

    if standing := stated.borne_out(sample, corrections.stated):
        grow = stated.grower(sample, standing, preferred)
        _explain(decision, sample, grow(sample.rows), grow)
        decision.stated.extend(rule.change for rule in standing)
        return decision
    if learner != "rules":
        grow = _grower(sample, learner)
        _explain(decision, sample, grow(sample.rows), grow)
        return decision

    questions = Questions(
        sample, [i for i, cells in enumerate(sample.columns) if cells.feature.id in preferred]
    )
    found = search.explanations(questions, sample.rows)
    if found and found[0].bits_saved >= _bits_to_prove(sample, found[0].tree, table.tentative):
        _explain(
            decision, sample, trusted(sample, found[0].tree, sample.rows), partial(search.grow, questions)
        )
    # A rule for one branch alone may only tell that the operator has come as far as its control.
    plain = all(each.extra_bits <= _PLAIN_BITS for each in decision.tree.features) and not table.tentative
    if (len({rule.branch for rule in decision.rules}) < 2 and not plain) or _fails_out_of_fold(decision):
        decision = Decision(id=table.decision, observations=table.observations, learner=learner, tree=Tree())
    if decision.explained:
        decision.bits_saved = found[0].bits_saved
        decision.rivals.extend(rivals.find(questions, decision.tree))
    else:
        decision.candidates.extend(islice(_candidates(questions, found), _CANDIDATES))
    return decision


def _bits_to_prove(sample: Sample, root: Node, tentative: bool) -> float:
    """Branches that come in runs fit whatever drifts.

    Only a plain field is trusted then, as in a sorted queue.
    """
    tested = [sample.columns[each.column].feature for each in questions_in(root)]
    plain = all(each.extra_bits <= _PLAIN_BITS for each in tested)
    nameless = any(source.nameless for each in tested for source in each.sources)
    runs = 0.0 if plain and not tentative else bits.saved_by_runs(sample.labels[sample.labels >= 0])
    return search.PROOF_BITS + _HABIT_BITS * tentative + _NAMELESS_BITS * nameless + runs


def _fails_out_of_fold(decision: Decision) -> bool:
    scores = decision.validation.branches
    answered = sum(sum(each.predicted) for each in scores)
    right = sum(each.predicted[number] for number, each in enumerate(scores))
    return right < _LEAST_RIGHT * answered


def _grower(sample: Sample, learner: str) -> Callable[[Rows], Node]:
    if learner not in LEARNERS:
        raise InputError(f"There is no learner '{learner}'. Choose one of {', '.join(LEARNERS)}.")
    # Imported on demand: scikit-learn and SciPy take longer to load than the default takes to learn.
    grow = import_module(f"screenmine.decisions.papers.{learner}").grow
    return lambda rows: grow(sample, rows) if rows else OPEN


def _named(table: Table, names: Iterable[str]) -> set[str]:
    """The ids of the features that are named, or that read a named field."""
    named = set(names)
    return {c.feature.id for c in table.columns if c.feature.id in named or named & fields_of(c.feature)}


def _explain(decision: Decision, sample: Sample, root: Node, grow: Callable[[Rows], Node]) -> None:
    tree = _supported(sample, root)
    if tree.features:
        decision.explained = True
        decision.tree.CopyFrom(tree)
        decision.rules.extend(evidence.substantiate(sample, rule) for rule in tree.rules)
        decision.uncovered = int(
            ((first_rules(tree, sample.by_id, sample.size) < 0) & (sample.labels >= 0)).sum()
        )
        decision.validation.CopyFrom(validate(sample, grow))


def _supported(sample: Sample, root: Node) -> Tree:
    tree = flatten(sample, root)
    for rule in tree.rules:
        rule.support = int(evidence.supporting(sample, rule).sum())
    return tree


def _candidates(questions: Questions, found: Iterable[search.Explanation]) -> Iterator[Candidate]:
    sample = questions.sample
    for explanation in found:
        tree = _supported(sample, explanation.tree)
        covered = sum(rule.support for rule in tree.rules) / sample.rows.bit_count()
        if explanation.bits_saved < (0 if covered < _LEAST_COVERED else -_MOST_BITS_SHORT):
            continue
        gained = explanation.bits_saved + explanation.bits_stated
        wanted = search.PROOF_BITS + explanation.bits_stated
        yield Candidate(
            rules=[evidence.substantiate(sample, rule) for rule in tree.rules],
            features=tree.features,
            cases_needed=math.ceil(sample.rows.bit_count() * wanted / gained) if gained >= 1 else 0,
            bits_saved=explanation.bits_saved,
            rivals=rivals.find(questions, tree),
        )
