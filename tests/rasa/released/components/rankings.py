"""Hands the classifier's findings to the actions."""

from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.constants import INTENT_RANKING_KEY
from rasa.shared.nlu.training_data.message import Message

from .tokenizer import QUESTION

RANKINGS = "saywhy_rankings"


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=False)
class RankingCollector(GraphComponent):
    """Folds a message's questions back into the message, which keeps the first one's intent."""

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> GraphComponent:
        return cls()

    def process(self, messages: list[Message]) -> list[Message]:
        rankings = [
            [
                question.get(QUESTION),
                [[intent["name"], float(intent["confidence"])] for intent in question.get(INTENT_RANKING_KEY)],
            ]
            for question in messages
            if question.get(QUESTION) is not None
        ]
        messages[0].set(RANKINGS, rankings, add_to_output=True)
        return messages[:1]
