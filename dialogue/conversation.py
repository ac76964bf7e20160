"""One turn of a conversation: read the message, hand each question to its handler, and remember."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ciu.errors import CaseError, ModelError, SaywhyError
from ciu.space import Space
from dialogue.answer import Answer
from dialogue.case import CaseStudy, told
from dialogue.follow_ups import follow_ups
from dialogue.handlers import HANDLERS
from dialogue.handlers.cases import introduce
from dialogue.handlers.clarify import ask_back
from dialogue.handlers.turn import Handler, LetterWriter, Reply, Turn
from dialogue.memory import remember, storable
from dialogue.question import Problem, Question
from dialogue.setting import Setting
from dialogue.state import Scope, State, Values
from nlg.message import Message, joined

if TYPE_CHECKING:
    from dialogue.reading import Reader

Rank = Callable[[str], list[tuple[str, float]]]

STUDIES_KEPT = 256
# Answers to these rest on the case's values, so they say which values are in force where that is in doubt.
_ABOUT_THE_CASE = {
    *("verdict", "why", "why_not", "top_factors", "feature", "compare_features", "confidence"),
    *("how_to_change", "tipping_point", "similar", "more"),
}


class Dialogue:
    """Serves any number of conversations about one model. It keeps no state of theirs."""

    def __init__(self, setting: Setting, write_letter: LetterWriter) -> None:
        self.setting = setting
        self._write_letter = write_letter
        self._study_of_row = lru_cache(STUDIES_KEPT)(
            lambda row, is_supposed: CaseStudy(setting, np.frombuffer(row).copy(), is_supposed=is_supposed)
        )

    @cached_property
    def reader(self) -> "Reader":
        from dialogue.reading import Reader  # an explanation with no questions starts faster without it

        return Reader(self.setting)

    def start(
        self,
        row: np.ndarray,
        *,
        audience: str,
        scope: Scope,
        row_id: Any = None,
        details: Mapping[str, Any] | None = None,
    ) -> State:
        if scope not in ("all", "case"):
            raise SaywhyError(f"The scope is 'all' or 'case', not {scope!r}.")
        values = Values(storable(self.setting.probe.space.values(row)), row_id, details=storable(details or {}))
        self._study_of(values)  # a case that the model can't score fails here, not at the first question
        return State(self.setting.audience(audience).name, scope, values)

    def study(self, state: State) -> CaseStudy:
        return self._study_of(state.values)

    def opening(self, state: State) -> tuple[Answer, State]:
        """The case and its decision."""
        return self._handle(state, Question("verdict"), introduce)

    def turn(self, state: State, text: str, rank: Rank | None = None) -> tuple[Answer, State]:
        """`rank` gives the likely intents of a question, in place of the embedded classifier."""
        answers = []
        for part in self.reader.split(text) or [text]:
            ranking = (rank or self._rank)(part)
            question = self.reader.read(part, ranking, state, self.study(state).prediction.chosen)
            answer, state = self.answer(state, question)
            answers.append(answer)
        if len(answers) == 1:
            return answers[0], state
        text = "\n\n".join(dict.fromkeys(answer.text for answer in answers))
        return replace(answers[0], text=text, parts=answers), state

    def answer(self, state: State, question: Question) -> tuple[Answer, State]:
        return self._handle(state, question, HANDLERS[question.intent])

    def _rank(self, text: str) -> list[tuple[str, float]]:
        from dialogue.reading import classifier

        return classifier.rank(self.reader.tokens(text))

    def _study_of(self, values: Values) -> CaseStudy:
        space = self.setting.probe.space
        case = space.encode_case(values.case)
        row = space.vary(space.encode_case(values.in_force)[None], case)[0] if values.corrections else case
        return self._study_of_row(row.tobytes(), bool(values.corrections))

    def _handle(self, state: State, question: Question, handler: Handler) -> tuple[Answer, State]:
        turn = Turn(self.setting, state, question, self._study_of, self._write_letter)
        try:
            reply = handler(turn)
        except ModelError as error:
            reply = Reply([turn.say("model_failed", cause=str(error) if state.scope == "all" else "")])
        except CaseError:
            named = next((name for name in question.features if name in turn.study.prediction.values), None)
            reply = ask_back(turn, Problem("impossible_value", named))
        question = reply.question or question
        if question.intent in _ABOUT_THE_CASE:
            reply = _with_values_in_force(turn, reply)
        after = replace(turn, question=question, state=remember(reply.state or state, question, reply))
        return _as_answer(after, reply), after.state


def _with_values_in_force(turn: Turn, reply: Reply) -> Reply:
    values, last = turn.state.values, turn.state.last
    messages = list(reply.messages)
    if values.trial and last and last.intent == "what_if":
        messages.insert(0, turn.say("without_what_if", corrected=bool(values.corrections)))
    elif values.corrections:
        messages.append(turn.say("with_corrections", inputs=[turn.view().mention(n) for n in values.corrections]))
    return replace(reply, messages=messages)


def _as_answer(turn: Turn, reply: Reply) -> Answer:
    question, classes = turn.question, turn.setting.probe.model.classes
    plans = [message for message in reply.messages if isinstance(message, Message)]
    about = next((plan.view.about for plan in plans if plan.reasons), turn.view().about)
    reasons = {reason.input: told(reason) for plan in plans for reason in plan.reasons}
    space, own = turn.setting.probe.space, {} if reply.group or reply.operations else turn.state.values.case
    return Answer(
        text=joined(reply.messages),
        intent="set_case" if question.group and question.group.is_one_row else question.intent,
        features=list(question.features),
        changes=space.as_columns(reply.changes, own),
        outcome=None if question.outcome is None else classes[question.outcome],
        keep=list(question.keep),
        decision=reply.decision or turn.study.decision,
        about=classes[about] if classes else None,
        reasons=list(reasons.values()),
        suggestions=[each | {"changes": space.as_columns(each["changes"], own)} for each in reply.suggestions],
        group=[[_on_a_column(space, *condition) for condition in conditions] for conditions in reply.group],
        operations=reply.operations,
        follow_ups=follow_ups(turn, reply),
        picture=reply.picture,
    )


def _on_a_column(space: Space, name: str, sign: str, value: Any) -> list[Any]:
    """A condition on an input that was one-hot encoded beforehand is one on that category's column."""
    columns = list(space.as_columns({name: value}, {})) if sign in ("=", "!=") else []
    is_encoded = len(columns) == 1 and columns != [name]
    return [columns[0], "=", int(sign == "=")] if is_encoded else [name, sign, value]
