"""The last step of the pipeline: saywhy's intent and entities, for a message that is about the decision."""

import json
import logging
from collections import defaultdict
from typing import Any

import requests
from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.nlu.extractors.extractor import EntityExtractorMixin
from rasa.shared.core.events import ActionExecuted, BotUttered
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.constants import ENTITIES, INTENT, INTENT_RANKING_KEY, TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from .saywhy_link import ask_saywhy, has_model, sound

logger = logging.getLogger(__name__)

FILE_NAME = "examples.json"
READING = "saywhy"
INTENTS_RANKED = 10


@DefaultV1Recipe.register(
    [DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR], is_trainable=True
)
class SaywhyReader(GraphComponent, IntentClassifier, EntityExtractorMixin):
    """A message that is the assistant's own passes through as the steps before left it."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"prefix": "saywhy_", "slash_commands": True}

    def __init__(self, config: dict[str, Any], storage: ModelStorage, resource: Resource) -> None:
        self._config, self._storage, self._resource = config, storage, resource
        self._own_intents: list[str] = []

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "SaywhyReader":
        return cls(config, model_storage, resource)

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> "SaywhyReader":
        reader = cls(config, model_storage, resource)
        if has_model():
            with model_storage.read_from(resource) as folder:
                examples = json.loads((folder / FILE_NAME).read_bytes())
            reader._own_intents = ask_saywhy("assistant", {"prefix": config["prefix"], "examples": examples})
        return reader

    def train(self, training_data: TrainingData) -> Resource:
        """Which messages are whose depends on the model's own words too, so the examples are kept until it is known."""
        examples = defaultdict(list)
        for example in training_data.intent_examples:
            examples[example.get(INTENT)].append(example.get(TEXT))
        with self._storage.write_to(self._resource) as folder:
            (folder / FILE_NAME).write_text(json.dumps(examples))
        return self._resource

    def process(self, messages: list[Message], tracker: DialogueStateTracker) -> list[Message]:
        if not has_model():
            return messages
        message, *questions = messages
        text = sound(message.get(TEXT) or "")
        if text.startswith("/"):
            if self._config["slash_commands"] or text[1:].partition("{")[0].strip() in self._own_intents:
                return [message]
            message.set(TEXT, f'"{text}"')  # or Rasa's last step would take it for a command
        request = {
            "text": text,
            "sender": sound(str(tracker.sender_id)),
            "slots": {name: tracker.get_slot(name) for name in tracker.slots if name.startswith("saywhy_")},
            "last_speaker": _last_speaker(tracker),
            "in_form": bool(tracker.active_loop_name),
            "ranking": _ranking(message),
            "rankings": {each.get(TEXT): _ranking(each) for each in questions},
        }
        try:
            reading = ask_saywhy("read", request)
        except requests.RequestException as error:
            logger.error("saywhy did not read the message: %s", error)
            message.set(READING, {"has_failed": True}, add_to_output=True)
            return [message]
        if reading:
            self._apply(reading, message, is_in_form=bool(tracker.active_loop_name))
        return [message]

    def _apply(self, reading: dict[str, Any], message: Message, *, is_in_form: bool) -> None:
        intent = reading["intent"]
        others = [each for each in message.get(INTENT_RANKING_KEY, []) if each["name"] != intent["name"]]
        message.set(INTENT, intent, add_to_output=True)
        message.set(INTENT_RANKING_KEY, [intent, *others][:INTENTS_RANKED], add_to_output=True)
        if reading["questions"]:
            # A form must not take the amount in "what if I borrowed 5000?" for the one that it asked for.
            kept = [] if is_in_form else message.get(ENTITIES, [])
            message.set(ENTITIES, [*kept, *self.add_extractor_name(reading["entities"])], add_to_output=True)
            message.set(READING, reading, add_to_output=True)


def _ranking(message: Message) -> list[tuple[str, float]]:
    ranked = message.get(INTENT_RANKING_KEY) or [message.get(INTENT) or {}]
    return [(each["name"], float(each["confidence"])) for each in ranked if each.get("name")]


def _last_speaker(tracker: DialogueStateTracker) -> str | None:
    """The action that sent the latest message."""
    has_spoken = False
    for event in reversed(tracker.events):
        has_spoken = has_spoken or isinstance(event, BotUttered)
        if has_spoken and isinstance(event, ActionExecuted):
            return event.action_name
    return None
