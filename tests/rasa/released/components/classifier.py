"""The intent classifier: TF-IDF and a linear support vector machine, as in saywhy's embedded engine."""

from typing import Any

import numpy as np
from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.shared.nlu.constants import INTENT, INTENT_RANKING_KEY
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from .tokenizer import TERMS

FILE_NAME = "classifier.npz"


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class QuestionClassifier(GraphComponent, IntentClassifier):
    """Ranks every intent, because saywhy's reader weighs the runners-up against what the sentence holds."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"C": 1.0, "sharpness": 5.0}

    def __init__(self, config: dict[str, Any], model_storage: ModelStorage, resource: Resource) -> None:
        self._config, self._storage, self._resource = config, model_storage, resource
        self._learned: dict[str, np.ndarray] = {}
        self._rows: dict[str, int] = {}

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> GraphComponent:
        return cls(config, model_storage, resource)

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> GraphComponent:
        classifier = cls(config, model_storage, resource)
        with model_storage.read_from(resource) as folder, np.load(folder / FILE_NAME) as stored:
            classifier._learned = dict(stored)
        classifier._rows = {term: row for row, term in enumerate(classifier._learned.pop("terms").tolist())}
        return classifier

    def train(self, training_data: TrainingData) -> Resource:
        examples = training_data.intent_examples
        vectorizer = TfidfVectorizer(analyzer=lambda example: example.get(TERMS).split("\n"))
        model = LinearSVC(C=self._config["C"], tol=0.01, random_state=0)
        model.fit(vectorizer.fit_transform(examples), [example.get(INTENT) for example in examples])
        with self._storage.write_to(self._resource) as folder:
            # Rasa's own packing is very slow on arrays that aren't compressed already.
            np.savez_compressed(
                folder / FILE_NAME,
                intents=model.classes_,
                terms=vectorizer.get_feature_names_out().astype(str),
                rarity=vectorizer.idf_,
                weights=model.coef_.T.astype(np.float16),
                bias=model.intercept_,
            )
        return self._resource

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            ranking = self._ranking(message.get(TERMS, "").split("\n"))
            message.set(INTENT, ranking[0], add_to_output=True)
            message.set(INTENT_RANKING_KEY, ranking, add_to_output=True)
        return messages

    def _ranking(self, terms: list[str]) -> list[dict[str, Any]]:
        learned, rows = self._learned, [self._rows[term] for term in terms if term in self._rows]
        sizes = learned["rarity"][rows]
        margins = sizes @ learned["weights"][rows] / (np.linalg.norm(sizes) or 1) + learned["bias"]
        odds = np.exp(self._config["sharpness"] * (margins - margins.max()))
        return [
            {"name": str(learned["intents"][at]), "confidence": float(odds[at] / odds.sum())}
            for at in np.argsort(-odds)
        ]
