"""One turn of a conversation: hand a question to its handler, remember, and put the Answer together."""

from copy import copy
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from ciu.errors import CaseError, ModelError, SaywhyError
from ciu.facts.case import CaseStudy
from ciu.facts.model import ExplainedModel
from ciu.inputs.cases import Case, as_mapping
from ciu.inputs.space import Space
from ciu.inputs.values import storable
from dialogue.answer import Answer
from dialogue.answering.changes import Unanswerable
from dialogue.answering.turn import Reply, Sender, Turn
from dialogue.follow_ups import follow_ups
from dialogue.kinds.clarify import Clarify, ask_back, worded_choices
from dialogue.kinds.cohort.query import Cohort
from dialogue.kinds.confidence import Confidence
from dialogue.kinds.help import Help
from dialogue.kinds.out_of_scope import OutOfScope
from dialogue.kinds.set_case import SetCase
from dialogue.kinds.verdict import Verdict
from dialogue.kinds.what_if import supposing
from dialogue.memory import remember
from dialogue.on_record import answer_from_record, with_notes_on_the_record
from dialogue.question import Question, Role, WithInputs, features_of, kept_by, outcome_of
from dialogue.state import Scope, State, Values
from nlg.audiences.audience import Audiences
from nlg.message import joined
from nlg.plans.questions import QuestionProblem
from nlg.plans.values import plan_values
from nlg.reasons import told

STUDIES_KEPT = 256
VALUES_IN_OPENING = 24


class Dialogue:
    """Answers typed questions in any number of conversations about one model. It keeps no state of theirs."""

    def __init__(self, model: ExplainedModel, audiences: Audiences, sender: Sender, notice: str = "") -> None:
        """`notice` tells people whose language is another that the chat reads only English."""
        self.model, self.audiences, self.sender, self._notice = model, audiences, sender, notice
        self._study_of_row = lru_cache(STUDIES_KEPT)(
            lambda row, is_supposed: CaseStudy(model, np.frombuffer(row).copy(), is_supposed=is_supposed)
        )

    def speaking(self, audiences: Audiences) -> "Dialogue":
        """The same, with other words and no notice."""
        other = copy(self)
        other.audiences, other._notice = audiences, ""  # noqa: SLF001
        return other

    def start(self, case: Case, audience: str, scope: Scope) -> State:
        if scope not in ("all", "case"):
            raise SaywhyError(f"The scope is 'all' or 'case', not {scope!r}.")
        given, space = as_mapping(case), self.model.space
        row, used = space.encode_case(given), space.find_columns(list(given)).values()
        details = {key: value for key, value in given.items() if key not in used}
        values = Values(storable(space.values(row)), self.model.id_of(case), details=storable(details))
        self._study_of(values)  # a case that the model can't score fails here, not at the first question
        return State(self.audiences[audience].name, scope, values)

    def study(self, state: State) -> CaseStudy:
        return self._study_of(state.values)

    def opening(self, state: State) -> tuple[Answer, State]:
        """The case and its decision."""
        turn, names = self._turn(state), list(self.model.space.used)
        values = plan_values(turn.view(), names, most=VALUES_IN_OPENING if len(names) <= VALUES_IN_OPENING else 10)
        verdict = turn.ask(Verdict())
        return _concluded(turn, Verdict(), replace(verdict, messages=[self._notice, values, *verdict.messages]))

    def answer(self, state: State, question: Question) -> tuple[Answer, State]:
        """For a person, who is told of a failure or asked back."""
        turn = self._turn(state)
        if recorded := answer_from_record(turn, question):
            return recorded
        try:
            reply = turn.ask(question)
        except ModelError as error:
            cause = str(error) if state.scope == "all" else ""
            reply = Reply([turn.say("model_failed", cause=cause), *([] if cause else [turn.whom_to_ask()])])
        except CaseError:
            named = next((name for name in features_of(question) if name in turn.study.prediction.values), None)
            reply = ask_back(turn, question, QuestionProblem("impossible_value", named))
        if isinstance(question, WithInputs) and question.guessed and not isinstance(reply.question, Clarify):
            guesses = [(words, turn.view().mention(name)) for words, name in question.guessed]
            reply = replace(reply, messages=[turn.say("taken_to_mean", guesses=guesses), *reply.messages])
        if self._notice and (state.last is None or isinstance(question, Help | OutOfScope)):
            reply = replace(reply, messages=[self._notice, *reply.messages])
        return _concluded(turn, question, with_notes_on_the_record(turn, reply.question or question, reply))

    def choices(self, state: State) -> dict[str, Question]:
        """The readings that the last answer offered, by their words."""
        return worded_choices(self._turn(state), state.pending) if isinstance(state.pending, Clarify) else {}

    def answer_or_raise(self, state: State, question: Question) -> Answer:
        """For a program. A question that a person would be asked back about raises Unanswerable."""
        turn = self._turn(state)
        reply = turn.ask(question)
        if isinstance(reply.question, Clarify):
            raise Unanswerable(reply.question.problem)
        return _concluded(turn, question, reply)[0]

    def _turn(self, state: State) -> Turn:
        return Turn(self.model, self.audiences, self.sender, state, self._study_of)

    def _study_of(self, values: Values) -> CaseStudy:
        space = self.model.space
        case = space.encode_case(values.case)
        row = space.vary(space.encode_case(values.in_force)[None], case)[0] if values.corrections else case
        return self._study_of_row(row.tobytes(), bool(values.corrections))


