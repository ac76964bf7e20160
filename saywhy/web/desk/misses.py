"""The questions that went badly, as far as they still do."""

from collections import defaultdict
from functools import lru_cache

from pydantic import BaseModel, Field

from ciu.errors import SaywhyError
from dialogue.answer import Answer
from dialogue.state import State
from nlg.audiences.audience import DEFAULT_AUDIENCE
from saywhy.asking.answerer import Answerer
from saywhy.web.decisions import Decisions
from saywhy.web.desk.lessons import Lessons
from saywhy.web.storage.feedback import Miss
from saywhy.web.storage.records import STATE, Exchange
from saywhy.web.storage.store import Store

READINGS_KEPT = 20_000


class Missed(BaseModel):
    question: str
    misread: int = Field(description="How often it was asked back about, or declined.")
    unhelpful: int = Field(description="How often its answer was marked as unhelpful.")
    answer: str = Field(description="The latest that it got.")
    conversation: str = Field(description="Where it got that answer.")


class Misses:
    def __init__(self, answerer: Answerer, store: Store, decisions: Decisions, lessons: Lessons) -> None:
        self._answerer, self._feedback, self._decisions, self._lessons = answerer, store.feedback, decisions, lessons
        self._is_understood = lru_cache(READINGS_KEPT)(
            lambda question, context, _lessons: (
                Exchange(question, self.answer_now(question, context).to_dict()).was_understood
            )
        )

    def listed(self, most: int | None = None) -> list[Missed]:
        """The commonest first. Each is read again, and left out if it is now understood and nobody complained."""
        self._lessons.catch_up()
        found = list[Missed]()
        for misses in sorted(self._by_wording().values(), key=lambda misses: -len(misses)):
            if len(found) == most:
                break
            misread = [each for each in misses if not each.exchange.was_understood]
            if misread and self._is_understood(misread[-1].exchange.question, misread[-1].context, self._lessons.lines):
                misread = []
            if (unhelpful := [each for each in misses if each.is_unhelpful]) or misread:
                latest = (unhelpful or misread)[-1]
                found.append(
                    Missed(
                        question=latest.exchange.question,
                        misread=len(misread),
                        unhelpful=len(unhelpful),
                        answer=latest.exchange.answer["text"],
                        conversation=latest.conversation,
                    )
                )
        return found

    def answer_now(self, question: str, context: str | None = None) -> Answer:
        """In the state that it was asked in, if that is known and can still be used."""
        if context:
            try:
                return self._answerer.embedded.turn(self._opened(STATE.validate_json(context)), question)[0]
            except (SaywhyError, LookupError):
                pass
        usual = self._answerer.dialogue.start(self._answerer.project.usual_case, DEFAULT_AUDIENCE, "case")
        return self._answerer.embedded.turn(self._opened(usual), question)[0]

    def after_teaching(self, question: str) -> Answer:
        """Its answer now. If that is understood, the complaints about the old one are settled."""
        misses = self._by_wording().get(wording(question), [])
        answer = self.answer_now(question, misses[-1].context if misses else None)
        if Exchange(question, answer.to_dict()).was_understood:
            self._feedback.settle(each for each in misses if each.is_unhelpful)
        return answer

    def dismiss(self, question: str) -> None:
        self._feedback.settle(self._by_wording().get(wording(question), []))

    def _opened(self, state: State) -> State:
        return state if state.last or state.pending else self._decisions.why(state)[1]

    def _by_wording(self) -> dict[str, list[Miss]]:
        grouped = defaultdict[str, list[Miss]](list)
        for miss in self._feedback.misses():
            grouped[wording(miss.exchange.question)].append(miss)
        return grouped


def wording(question: str) -> str:
    return " ".join(question.lower().split())
