"""People's requests for a review of their decision."""

import datetime
import time
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from saywhy.web.storage.database import Database
from saywhy.web.storage.records import as_json, time_at
from saywhy.web.storage.tables import CONVERSATIONS, REVIEWS


@dataclass(frozen=True)
class Correction:
    input: str
    label: str
    on_record: str
    stated: str
    value: Any
    """The stated one, as the data has it."""


@dataclass(frozen=True)
class Asked:
    message: str
    reply_to: str
    corrections: tuple[Correction, ...]


@dataclass(frozen=True)
class Review:
    number: int
    conversation: str
    asked: Asked
    received: datetime.datetime
    closed: datetime.datetime | None
    reply: str | None


_ASKED, _TEXT = TypeAdapter(Asked), TypeAdapter(str)


class Reviews:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, conversation: str, asked: Asked) -> None:
        """The same request is taken once while it is open."""
        now, request = time.time(), as_json(_ASKED, asked)
        same = REVIEWS.select().filter_by(conversation=conversation, request=request, closed=None)
        with self._database.engine.begin() as database:
            # This also locks the conversation, so that two workers don't both find the request to be new.
            used = CONVERSATIONS.update().filter_by(id=conversation).values(last_used=now)
            if database.execute(used).rowcount and not database.execute(same).first():
                database.execute(REVIEWS.insert().values(conversation=conversation, request=request, received=now))

    def of(self, conversation: str) -> list[Review]:
        return self._found(REVIEWS.select().filter_by(conversation=conversation).order_by(REVIEWS.c.number))

    def listed(self, most: int, *, closed: bool) -> list[Review]:
        """Open ones come oldest first, and closed ones latest first."""
        if closed:
            query = REVIEWS.select().where(REVIEWS.c.closed.is_not(None)).order_by(REVIEWS.c.closed.desc())
        else:
            query = REVIEWS.select().filter_by(closed=None).order_by(REVIEWS.c.number)
        return self._found(query.limit(most))

    def count_open(self) -> int:
        return int(self._database.read(sa.select(sa.func.count()).where(REVIEWS.c.closed.is_(None)))[0][0])

    def close(self, number: int, reply: str) -> bool:
        """False if there is no such open request."""
        now, is_open = time.time(), (REVIEWS.c.number == number) & REVIEWS.c.closed.is_(None)
        its = CONVERSATIONS.c.id.in_(sa.select(REVIEWS.c.conversation).where(is_open))
        with self._database.engine.begin() as database:
            # Retention counts from now, so that the reply stays long enough to be read.
            database.execute(CONVERSATIONS.update().where(its).values(last_used=now))
            closing = REVIEWS.update().where(is_open).values(closed=now, reply=as_json(_TEXT, reply))
            return bool(database.execute(closing).rowcount)

    def _found(self, query: sa.Executable) -> list[Review]:
        return [
            Review(
                row.number,
                row.conversation,
                _ASKED.validate_json(row.request),
                time_at(row.received),
                row.closed and time_at(row.closed),
                row.reply and _TEXT.validate_json(row.reply),
            )
            for row in self._database.read(query)
        ]
