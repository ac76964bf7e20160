"""Sentence features with placeholders for a model's own names and numbers, so that one assistant serves any model."""

import json
import logging
import os
import subprocess
from collections import Counter
from functools import cache
from math import log
from pathlib import Path
from typing import Any

import numpy as np
import requests
from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.featurizers.sparse_featurizer.sparse_featurizer import SparseFeaturizer
from rasa.shared.exceptions import RasaException
from rasa.shared.nlu.constants import FEATURE_TYPE_SENTENCE, TEXT
from rasa.shared.nlu.training_data.features import Features
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData
from rasa.shared.utils.io import read_yaml_file
from scipy.sparse import coo_matrix

from .saywhy_link import ask_saywhy, has_model, sound

logger = logging.getLogger(__name__)

FILE_NAME = "rarity.json"


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=True)
class SaywhyFeaturizer(SparseFeaturizer, GraphComponent):
    """It neither needs nor changes tokens.

    A message is featurized as it stands, like the examples of a team's own intents. Each question in it follows it down
    the pipeline as a further message, with placeholders like saywhy's examples, until `SaywhyReader` folds them back.
    """

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        # Rasa's logistic regression has no setting for its penalty. Longer vectors weaken it.
        return {**SparseFeaturizer.get_default_config(), "length": 5.0}

    @classmethod
    def validate_config(cls, config: dict[str, Any]) -> None:
        """Any length will do."""

    def __init__(
        self, config: dict[str, Any], storage: ModelStorage, resource: Resource, name: str, rarity: dict[str, float]
    ) -> None:
        super().__init__(name, config)
        self._storage, self._resource = storage, resource
        self._terms = {term: (column, size) for column, (term, size) in enumerate(rarity.items())}

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "SaywhyFeaturizer":
        return cls(config, model_storage, resource, execution_context.node_name, {})

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> "SaywhyFeaturizer":
        with model_storage.read_from(resource) as folder:
            rarity = json.loads((folder / FILE_NAME).read_bytes())
        return cls(config, model_storage, resource, execution_context.node_name, rarity)

    def train(self, training_data: TrainingData) -> Resource:
        examples = training_data.intent_examples
        uses = Counter(term for example in examples for term in _terms_of_example(example.get(TEXT)))
        rarity = {term: 1 + log((1 + len(examples)) / (1 + count)) for term, count in uses.items() if count > 1}
        with self._storage.write_to(self._resource) as folder:
            (folder / FILE_NAME).write_text(json.dumps(rarity))
        return self._resource

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        for example in training_data.training_examples:
            if example.get(TEXT):
                self._featurized(example, _terms_of_example(example.get(TEXT)))
        return training_data

    def process(self, messages: list[Message]) -> list[Message]:
        if not has_model():
            return [self._featurized(each, _terms_of_example(each.get(TEXT) or "")) for each in messages]
        (message,) = messages
        try:
            whole, *questions = ask_saywhy("terms", {"text": sound(message.get(TEXT) or "")})
        except requests.RequestException as error:
            # Raising would end the turn in silence.
            logger.error("saywhy did not give the message's terms: %s", error)
            return [self._featurized(message, [])]
        further = (self._featurized(Message({TEXT: each["text"]}), each["terms"]) for each in questions)
        return [self._featurized(message, whole["terms"]), *further]

    def _featurized(self, message: Message, terms: list[str]) -> Message:
        columns, sizes = np.array([self._terms[term] for term in terms if term in self._terms]).reshape(-1, 2).T
        sizes = sizes * self._config["length"] / (np.linalg.norm(sizes) or 1)
        row = coo_matrix((sizes, (np.zeros(len(sizes), int), columns.astype(int))), shape=(1, len(self._terms)))
        message.add_features(Features(row, FEATURE_TYPE_SENTENCE, TEXT, self._identifier))
        return message


@cache
def _terms_of_example(text: str) -> list[str]:
    """An example holds its placeholders already, so it needs no model."""
    reader = _example_reader()
    assert reader.stdin and reader.stdout
    print(json.dumps(text), file=reader.stdin, flush=True)
    return json.loads(reader.stdout.readline())["terms"]


@cache
def _example_reader() -> subprocess.Popen[str]:
    python = os.environ.get("SAYWHY_PYTHON") or read_yaml_file(Path(__file__).parents[1] / "saywhy-assistant.yml").get(
        "python", "python3"
    )
    advice = "Set SAYWHY_PYTHON to the Python in which saywhy is installed."
    try:
        reader = subprocess.Popen(
            [python, "-P", "-m", "dialogue.rasa.terms"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
    except OSError as error:
        raise RasaException(f"{python} can't be run: {error.strerror}. {advice}") from None
    if not (reader.stdout and reader.stdout.readline()):
        raise RasaException(f"{python} can't import saywhy. {advice}")
    return reader
