"""The custom actions. They run in saywhy's process, beside the model, and Rasa calls them by webhook."""

import asyncio
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.executor import ActionExecutor, CollectingDispatcher
from rasa_sdk.types import DomainDict

from dialogue.answer import Answer
from dialogue.catalogue import labels
from dialogue.embedded import EmbeddedEngine
from dialogue.rasa.conversations import SenderConversations
from dialogue.rasa.project import action_for

Ranking = list[tuple[str, float]]

NO_CASE = "I don't have a decision to discuss with you. Please start again from the page or message that sent you here."


class AnswerQuestion(Action):
    """Answers one kind of question from the rankings that Rasa's classifier made."""

    def __init__(self, name: str, embedded: EmbeddedEngine, conversations: SenderConversations) -> None:
        self._name, self._embedded, self._conversations = name, embedded, conversations

    def name(self) -> str:
        return self._name

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: DomainDict) -> list[dict[str, Any]]:
        conversation = self._conversations.of(tracker.sender_id)
        if conversation is None:
            dispatcher.utter_message(text=NO_CASE)
            return []
        message = tracker.latest_message
        text, rankings = message.get("saywhy_typed", message["text"]), self._rankings(message)
        answer = await asyncio.to_thread(
            conversation.advance, lambda state: self._embedded.turn(state, text, rankings.__getitem__)
        )
        dispatcher.utter_message(**as_message(answer))
        if _wants_facts(tracker):
            dispatcher.utter_message(json_message=answer.to_dict())
        return []

    def _rankings(self, message: Mapping[str, Any]) -> dict[str, Ranking]:
        """Each question's ranking of saywhy's intents. The first question is read as the kind that Rasa chose."""
        own = [intent for intent in labels() if action_for(intent) == self._name]
        if "saywhy_rankings" not in message:  # a slash command, which skips the classifier
            named = message["intent"]["name"]
            return {message["text"]: [(named if named in own else own[0], 1.0)]}
        rankings: dict[str, Ranking] = {}
        for question, ranked in message["saywhy_rankings"]:
            ranking = [(intent, confidence) for intent, confidence in ranked if intent in labels()]
            if not rankings and ranked[0][0] not in own:  # a team's own rule or story led here
                ranking = [(next((intent for intent, _ in ranking if intent in own), own[0]), 1.0)]
            rankings.setdefault(question, ranking)
        return rankings


def as_message(answer: Answer) -> dict[str, Any]:
    """One chat message, with the follow-ups as buttons that type their question."""
    buttons = [{"title": question, "payload": question} for question in answer.follow_ups]
    # Rasa cuts a message that has no buttons at each empty line.
    return {"text": answer.text if buttons else answer.text.replace("\n\n", "\n \n"), "buttons": buttons}


def _wants_facts(tracker: Tracker) -> bool:
    metadata = (tracker.get_last_event_for("user") or {}).get("metadata")
    return isinstance(metadata, dict) and metadata.get("facts") is True


class Actions(ActionExecutor):
    """saywhy's actions, and those in a project's `actions` package if it has one."""

    def __init__(self, embedded: EmbeddedEngine, conversations: SenderConversations, project: Path) -> None:
        super().__init__()
        for name in sorted({action_for(intent) for intent in labels()}):
            self.register_action(AnswerQuestion(name, embedded, conversations))
        if (project / "actions").is_dir() or (project / "actions.py").is_file():
            sys.path.insert(0, str(project))
            self.register_package("actions")

    def register_action(self, action: type[Action] | Action) -> None:
        if action is not AnswerQuestion:  # register_package offers every subclass of Action that it can see
            super().register_action(action)
