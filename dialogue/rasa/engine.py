"""The engine behind `chat --engine rasa`: every message goes through a Rasa server that it starts and stops."""

import logging
import uuid
import weakref
from threading import Lock

from ciu.errors import SaywhyError
from dialogue.answer import Answer
from dialogue.embedded import EmbeddedEngine
from dialogue.rasa.action_server import action_server
from dialogue.rasa.conversations import Conversation, SenderConversations
from dialogue.rasa.errors import RasaError, RasaStoppedError
from dialogue.rasa.server import RasaServer
from dialogue.rasa.training import trained
from dialogue.state import State

logger = logging.getLogger(__name__)

LONGEST_SENT = 20_000
"""In characters. The reader refuses far shorter messages than this, so cutting one changes no answer."""


class RasaEngine:
    """Safe to share between threads. The caller keeps the state, so each turn is a new sender to Rasa."""

    def __init__(self, embedded: EmbeddedEngine) -> None:
        self._assistant = trained()
        self._conversations = SenderConversations(default=None)
        self._actions = action_server(embedded, self._conversations, self._assistant.project)
        self._lock = Lock()
        self._rasa: RasaServer | None = None
        self._close_actions = weakref.finalize(self, self._actions.close)
        try:
            self._server()
        except BaseException:
            self.close()
            raise

    def turn(self, state: State, text: str) -> tuple[Answer, State]:
        try:
            conversation = self._send(state, text)
        except RasaStoppedError:
            logger.warning("Rasa has stopped. Starting it again; the conversation is kept.")
            conversation = self._send(state, text)
        match conversation.outcome:
            case Answer() as answer:
                return answer, conversation.state
            case SaywhyError() as error:
                raise error
            case Exception() as error:
                raise RasaError(f"The action that answers this question failed: {error!r}") from error
        raise RasaError("Rasa took the message but gave no answer. Please ask again.")

    def _send(self, state: State, text: str) -> Conversation:
        rasa, sender = self._server(), uuid.uuid4().hex
        conversation = self._conversations.assign(sender, state)
        try:
            rasa.send(sender, text[:LONGEST_SENT].encode(errors="replace").decode())
        except RasaStoppedError:
            self._discard(rasa)
            raise
        finally:
            self._conversations.forget(sender)
        return conversation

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
