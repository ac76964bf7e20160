"""The parts of a running server, and the dependencies through which routes reach them."""

import asyncio
import pathlib
from dataclasses import dataclass
from typing import Annotated
from weakref import WeakValueDictionary

from fastapi import Depends, HTTPException, Path, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from saywhy.asking.answerer import Answerer
from saywhy.chat import Engine
from saywhy.web.access import Gate, Visitor
from saywhy.web.conversations import Conversations
from saywhy.web.decisions import Decisions, Standing
from saywhy.web.desk.cases import CaseFinder
from saywhy.web.desk.lessons import Lessons
from saywhy.web.desk.misses import Misses
from saywhy.web.limits import QUESTIONS_A_MINUTE, RateLimit
from saywhy.web.links import LinkMinter
from saywhy.web.picture_worker import PictureWorker
from saywhy.web.storage.store import Store
from saywhy.web.views import Views


@dataclass(frozen=True)
class Options:
    url: str | None = None
    """The page's address in links."""
    token: str | None = None
    keep_days: float | None = None
    questions_a_minute: int = QUESTIONS_A_MINUTE
    rasa_project: pathlib.Path | None = None


class Service:
    """The caller closes the store, the engine and the picture worker."""

    def __init__(
        self, answerer: Answerer, store: Store, engine: Engine, picture_worker: PictureWorker, options: Options
    ) -> None:
        self.answerer, self.project, self.dialogue = answerer, answerer.project, answerer.dialogue
        self.store, self.picture_worker, self.keep_days = store, picture_worker, options.keep_days
        self.gate = Gate(store, options.token)
        self.minter = LinkMinter(answerer, store, options.url)
        self.rate = RateLimit(options.questions_a_minute)
        self.decisions = Decisions(answerer, store)
        self.conversations = Conversations(answerer, store, engine, self.decisions)
        self.views = Views(answerer, store, self.decisions, self.conversations.basis)
        self.cases, self.lessons = CaseFinder(self.project), Lessons(answerer, store)
        self.misses = Misses(answerer, store, self.decisions, self.lessons)
        self.press = asyncio.Lock()
        """Held while a letter is typeset, which the PDF library can't do in two threads at once."""
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def standing(self, conversation: str) -> Standing:
        return self.decisions.standing(self.store.get(conversation))

    def queue(self, conversation: str) -> asyncio.Lock:
        """Messages to one conversation wait here in the order they came, without holding a thread."""
        return self._queues.setdefault(conversation, asyncio.Lock())


_BEARER = HTTPBearer(auto_error=False, description="The owner's token, or the token of a link.")


async def _service(request: Request) -> Service:
    return request.app.state.service


Served = Annotated[Service, Depends(_service)]


def _visitor(
    request: Request, service: Served, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]
) -> Visitor:
    visitor = service.gate.admit(request, bearer.credentials if bearer else None)
    request.state.is_owner = visitor.is_owner
    return visitor


Visiting = Annotated[Visitor, Depends(_visitor)]


async def owner_only(visitor: Visiting) -> None:
    if not visitor.is_owner:
        raise HTTPException(403, "A link opens only its own conversation.")


async def _own_conversation(visitor: Visiting, conversation: Annotated[str, Path(pattern="^[0-9a-f]{16}$")]) -> str:
    if conversation != visitor.conversation:
        await owner_only(visitor)
    return conversation


OwnConversation = Annotated[str, Depends(_own_conversation)]
