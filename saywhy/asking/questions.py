"""From a caller's arguments to the question that the chat would have read, and its Answer."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from ciu.errors import CaseError, SaywhyError
from ciu.inputs.cases import Case, as_mapping, label_of
from ciu.inputs.rules import differs
from ciu.inputs.values import plain, storable
from dialogue.answer import Answer
from dialogue.answering.changes import Unanswerable
from dialogue.kinds.feature import Feature
from dialogue.kinds.how_to_change import HowToChange
from dialogue.kinds.similar import Similar
from dialogue.kinds.tipping_point import TippingPoint
from dialogue.kinds.what_if import WhatIf
from dialogue.kinds.why import Why
from dialogue.kinds.why_not import WhyNot
from dialogue.question import Question
from dialogue.state import Scope
from nlg.plans.questions import QuestionProblem
from saywhy.asking.answerer import Answerer
from saywhy.asking.changes import changes_from
from saywhy.asking.names import input_named, inputs_named, outcome_named

LONGEST_QUOTED = 30


class CaseQuestions:
    """Each is the first question of a new conversation. Where the chat would ask back, these raise."""

    def __init__(self, answerer: Answerer, case: Case, audience: str, scope: Scope = "all") -> None:
        self._answerer, self._project, self._dialogue = answerer, answerer.project, answerer.dialogue
        self._state = self._dialogue.start(case, audience, scope)
        self._vocabulary = self._project.audiences[audience].vocabulary

    def explain(self, language: str | None = None) -> Answer:
        """An explanation may be passed on to the person concerned, so it never suggests looking at other rows."""
        return self._answerer.dialogue_in(language).answer(replace(self._state, scope="case"), Why())[0]

    def why_not(self, outcome: Any = None) -> Answer:
        return self._answer(WhyNot(**self._goal(outcome)))

    def about(self, inputs: str | Iterable[str]) -> Answer:
        if not (names := inputs_named(self._vocabulary, inputs, "inputs")):
            raise SaywhyError("inputs: name at least one input or concept.")
        return self._answer(Feature(features=names))

    def what_if(self, changes: Mapping[str, Any]) -> Answer:
        return self._answer(WhatIf(changes=changes_from(self._vocabulary, changes, self._state.values.case)))

    def advise(self, outcome: Any = None, keep: str | Iterable[str] | None = ()) -> Answer:
        kept = inputs_named(self._vocabulary, () if keep is None else keep, "keep")
        return self._answer(HowToChange(keep=kept, **self._goal(outcome)))

    def tipping_point(self, input: str, outcome: Any = None) -> Answer:
        name = input_named(self._vocabulary, input, "input")
        return self._answer(TippingPoint(features=(name,), **self._goal(outcome)))

    def compare(self, other: Case | int) -> Answer:
        """The other case is called by its row's id only where it really is that row of the reference data."""
        model, may_see_rows = self._project.model, self._state.scope == "all"
        case = self._row_called(plain(other)) if type(plain(other)) is int else cast(Case, other)
        try:
            row = model.space.encode_case(as_mapping(case))
        except CaseError as error:
            raise CaseError(f"other: {error}") from None
        position = model.position_of(label_of(case)) if may_see_rows else None
        if position is not None and not differs(model.runner.reference[position], row).any():
            return self._answer(Similar(detail="compare", row=model.row_ids[position]))
        return self._answer(Similar(detail="compare", case=storable(model.space.values(row))))

    def _row_called(self, number: int) -> Case:
        """The one that an answer or the chat calls so. Where the index isn't of numbers, rows count from 0."""
        if self._state.scope != "all":
            raise SaywhyError("other: no rows of the reference data are shown here. Give the other case's values.")
        position = self._project.model.position_of(number)
        if position is None and self._project.reference.index.dtype.kind in "iu":
            ids = self._project.model.row_ids
            raise SaywhyError(f"other: There is no row {number}. The data's index runs from {min(ids)} to {max(ids)}.")
        return self._project.row(number if position is None else position)

    def _goal(self, outcome: Any) -> dict[str, Any]:
        """The slots of WithGoal."""
        if outcome is None:
            return {}
        if self._vocabulary.outcomes:
            return {"outcome": outcome_named(self._vocabulary, outcome)}
        if isinstance(outcome, str) and outcome in ("higher", "lower"):
            return {"direction": outcome}
        with suppress(TypeError, ValueError, OverflowError):
            if isinstance(plain(outcome), int | float | str) and not isinstance(outcome, bool):
                amount = float(outcome)
                if math.isfinite(amount):
                    return {"amount": amount}
        raise SaywhyError(
            f"outcome: this model predicts a number, so give one, or 'higher' or 'lower', not {outcome!r}."
        )

    def _answer(self, question: Question) -> Answer:
        try:
            return self._dialogue.answer_or_raise(self._state, question)
        except Unanswerable as error:
            raise CaseError(self._cause(error.problem)) from None

    def _cause(self, problem: QuestionProblem) -> str:
        space, name = self._project.model.space, problem.input or ""
        described = space[name]
        if described.formula:
            return f"{name!r} is worked out from {' and '.join(map(repr, described.formula.sources))}. Change those."
        if problem.kind == "which_value":
            return f"The case has no value for {name!r} to move from. Give the new value itself."
        low, high = (space.value(space.position[name], end) for end in (described.low, described.high))
        value = problem.words if 0 < len(problem.words) <= LONGEST_QUOTED else "that"
        return f"{name!r} can't be {value}, which is too far from the data. There it runs from {low} to {high}."
