"""A running Rasa server."""

import os
import tempfile
import time
from typing import Any

import httpx

from dialogue.rasa.action_server import ActionServer
from dialogue.rasa.environment import start_rasa
from dialogue.rasa.errors import RasaError, last_words
from dialogue.rasa.ports import LOOPBACK, listen, url_of
from dialogue.rasa.training import Assistant

START_SECONDS = 300
ANSWER_SECONDS = 300


class RasaServer:
    """Rasa's HTTP API stays off, because it would serve every conversation to anyone."""

    def __init__(
        self, assistant: Assistant, actions: ActionServer, host: str = LOOPBACK, port: int = 0, *, quiet: bool = True
    ) -> None:
        with listen(host, port) as listener:
            self.url, port = url_of(listener), listener.getsockname()[1]
        self._log = tempfile.TemporaryFile("a+b") if quiet else None  # noqa: SIM115 - open until close()
        self._client = httpx.Client(base_url=self.url, timeout=ANSWER_SECONDS, trust_env=False)
        self.process = start_rasa(
            *("run", "--quiet", "--model", assistant.model, "--interface", host, "--port", str(port)),
            *("--credentials", "credentials.yml", "--endpoints", "endpoints.yml"),
            project=assistant.project,
            output=self._log,
            variables={"SAYWHY_ACTIONS_URL": actions.url, "SAYWHY_ACTIONS_TOKEN": actions.token},
        )
        try:
            self._wait_until_up()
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

    def send(self, sender: str, text: str) -> list[dict[str, Any]]:
        """Send a message on the REST channel."""
        try:
            response = self._client.post("/webhooks/rest/webhook", json={"sender": sender, "message": text})
            return response.raise_for_status().json()
        except httpx.HTTPError as error:
            raise RasaError(f"Rasa did not answer: {error}") from None

    def _log_end(self) -> str:
        if self._log is None:
            return ""
        self._log.seek(max(0, os.fstat(self._log.fileno()).st_size - 4000))
        return last_words(self._log.read().decode(errors="replace"))

    def close(self) -> None:
        with self.process:
            self.process.kill()
        self._client.close()
        if self._log:
            self._log.close()
