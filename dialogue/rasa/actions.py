"""The custom actions. They run in saywhy's process, beside the model, and Rasa calls them by webhook."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic_core import to_jsonable_python
from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher
from rasa_sdk.types import DomainDict

from dialogue.answer import Answer
from dialogue.catalogue import labels
from dialogue.embedded import EmbeddedEngine
from dialogue.kinds.help import Help
from dialogue.question import Question
from dialogue.rasa.channels import CHANNELS, WITHOUT_BUTTONS, Limits, fitted
from dialogue.rasa.conversations import Conversations, Sender
from dialogue.rasa.entities import question_from_entities
from dialogue.rasa.errors import RasaError
from dialogue.rasa.names import CLARIFY, DECISION, ENTITIES, FOCUS, OPEN, PREFIX, action_for, label_in
from dialogue.rasa.project import NO_CASE, NO_CASE_RESPONSE
from dialogue.rasa.version_1 import questions_in
from dialogue.reserved import within_audience
from dialogue.state import State
from dialogue.stored_state import question_from

Events = list[dict[str, Any]]


class SaywhyAction(Action):
    """Answers one kind of question, or as `action_saywhy_open` says nothing. Either way it sets saywhy's slots."""

    def __init__(self, name: str, embedded: EmbeddedEngine, conversations: Conversations) -> None:
        self._name, self._embedded, self._conversations = name, embedded, conversations

    def name(self) -> str:
        return self._name

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: DomainDict) -> Events:
        return await asyncio.to_thread(self._run, dispatcher, tracker, domain)

    def _run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: DomainDict) -> Events:
        sender = Sender(str(tracker.sender_id), tracker.slots, tracker.get_latest_input_channel())
        if self._conversations.state_of(sender) is None:
            if self._name != OPEN:
                is_worded = NO_CASE_RESPONSE in domain.get("responses", {})
                dispatcher.utter_message(
                    None if is_worded else NO_CASE, response=NO_CASE_RESPONSE if is_worded else None
                )
            return [SlotSet(name, None) for name in (DECISION, FOCUS) if tracker.slots.get(name) is not None]
        if self._name != OPEN:
            self._answer(sender, dispatcher, tracker)
        slots = self._conversations.slots_for(sender)
        if state := self._conversations.state_of(sender):
            slots |= {DECISION: self._decision(state), FOCUS: list(state.focus)}
        return [SlotSet(name, to_jsonable_python(value)) for name, value in slots.items() if name in tracker.slots]

    def _answer(self, sender: Sender, dispatcher: CollectingDispatcher, tracker: Tracker) -> None:
        message, wishes = tracker.latest_message, _metadata(tracker)
        limits = WITHOUT_BUTTONS if wishes.get("buttons") is False else CHANNELS.get(sender.channel or "", Limits())
        replies: list[dict[str, Any]] = []

        def step(state: State) -> tuple[Answer, State]:
            answer, after = self._embedded.answer(state, self._questions(tracker, state))
            if state.scope == "case" and (given := self._conversations.given_audience(sender)):
                answer, after = within_audience(self._embedded.dialogue, given, state, answer, after)
            replies[:], offered = fitted(answer, limits, state.offered)
            replies.extend([{"json_message": answer.to_dict()}] if wishes.get("facts") is True else [])
            return answer, replace(after, offered=offered)

        self._conversations.advance(sender, message.get("saywhy", {}).get("words") or message.get("text") or "", step)
        for reply in replies:
            dispatcher.utter_message(**reply)

    def _questions(self, tracker: Tracker, state: State) -> list[Question]:
        """The pipeline's full reading serves while Rasa's intent, entities and choice of action agree with it."""
        message = tracker.latest_message
        if "saywhy_rankings" in message:
            return questions_in(message, self._name, self._embedded, state)
        reading, intent = message.get("saywhy", {}), (message.get("intent") or {}).get("name")
        if reading.get("has_failed"):
            raise RasaError("The message could not be read.")
        entities = [each for each in message.get("entities", ()) if each.get("entity") in ENTITIES]
        if reading and (reading["intent"]["name"], _values(reading["entities"])) == (intent, _values(entities)):
            questions = list(map(question_from, reading["questions"]))
            if action_for(questions[0].intent) == self._name:
                return questions
        own = [label for label in labels() if action_for(label) == self._name]
        if self._name == CLARIFY:
            return [state.pending or Help()]
        label = next((each for each in (label_in(intent, PREFIX), intent) if each in own), own[0])
        focus, vocabulary = (
            tracker.slots.get(FOCUS) or state.focus,
            self._embedded.dialogue.audiences.default.vocabulary,
        )
        return [question_from_entities(label, entities, [focus] if isinstance(focus, str) else focus, vocabulary)]

    def _decision(self, state: State) -> str | float:
        """For the values on record, so that nothing a person supposes can steer the assistant's stories."""
        dialogue = self._embedded.dialogue
        prediction = dialogue.study(replace(state, values=replace(state.values, corrections={}))).prediction
        outcomes = dialogue.audiences.default.vocabulary.outcomes
        return prediction.outputs[0] if prediction.chosen is None else outcomes[prediction.chosen].label


def _values(entities: list[dict[str, Any]]) -> list[tuple[str, Any]]:
    return [(each["entity"], each["value"]) for each in entities if each["entity"] in ENTITIES]


def _metadata(tracker: Tracker) -> Mapping[str, Any]:
    metadata = (tracker.get_last_event_for("user") or {}).get("metadata")
    return metadata if isinstance(metadata, dict) else {}
