"""Makes sure that a failed action is followed by an apology. Left alone, Rasa answers HTTP 200 with no message."""

from itertools import takewhile
from typing import Any

from rasa.core.constants import POLICY_PRIORITY, RULE_POLICY_PRIORITY
from rasa.core.policies.policy import Policy, PolicyPrediction
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.shared.core.constants import ACTION_LISTEN_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import BotUttered, UserUttered
from rasa.shared.core.generator import TrackerWithCachedStates
from rasa.shared.core.trackers import DialogueStateTracker

ACTION_PREFIX = "action_saywhy_"
APOLOGY = "utter_failed"


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.POLICY_WITHOUT_END_TO_END_SUPPORT, is_trainable=True)
class NeverSilentPolicy(Policy):
    """saywhy's actions always say something, so one that said nothing has failed."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {POLICY_PRIORITY: RULE_POLICY_PRIORITY + 1}

    def train(self, training_trackers: list[TrackerWithCachedStates], domain: Domain, **kwargs: Any) -> Resource:
        return self._resource

    def predict_action_probabilities(
        self,
        tracker: DialogueStateTracker,
        domain: Domain,
        rule_only_data: dict[str, Any] | None = None,
        **kwargs: Any,
    ) -> PolicyPrediction:
        probabilities = self._default_predictions(domain)
        this_turn = takewhile(lambda event: not isinstance(event, UserUttered), reversed(tracker.events))
        said_something = any(isinstance(event, BotUttered) for event in this_turn)
        if (tracker.latest_action_name or "").startswith(ACTION_PREFIX) and not said_something:
            probabilities[domain.index_for_action(APOLOGY)] = 1.0
        elif tracker.latest_action_name == APOLOGY:  # no rule follows it, so Rasa's fallback would apologise again
            probabilities[domain.index_for_action(ACTION_LISTEN_NAME)] = 1.0
        return self._prediction(probabilities)
