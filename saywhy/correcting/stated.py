"""The rules that a profile states, under `expect` and `corrections`."""

import re
from collections.abc import Iterator, Mapping
from itertools import combinations, product
from typing import Any

import numpy as np

from ciu.errors import SaywhyError, nearest
from ciu.facts.groups.records import Alternatives, Condition
from ciu.facts.groups.selection import Group
from ciu.facts.model import ExplainedModel
from ciu.inputs.values import match_key
from nlg.lexicon.vocabulary import Vocabulary
from saywhy.correcting.rules import POINTS_TRIED, Bound, Direction, Rule
from saywhy.loading.project import Project
from saywhy.profile.schema import CorrectionSection

_COMPARISON = re.compile(r"\s*(<=|>=|!=|<|>)\s*(.+)")
_SLOPES = {"up": 1, "down": -1, "flat": 0}
# As a share of a large move in the output. A refitted model only comes near its examples.
MARGIN = 0.1


def stated_rules(project: Project) -> list[Rule]:
    """Each is about an output of `project.model`."""
    rules, profile = [], project.profile
    stated = {
        f"features.{name}.expect": CorrectionSection(input=name, expect=term.expect)
        for name, term in project.audiences.default.vocabulary.terms.items()
        if term.expect
    }
    stated |= {f"corrections, number {number}": each for number, each in enumerate(profile.corrections, 1)}
    for place, section in stated.items():
        try:
            rules.append(_rule(project.model, project.audiences.default.vocabulary, section))
        except SaywhyError as error:
            raise SaywhyError(f"{place}: {error}") from None
    for (first, one), (second, other) in combinations(zip(stated, rules, strict=True), 2):
        if _clash(project.model, one, other):
            raise SaywhyError(f"These rules can't both hold where they overlap: {first}; and {second}.")
    if not rules:
        raise SaywhyError(
            "The profile doesn't say what the model ought to do. Add `expect: up` or `expect: down` to an input under "
            "`features`, or add `corrections`. `saywhy check` suggests directions."
        )
    return rules


def _clash(model: ExplainedModel, one: Rule, other: Rule) -> bool:
    if isinstance(one, Direction) and isinstance(other, Direction):
        is_shared = min(one.codes[-1], other.codes[-1]) > max(one.codes[0], other.codes[0])
        is_opposed = one.input == other.input and one.slope * other.slope < 0 and is_shared
    elif isinstance(one, Bound) and isinstance(other, Bound):
        is_apart = one.low >= other.high or other.low >= one.high
        is_opposed = is_apart if one.output == other.output else one.low + other.low >= 1
    else:
        return False
    return is_opposed and len(Group.of(model, one.where).where(other.where)) > 0


def _rule(model: ExplainedModel, vocabulary: Vocabulary, section: CorrectionSection) -> Rule:
    where = _region(model, section.where)
    if section.outcome is None and vocabulary.outcomes and vocabulary.preferred is None and not vocabulary.is_banded:
        raise SaywhyError("it isn't clear which outcome this is about. Mark one as `preferred` under `outcomes`.")
    output = vocabulary.usual_output if vocabulary.is_banded else vocabulary.preferred or 0
    if section.input is None:
        return _bound(model, vocabulary, section, where, output)
    sign = -1 if vocabulary.is_banded and vocabulary.preferred == 0 else 1
    slope = sign * _SLOPES[section.expect or "flat"]
    return Direction(section.input, slope, output, where, _codes(model, section.input, slope, where))


