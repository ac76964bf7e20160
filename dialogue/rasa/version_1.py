"""For a project that was exported with version 1 of the marker, whose components give each question's ranking."""

from collections.abc import Mapping
from typing import Any

from dialogue.catalogue import labels
from dialogue.embedded import EmbeddedEngine
from dialogue.question import Question
from dialogue.rasa.names import action_for
from dialogue.reading.intents.classifier import Ranking
from dialogue.state import State


def questions_in(message: Mapping[str, Any], action: str, embedded: EmbeddedEngine, state: State) -> list[Question]:
    """The first is read as the kind that Rasa's action answers."""
    own = [intent for intent in labels() if action_for(intent) == action]
    rankings: dict[str, Ranking] = {}
    for question, ranked in message["saywhy_rankings"]:
        ranking = [(intent, confidence) for intent, confidence in ranked if intent in labels()]
        if not rankings and ranked[0][0] not in own:  # a team's own rule or story led here
            ranking = [(next((intent for intent, _ in ranking if intent in own), own[0]), 1.0)]
        rankings.setdefault(question, ranking)
    return embedded.read(state, message.get("saywhy_typed", message["text"]), rankings.__getitem__)
