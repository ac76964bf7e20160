"""The engine behind `chat --engine rasa`: every message goes through a Rasa server that it starts and stops."""

import logging
import uuid
import weakref
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import Any

from ciu.errors import SaywhyError
from dialogue.answer import Answer
from dialogue.embedded import EmbeddedEngine
from dialogue.rasa.action_server import action_server
from dialogue.rasa.conversations import LentConversations, Loan
from dialogue.rasa.errors import RasaError, RasaStoppedError
from dialogue.rasa.server import RasaServer
from dialogue.rasa.training import trained
from dialogue.state import State

logger = logging.getLogger(__name__)

OWN_INTENT = "other"
"""Of an answer that a project's own flows gave."""
LONGEST_SENT = 20_000
"""In characters. The reader refuses far shorter messages than this, so cutting one changes no answer."""


class RasaEngine:
    """Safe to share between threads. The caller keeps the state, and Rasa only what a project's own flows need."""

    def __init__(self, embedded: EmbeddedEngine, project: Path | None = None) -> None:
        self._assistant, self._has_memory = trained(project), project is not None
        self._conversations = LentConversations()
        self._actions = action_server(embedded, self._conversations, self._assistant)
        self._lock = Lock()
        self._rasa: RasaServer | None = None
        self._close_actions = weakref.finalize(self, self._actions.close)
        try:
            self._server()
        except BaseException:
            self.close()
            raise

    def turn(self, state: State, text: str) -> tuple[Answer, State]:
        sender = state.sender or uuid.uuid4().hex
        text = dict(state.offered).get(text.strip(), text)
        lent = replace(state, offered=(), sender=sender if self._has_memory else None)
        try:
            loan, replies = self._send(sender, lent, text)
        except RasaStoppedError:
            logger.warning("Rasa has stopped. Starting it again; the conversation is kept.")
            loan, replies = self._send(sender, lent, text)
        if isinstance(error := loan.outcome, Exception):
            if isinstance(error, SaywhyError):
                raise error
            raise RasaError(f"The action that answers this question failed: {error!r}") from error
        if isinstance(loan.outcome, Answer) and (len(replies) == 1 or not self._has_memory):
            return loan.outcome, loan.state
        if not (self._has_memory and replies):
            raise RasaError("Rasa took the message but gave no answer. Please ask again.")
        buttons = {each["title"]: each.get("payload", each["title"]) for each in replies[-1].get("buttons", ())}
        said = "\n\n".join(each["text"] for each in replies if each.get("text"))
        answer = replace(
            loan.outcome if isinstance(loan.outcome, Answer) else Answer("", OWN_INTENT),
            text=said,
            follow_ups=list(buttons),
        )
        return answer, replace(loan.state, offered=tuple(buttons.items()))

    def _send(self, sender: str, state: State, text: str) -> tuple[Loan, list[dict[str, Any]]]:
        rasa = self._server()
        self._conversations.loans[sender] = loan = Loan(state)
        try:
            return loan, rasa.send(sender, text[:LONGEST_SENT].encode(errors="replace").decode())
        except RasaStoppedError:
            self._discard(rasa)
            raise
        finally:
            self._conversations.loans.pop(sender, None)

    def close(self) -> None:
        self._close_actions()
        if self._rasa:
            self._discard(self._rasa)

    def _server(self) -> RasaServer:
        with self._lock:
            if not self._close_actions.alive:
                raise RasaError("This chat has been closed.")
            if self._rasa is None:
                logger.info("Starting Rasa ...")
                self._rasa = RasaServer(self._assistant, self._actions)
                self._close_rasa = weakref.finalize(self, self._rasa.close)
            return self._rasa

    def _discard(self, rasa: RasaServer) -> None:
        with self._lock:
            if self._rasa is rasa:
                self._rasa = None
                self._close_rasa()
