"""A running Rasa server."""

import logging
import os
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, NoReturn

import httpx

from dialogue.rasa import hosting
from dialogue.rasa.conversations import START_UP
from dialogue.rasa.environment import ANSWER_SECONDS, start_rasa
from dialogue.rasa.errors import RasaError, RasaStoppedError, last_words
from dialogue.rasa.ports import LOOPBACK, listen, url_of
from dialogue.rasa.private_server import PrivateServer
from dialogue.rasa.training import Assistant

logger = logging.getLogger(__name__)

REST = "/webhooks/rest/webhook"
START_SECONDS = 300


class RasaServer:
    """Rasa's HTTP API stays off, because it would serve every conversation to anyone."""

    def __init__(
        self, assistant: Assistant, actions: PrivateServer, host: str = LOOPBACK, port: int = 0, *, quiet: bool = True
    ) -> None:
        """A `quiet` one is the engine's, and opens none of a team's channels or stores."""
        with listen(host, port) as listener:
            self.url, self.port = url_of(listener), listener.getsockname()[1]
        self._model = assistant.model
        self._log = tempfile.TemporaryFile("a+b") if quiet else None  # noqa: SIM115 - open until close()
        self._scratch = tempfile.TemporaryDirectory(prefix="saywhy-rasa-")  # Rasa unpacks its model and leaves it
        self._client = httpx.Client(base_url=self.url, timeout=ANSWER_SECONDS, trust_env=False)
        self.process = start_rasa(
            *("run", "--quiet", "--model", assistant.model, "--interface", host, "--port", str(self.port)),
            *_connections(assistant, Path(self._scratch.name), is_private=quiet),
            project=assistant.project,
            output=self._log,
            variables={
                "SAYWHY_ACTIONS_URL": actions.url,
                "SAYWHY_ACTIONS_TOKEN": actions.token,
                "TMPDIR": self._scratch.name,
            },
        )
        try:
            self._wait_until_up()
            if not assistant.is_hosting:
                self._require_answer()
        except BaseException:
            self.close()
            raise

    def _wait_until_up(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                self._client.get("/")
                return
            except httpx.TransportError:
                time.sleep(0.1)
        raise RasaError(f"Rasa did not start.{self._log_end()}")

    def _require_answer(self) -> None:
        """Rasa starts even when it can't load its model, and then meets every message with silence."""
        response = self._client.post(REST, json={"sender": START_UP, "message": "hello"})
        if response.is_success and not response.json():  # a project may have no REST channel
            raise RasaError(f"Rasa started but says nothing. If {self._model} is damaged, delete it.{self._log_end()}")

    def send(self, sender: str, text: str) -> list[dict[str, Any]]:
        """Send a message on the REST channel."""
        try:
            response = self._client.post(REST, json={"sender": sender, "message": text})
            return response.raise_for_status().json()
        except httpx.HTTPError as error:
            raise RasaStoppedError(f"Rasa did not answer: {error}.{self._log_end()}") from None

    def _log_end(self) -> str:
        if self._log is None:
            return ""
        self._log.seek(max(0, os.fstat(self._log.fileno()).st_size - 4000))
        return last_words(self._log.read().decode(errors="replace"))

    def close(self) -> None:
        with self.process:
            self.process.kill()
        self._client.close()
        self._scratch.cleanup()
        if self._log:
            self._log.close()


def _connections(assistant: Assistant, scratch: Path, *, is_private: bool) -> list[str | Path]:
    credentials: str | Path = "credentials.yml"
    endpoints: str | Path = "endpoints.yml"
    if assistant.is_hosting:
        endpoints = scratch / endpoints
        endpoints.write_bytes(
            hosting.dumped(hosting.joined_endpoints({} if is_private else hosting.own_endpoints(assistant.project)))
        )
    if is_private or not (assistant.project / credentials).is_file():
        (credentials := scratch / credentials).write_text("rest:\n")
    return ["--credentials", credentials, "--endpoints", endpoints]


def keep_running(
    assistant: Assistant, actions: PrivateServer, host: str, port: int, announce: Callable[[str], None]
) -> NoReturn:
    """Serve until interrupted. The conversations are in saywhy's store, so a Rasa that dies is simply replaced."""
    logger.info("Starting Rasa ...")
    while True:
        with closing(RasaServer(assistant, actions, host, port, quiet=False)) as rasa:
            announce(rasa.url)
            port, status = rasa.port, rasa.process.wait()
        logger.warning("Rasa has stopped, with status %s. Starting it again; the conversations are kept.", status)
