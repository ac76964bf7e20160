"""What the pipeline's last step is told of a message: whose it is, and if it is saywhy's, its intent and entities."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel
from scipy.special import expit

from dialogue.catalogue import labels
from dialogue.embedded import EmbeddedEngine, Rank
from dialogue.kinds.clarify import Clarify
from dialogue.kinds.help import Help
from dialogue.kinds.more import More
from dialogue.kinds.out_of_scope import OutOfScope
from dialogue.kinds.restyle import Restyle
from dialogue.kinds.set_case import SetCase
from dialogue.kinds.social import Social
from dialogue.kinds.undo import Undo
from dialogue.question import Question
from dialogue.rasa.conversations import Conversations, Sender
from dialogue.rasa.entities import entities_in
from dialogue.rasa.names import ACTION_PREFIX, DOUBT, FALLBACK, intent_for, label_in
from dialogue.rasa.routing import Router
from dialogue.reading.intents.classifier import Ranking, classifier
from dialogue.state import State
from dialogue.stored_state import question_as_data
from nlg.audiences.audience import DEFAULT_AUDIENCE

# In log odds. A message is likelier to be for whoever spoke last, and likelier still for a form that has just asked.
AFTER_SAYWHY, IN_A_FORM = 1.5, -1.5
# To take a message that the assistant has given up on costs it nothing.
UNCLAIMED = 2.0
# To answer about a loan when asked about a delivery is worse than to leave a question with the assistant.
THEIR_BUSINESS = -0.75
# These mean nothing unless saywhy has just spoken.
_LEANING = (Clarify, Help, More, OutOfScope, Restyle, Undo)
# Telegram sends it when a person first opens the chat.
_START = "/start"


class Heard(BaseModel):
    text: str
    sender: str
    slots: dict[str, Any]
    last_speaker: str | None
    in_form: bool
    ranking: Ranking
    """Of the whole message, by the assistant's classifier."""
    rankings: dict[str, Ranking]
    """Of each question in it, where that classifier was trained on saywhy's examples."""


class Understanding:
    def __init__(self, embedded: EmbeddedEngine, conversations: Conversations) -> None:
        self._embedded, self._conversations = embedded, conversations
        self._router: Router | None = None
        self.prefix = ""

    def meet(self, prefix: str, examples: Mapping[str, Sequence[str]]) -> list[str]:
        """Learns an assistant's own intents from the examples that it was trained on, and gives their names."""
        own = {intent: texts for intent, texts in examples.items() if not label_in(intent, prefix)}
        self.prefix, self._router = prefix, Router(self._embedded.reader, own) if own else None
        return list(own)

    def read(self, heard: Heard) -> dict[str, Any] | None:
        """None leaves the message as the assistant's classifier read it."""
        state, is_following = self._context(heard)
        offered = {reply: each for reply, each in state.offered if is_following or not reply.isdecimal()}
        reply = heard.text.strip()
        text = offered.get(reply.removesuffix(".") if reply[:1].isdecimal() else reply, heard.text)
        is_tapped, is_start = text != heard.text or reply in offered, reply == _START
        rank = self._rank(heard) if text == heard.text else None
        questions = [Social()] if is_start else self._embedded.read(state, text, rank)
        share = 1.0 if is_tapped or is_start else self._share(heard, state, questions[0], is_following)
        if share < 0.5:
            return self._the_assistants_own(heard)
        intent = intent_for(questions[0], self.prefix)
        entities = entities_in(self._embedded.reader, text) if text == heard.text else []
        if intent == FALLBACK:
            entities.append({"entity": DOUBT, "value": True, "start": 0, "end": len(heard.text)})
        return {
            "intent": {"name": intent, "confidence": share},
            "entities": entities,
            "questions": list(map(question_as_data, questions)),
            "words": text,
        }

    def _context(self, heard: Heard) -> tuple[State, bool]:
        dialogue, last = self._embedded.dialogue, heard.last_speaker
        state = self._conversations.state_of(Sender(heard.sender, heard.slots))
        if state is None:
            # Any case will do for reading, and the action will say that there is none.
            state = dialogue.start(
                dialogue.model.space.values(dialogue.model.runner.reference[0]), DEFAULT_AUDIENCE, "case"
            )
        is_following = last.startswith(ACTION_PREFIX) if last else self._conversations.opens_with_the_decision
        if is_following or not self._router:
            return state, True
        return replace(state, pending=None, suggested=()), False

    def _rank(self, heard: Heard) -> Rank:
        def rank(part: str) -> Ranking:
            ranking = [(intent, share) for intent, share in heard.rankings.get(part, ()) if intent in labels()]
            return ranking or classifier().rank(self._embedded.reader.tokens(part))

        return rank

    def _share(self, heard: Heard, state: State, question: Question, is_following: bool) -> float:
        """How likely the message is to be saywhy's."""
        reader = self._embedded.reader
        if self._router is None or (self.prefix and heard.ranking and label_in(heard.ranking[0][0], self.prefix)):
            return 1.0
        if is_following and reader.replies_to_saywhy(heard.text, state):
            return 1.0
        is_aside = isinstance(question, Social) or question == OutOfScope()
        if not self.prefix and is_aside:  # saywhy's own assistant does the greeting, unless the team's example fits
            return float(not heard.ranking or heard.ranking[0][0] in labels())
        kind = question.options[0] if isinstance(question, Clarify) and question.options else question
        is_unclaimed = bool(heard.ranking) and heard.ranking[0][0] == FALLBACK and not heard.in_form
        # What the assistant can't place may go on from saywhy's last answer, though other things were said since.
        is_following = is_following or (is_unclaimed and state.last is not None)
        # The reply to a question asked back would go to the form.
        is_misplaced = isinstance(kind, _LEANING) or (heard.in_form and isinstance(question, SetCase | Clarify))
        if is_aside or (self.prefix and not is_following and is_misplaced) or not (linked := reader.linked(heard.text)):
            return float(not self.prefix)
        is_theirs = self._router.is_of_their_business(linked) and not is_unclaimed
        leaning = THEIR_BUSINESS if is_theirs else AFTER_SAYWHY * is_following
        return float(expit(self._router.odds(linked) + leaning + IN_A_FORM * heard.in_form + UNCLAIMED * is_unclaimed))

    def _the_assistants_own(self, heard: Heard) -> dict[str, Any] | None:
        """Where one classifier knows both sets of intents, the best of the team's takes the place of saywhy's."""
        own = [(intent, share) for intent, share in heard.ranking if not label_in(intent, self.prefix)]
        if not own or own[0] == heard.ranking[0]:
            return None
        return {"intent": {"name": own[0][0], "confidence": own[0][1] / sum(each for _, each in own)}, "questions": []}
