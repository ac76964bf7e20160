"""How the components reach saywhy, whose process holds the model."""

import os
from typing import Any

import requests

TIMEOUT_SECONDS = 120


def has_model() -> bool:
    """False under Rasa's own commands, such as `rasa train` and `rasa test`."""
    return "SAYWHY_ACTIONS_URL" in os.environ


def ask_saywhy(route: str, body: dict[str, Any]) -> Any:
    """Raises a `requests.RequestException` if it fails."""
    with requests.Session() as session:
        session.trust_env = False  # a proxy must not see the questions
        response = session.post(
            f"{os.environ['SAYWHY_ACTIONS_URL']}/{route}",
            json=body,
            headers={"Authorization": f"Bearer {os.environ['SAYWHY_ACTIONS_TOKEN']}"},
            timeout=TIMEOUT_SECONDS,
        )
    response.raise_for_status()
    return response.json()


def sound(text: str) -> str:
    """A channel may cut an emoji in half."""
    return text.encode(errors="replace").decode()
