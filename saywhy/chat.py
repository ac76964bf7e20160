"""A conversation about one case."""

import threading
from collections.abc import Callable
from typing import Protocol, Self

from ciu.errors import SaywhyError
from dialogue.answer import Answer, Picture
from dialogue.conversation import Dialogue
from dialogue.state import State
from saywhy.extras import require


class Engine(Protocol):
    def turn(self, state: State, text: str) -> tuple[Answer, State]: ...

    def close(self) -> None: ...


class EmbeddedEngine:
    """Classifies questions in this process, so there is nothing to start or stop."""

    def __init__(self, dialogue: Dialogue) -> None:
        self.turn = dialogue.turn

    def close(self) -> None:
        pass


def start_engine(name: str, dialogue: Dialogue) -> Engine:
    if name == "embedded":
        return EmbeddedEngine(dialogue)
    if name != "rasa":
        raise SaywhyError(f"The engine is 'embedded' or 'rasa', not {name!r}.")
    require("rasa_sdk", "rasa", "The Rasa engine")
    from dialogue.rasa.engine import RasaEngine

    return RasaEngine(dialogue)


class Chat:
    """Made by `Explainer.chat`. With the Rasa engine, `close` it or use `with` to stop the server."""

    def __init__(self, engine: Engine, state: State, paint: Callable[[Picture], str] | None = None) -> None:
        self._engine = engine
        self._state = state
        self._paint = paint
        self._one_at_a_time = threading.Lock()

    def ask(self, question: str) -> Answer:
        if not isinstance(question, str):
            raise SaywhyError(f"A question is text, not a {type(question).__name__}.")
        with self._one_at_a_time:
            answer, self._state = self._engine.turn(self._state, question)
        return answer._painted_by(self._paint)

    def close(self) -> None:
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