def _codes(model: ExplainedModel, name: str, slope: int, where: Alternatives) -> np.ndarray:
    """Values that the data has, spread evenly over its rows and over its range."""
    described = model.space[_input(model, name)]
    is_no_and_yes = described.is_flag or [str(each).lower() for each in described.categories] == ["no", "yes"]
    if slope and described.is_category and not described.ordered and not is_no_and_yes:
        raise SaywhyError(f"the values of {name!r} have no order to go up or down. Give it an `order`.")
    own = tuple(tuple(each for each in conditions if each[0] == name) for conditions in where)
    codes = Group.of(model, own if all(own) else ()).rows[:, model.space.position[name]]
    codes = np.sort(codes[(described.is_ranked(codes) if slope else described.is_amount(codes))])
    codes = codes if described.is_category else described.ordinary(codes)
    if len(np.unique(codes)) < 2:
        raise SaywhyError(f"the data has only one value of {name!r} there, so it has no direction.")
    if len(np.unique(codes)) <= POINTS_TRIED:
        return np.unique(codes)
    steps = np.linspace(0, 1, POINTS_TRIED // 2)
    by_range = np.searchsorted(codes, codes[0] + steps * np.ptp(codes)).clip(max=len(codes) - 1)
    return np.unique([*codes[by_range], *np.quantile(codes, steps, method="nearest")])


def _bound(
    model: ExplainedModel, vocabulary: Vocabulary, section: CorrectionSection, where: Alternatives, output: int
) -> Bound:
    runner, stated, outcome = model.runner, (section.at_least, section.at_most), None
    if section.outcome is not None:
        if not model.classes:
            raise SaywhyError("this model predicts a number, so it has no outcomes. Use `at_least` or `at_most`.")
        labelled = [each.value for each in vocabulary.outcomes if each.label == section.outcome]
        outcome = model.classes.index(match_key(next(iter(labelled), section.outcome), model.classes, "outcome"))
        output = output if runner.rule.cuts else outcome
    if model.background.gives_probabilities and any(each is not None and not 0 <= each <= 1 for each in stated):
        raise SaywhyError("`at_least` and `at_most` are probabilities here, such as 0.6 for 60%.")
    limits = stated if outcome is None or stated != (None, None) else _limits_of(model, outcome)
    low, high = (-np.inf if limits[0] is None else limits[0]), (np.inf if limits[1] is None else limits[1])
    return Bound(low, high, output, where, stated, outcome, MARGIN * model.background.yardstick() * runner.output_span)


def _limits_of(model: ExplainedModel, outcome: int) -> tuple[float | None, float | None]:
    """Within these, the outcome is chosen."""
    rule = model.runner.rule
    if rule.cuts:
        return (None, *rule.cuts)[outcome], (*rule.cuts, None)[outcome]
    if not model.background.gives_probabilities:
        raise SaywhyError("a stated `outcome` needs a model that gives probabilities.")
    if rule.threshold is None:
        return 0.5, None
    return rule.threshold if outcome == rule.threshold_class else 1 - rule.threshold, None


def _region(model: ExplainedModel, where: Mapping[str, Any]) -> Alternatives:
    choices = [list(_choices(model, _input(model, name), given)) for name, given in where.items()]
    for name, own in zip(where, choices, strict=True):
        if not len(Group.of(model, tuple(own))):
            raise SaywhyError(f"no row of the data has such a value of {name!r}, so there is nothing to start from.")
    return tuple(sum(each, ()) for each in product(*choices)) if choices else ()


def _choices(model: ExplainedModel, name: str, given: Any) -> Iterator[tuple[Condition, ...]]:
    """A value, a comparison such as "> 60", a list of categories, or the two ends of a range."""
    space = model.space
    described, index = space[name], space.position[name]

    def value(each: Any) -> Any:
        if described.is_category:
            return match_key(each, described.categories, name)
        found = (
            space.value(index, space.code(index, each)) if isinstance(each, str) or described.kind == "date" else each
        )
        if isinstance(found, bool) or not (isinstance(found, int | float) or described.kind == "date"):
            raise SaywhyError(f"{each!r} is no value for {name!r}.")
        return found.isoformat() if described.kind == "date" else found

    is_a_category = described.is_category and given in described.categories
    if isinstance(given, str) and not is_a_category and (found := _COMPARISON.fullmatch(given)):
        if described.is_category and found[1] != "!=" and not described.ordered:
            raise SaywhyError(f"the values of {name!r} have no order. List those that you mean.")
        yield ((name, found[1], value(found[2])),)
    elif isinstance(given, list) and not described.is_category:
        if len(given) != 2 or given == [None, None]:
            raise SaywhyError(f"{name!r} needs the two ends of a range, such as [30, 50], or a limit such as '> 30'.")
        if None not in given and value(given[0]) > value(given[1]):
            raise SaywhyError(f"the range of {name!r} must run from its lower end to its higher.")
        yield tuple((name, sign, value(end)) for sign, end in zip((">=", "<="), given, strict=True) if end is not None)
    else:
        yield from (
            ((name, "=", None if each is None else value(each)),)
            for each in (given if isinstance(given, list) else [given])
        )


def _input(model: ExplainedModel, name: str) -> str:
    if name not in model.space.position:
        raise SaywhyError(f"the model has no input called {name!r}. {nearest(name, model.space.names)}")
    return name
