"""A conversation about one case."""

import threading
from collections.abc import Callable
from typing import Protocol, Self

from ciu.errors import SaywhyError
from dialogue.answer import Answer, with_painter
from dialogue.state import State
from nlg.plans.picture import Picture


class Engine(Protocol):
    def turn(self, state: State, text: str) -> tuple[Answer, State]: ...

    def close(self) -> None: ...


class Chat:
    """A conversation about one case, made by `Explainer.chat`.

    With the Rasa engine, `close` it or use `with` to stop the server.
    """

    def __init__(self, engine: Engine, state: State, paint: Callable[[Picture], str] | None = None) -> None:
        self._engine = engine
        self._state = state
        self._paint = paint
        self._one_at_a_time = threading.Lock()

    def ask(self, question: str) -> Answer:
        """The answer to a message in English, given what was said before."""
        if not isinstance(question, str):
            raise SaywhyError(f"A question is text, not a {type(question).__name__}.")
        with self._one_at_a_time:
            answer, self._state = self._engine.turn(self._state, question)
        return with_painter(answer, self._paint)

    def close(self) -> None:
        """Stops the Rasa engine's server. The embedded engine has nothing to stop."""
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
