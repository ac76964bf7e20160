"""The tokenizer's two ways to reach saywhy. Both give `tokens`, and the `terms` that the classifier weighs."""

import json
import logging
import os
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

import requests
from rasa.shared.exceptions import RasaException
from rasa.shared.utils.io import read_yaml_file

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 30


def has_model() -> bool:
    return "SAYWHY_ACTIONS_URL" in os.environ


def read_message(text: str) -> list[dict[str, Any]]:
    """Each question in a message, masked by the process that holds the model."""
    with requests.Session() as session:
        session.trust_env = False  # a proxy must not see the questions
        try:
            response = session.post(
                f"{os.environ['SAYWHY_ACTIONS_URL']}/tokens",
                json={"text": text},
                headers={"Authorization": f"Bearer {os.environ['SAYWHY_ACTIONS_TOKEN']}"},
                timeout=TIMEOUT_SECONDS,
            )
            response.raise_for_status()
        except requests.RequestException as error:
            # Raising would end the turn in silence. With no questions the action fails, and the sender is told.
            logger.error("saywhy did not give the message's tokens: %s", error)
            return []
    return response.json()


def read_example(text: str) -> dict[str, Any]:
    """An example holds its placeholders already, so it needs no model."""
    reader = _example_reader()
    assert reader.stdin and reader.stdout
    print(json.dumps(text), file=reader.stdin, flush=True)
    return json.loads(reader.stdout.readline())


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