def _concluded(turn: Turn, question: Question, reply: Reply) -> tuple[Answer, State]:
    question = reply.question or question
    if question.role is Role.ON_THE_CASE:
        reply = _with_values_in_force(turn, question, reply)
    state = remember(reply.state or turn.state, question, reply)
    if _is_of_both(turn, question):
        state = replace(state, last=turn.state.last, focus=turn.state.focus)
    after = replace(turn, state=state)
    return _as_answer(after, question, reply), after.state


def _is_of_both(turn: Turn, question: Question) -> bool:
    """After a what-if, "does it pass now?" may be asked with or without it. Both are told, and it stays in force."""
    return bool(turn.state.supposed) and isinstance(question, Verdict | Confidence)


def _with_values_in_force(turn: Turn, question: Question, reply: Reply) -> Reply:
    values, messages = turn.state.values, list(reply.messages)
    if _is_of_both(turn, question):
        lead = turn.say("apart_from_what_if", corrected=bool(values.corrections))
        messages[:0] = [turn.ask(supposing(values.trial)).messages[0], lead]
    elif turn.state.supposed:
        messages.insert(0, turn.say("without_what_if", corrected=bool(values.corrections)))
    elif values.corrections:
        messages.append(turn.say("with_corrections", inputs=[turn.view().mention(n) for n in values.corrections]))
    return replace(reply, messages=messages)


def _as_answer(turn: Turn, question: Question, reply: Reply) -> Answer:
    space, classes, outcome = turn.space, turn.model.classes, outcome_of(question)
    about = next((plan.view.reported for plan in reply.plans if plan.reasons), turn.view().reported)
    reasons = {reason.input: told(plan.view, reason) for plan in reply.plans for reason in plan.reasons}
    own = {} if reply.group or reply.operations else turn.state.values.case
    return Answer(
        text=joined(reply.messages),
        intent=SetCase.intent if isinstance(question, Cohort) and question.group.is_one_row else question.intent,
        features=list(features_of(question)),
        changes=space.as_columns(reply.changes, own),
        outcome=None if outcome is None else classes[outcome],
        keep=list(kept_by(question)),
        decision=reply.decision or turn.study.decision,
        about=classes[about] if classes else None,
        reasons=list(reasons.values()),
        suggestions=[each | {"changes": space.as_columns(each["changes"], own)} for each in reply.suggestions],
        group=[[_on_a_column(space, *condition) for condition in conditions] for conditions in reply.group],
        operations=reply.operations,
        follow_ups=follow_ups(turn, question, reply),
        picture=reply.picture,
    )


def _on_a_column(space: Space, name: str, sign: str, value: Any) -> list[Any]:
    """A condition on an input that was one-hot encoded beforehand is one on that category's column."""
    columns = list(space.as_columns({name: value}, {})) if sign in ("=", "!=") else []
    is_encoded = len(columns) == 1 and columns != [name]
    return [columns[0], "=", int(sign == "=")] if is_encoded else [name, sign, value]
