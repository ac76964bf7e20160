"""Keeps conversations. Any number of threads and processes may share one store."""

import hashlib
import os
import secrets
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from pathlib import Path
from typing import Any

import platformdirs
import sqlalchemy as sa

from ciu.errors import SaywhyError
from dialogue.state import State
from saywhy.letters.issued import Issue, Stationery
from saywhy.profile.schema import FILE_NAME
from saywhy.web.storage import records, tables
from saywhy.web.storage.database import Database
from saywhy.web.storage.feedback import Feedback
from saywhy.web.storage.records import (
    EXCHANGE,
    ISSUED,
    RELEASE,
    START,
    STATE,
    Exchange,
    Record,
    Release,
    Start,
    StoredTurn,
    as_json,
    time_at,
)
from saywhy.web.storage.reviews import Reviews
from saywhy.web.storage.senders import Senders, key_of
from saywhy.web.storage.tables import CONVERSATIONS, EXCHANGES, REVIEWS, SENDERS, SETTINGS


class Gone(SaywhyError):
    def __init__(self) -> None:
        super().__init__("There is no such conversation. It may have been deleted.")


@dataclass(frozen=True)
class Search:
    reference: str | None = None
    case: str | None = None
    words: str | None = None
    """Part of a reference or a name, a case's id, or a conversation's."""
    day: date | None = None
    """That of the letter, or one in UTC on which something was asked."""
    unused: bool = True
    """Whether to include those with neither a link nor a question."""


class Store:
    def __init__(self, where: str | os.PathLike[str]) -> None:
        self._database = Database(where)
        self._read, self._write = self._database.read, self._database.write
        self.reviews, self.feedback = Reviews(self._database), Feedback(self._database)
        self.senders = Senders(self._database)

    def close(self) -> None:
        self._database.engine.dispose()

    def setting(self, name: str) -> str | None:
        rows = self._read(sa.select(SETTINGS.c.value).where(SETTINGS.c.name == name))
        return rows[0].value if rows else None

    def settle(self, name: str, value: str) -> str:
        """Sets a setting unless someone already has, and returns the value in force."""
        self._write(_insert_once(SETTINGS, name, value))
        return self.setting(name) or value

    def add(self, start: Start, *, id: str | None = None, reference: str | None = None) -> Record:
        """A conversation that has no link."""
        record = Record(id or secrets.token_hex(8), start, None, 0, reference, None)
        self._write(CONVERSATIONS.insert().values(_new_row(record)))
        return record

    def add_links(self, links: Sequence[tuple[Record, Issue]]) -> None:
        """A conversation that is already there takes the new letter, and is kept until the later link expires."""
        with self._database.engine.begin() as database:
            for record, issue in links:
                row, column = _new_row(record), CONVERSATIONS.c.link_expires
                later = sa.case((column > row["link_expires"], column), else_=row["link_expires"])
                issued = self._issued_columns(database, issue)
                if not database.execute(_update(record.id).values(link_expires=later, **issued)).rowcount:
                    database.execute(CONVERSATIONS.insert(), row | issued)

    def add_issue(self, conversation: str, issue: Issue) -> Record:
        """Gives a link from format 1 its decision, unless another worker just has."""
        reference = sa.func.coalesce(CONVERSATIONS.c.reference, issue.issued.letter and issue.issued.letter.reference)
        with self._database.engine.begin() as database:
            columns = self._issued_columns(database, issue) | {"reference": reference}
            database.execute(_update(conversation).where(CONVERSATIONS.c.issued.is_(None)).values(columns))
        return self.get(conversation)

    def get(self, conversation: str) -> Record:
        if not (rows := self._read(CONVERSATIONS.select().where(CONVERSATIONS.c.id == conversation))):
            raise Gone
        return _record(rows[0])

    def is_revoked(self, conversation: str) -> bool:
        rows = self._read(sa.select(CONVERSATIONS.c.revoked).where(CONVERSATIONS.c.id == conversation))
        return any(row.revoked for row in rows)

    def stationery(self, conversation: str) -> Stationery:
        digest = sa.select(CONVERSATIONS.c.stationery).where(CONVERSATIONS.c.id == conversation).scalar_subquery()
        if not (rows := self._read(tables.STATIONERY.select().where(tables.STATIONERY.c.digest == digest))):
            raise Gone
        return records.STATIONERY.validate_json(rows[0].content)

    def latest(self, most: int, search: Search | None = None) -> list[tuple[Record, datetime]]:
        """Conversations with when each was last used, the latest first."""
        query = CONVERSATIONS.select().where(*_conditions(search or Search()))
        rows = self._read(query.order_by(CONVERSATIONS.c.last_used.desc()).limit(most))
        return [(_record(row), time_at(row.last_used)) for row in rows]

    def append(
        self, record: Record, exchange: Exchange, state: State | None, key: str | None = None
    ) -> StoredTurn | None:
        """Saves a turn, unless the conversation has moved on or gone since `record` was read."""
        now, number = time.time(), record.turns + 1
        advance = _update(record.id).where(CONVERSATIONS.c.turns == record.turns).values(turns=number, last_used=now)
        if state:
            advance = advance.values(state=as_json(STATE, state), case_id=replace(record, state=state).case_id)
        turn = {"exchange": as_json(EXCHANGE, exchange), "understood": exchange.was_understood, "asked": now}
        context = None if exchange.was_understood else as_json(STATE, record.latest)
        with self._database.engine.begin() as database:
            if not database.execute(advance).rowcount:
                return None
            row = {"conversation": record.id, "number": number, "key": key, "context": context}
            database.execute(EXCHANGES.insert(), row | turn)
        return StoredTurn(number, exchange, time_at(now))

    def turns(self, conversation: str, *, number: int | None = None, key: str | None = None) -> list[StoredTurn]:
        """All of them in order, or only the one with this number or key."""
        wanted = {"conversation": conversation, "number": number, "key": key}
        query = EXCHANGES.select().filter_by(**{name: each for name, each in wanted.items() if each is not None})
        return [
            StoredTurn(row.number, EXCHANGE.validate_json(row.exchange), time_at(row.asked), row.unhelpful)
            for row in self._read(query.order_by(EXCHANGES.c.number))
        ]

    def release(self, conversation: str, release: Release) -> None:
        """The first release stands."""
        unreleased = _update(conversation).where(CONVERSATIONS.c.released.is_(None))
        self._write(unreleased.values(released=as_json(RELEASE, release)))

    def revoke(self, conversation: str) -> None:
        if not self._write(
            _update(conversation).values(revoked=sa.func.coalesce(CONVERSATIONS.c.revoked, time.time()))
        ):
            raise Gone

    def delete(self, conversation: str) -> None:
        sender = self.get(conversation).start.sender
        self._write(CONVERSATIONS.delete().where(CONVERSATIONS.c.id == conversation))
        if sender is not None:
            self._write(SENDERS.update().filter_by(sender=key_of(sender)).values(tracker=None))
        self._database.erase_log()

    def forget_idle(self, idle: timedelta, now: datetime) -> None:
        """Deletes idle conversations, unless a review is open. One whose link still runs starts afresh."""
        awaited = sa.select(REVIEWS.c.conversation).where(REVIEWS.c.closed.is_(None))
        is_idle = (CONVERSATIONS.c.last_used < (now - idle).timestamp()) & CONVERSATIONS.c.id.not_in(awaited)
        has_run_out = sa.func.coalesce(CONVERSATIONS.c.link_expires, 0) <= int(now.timestamp())
        restart = CONVERSATIONS.update().where(is_idle, CONVERSATIONS.c.turns > 0).values(state=None, turns=0)
        restarted = sa.select(CONVERSATIONS.c.id).where(is_idle, CONVERSATIONS.c.turns == 0)
        with self._database.engine.begin() as database:
            database.execute(CONVERSATIONS.delete().where(is_idle, has_run_out | CONVERSATIONS.c.revoked.is_not(None)))
            database.execute(restart)
            database.execute(SENDERS.delete().where(SENDERS.c.last_used < (now - idle).timestamp()))
            for table in (EXCHANGES, REVIEWS):
                database.execute(table.delete().where(table.c.conversation.in_(restarted)))
        self._database.erase_log()

    @staticmethod
    def _issued_columns(database: sa.Connection, issue: Issue) -> dict[str, Any]:
        digest = None
        if issue.stationery:
            digest, content = _stored(issue.stationery)
            if not database.scalar(sa.select(tables.STATIONERY.c.digest).filter_by(digest=digest)):
                database.execute(_insert_once(tables.STATIONERY, digest, content))
        name = issue.issued.letter and issue.issued.letter.name
        # SQLite's own lower() knows only ASCII.
        return {"issued": as_json(ISSUED, issue.issued), "stationery": digest, "name": name and name.casefold()}


@lru_cache(maxsize=4)
def _stored(stationery: Stationery) -> tuple[str, str]:
    content = as_json(records.STATIONERY, stationery)
    return hashlib.sha256(content.encode()).hexdigest(), content


def _insert_once(table: sa.Table, key: str, value: str) -> sa.Executable:
    statement = f"INSERT INTO {table.name} VALUES (:key, :value) ON CONFLICT DO NOTHING"
    return sa.text(statement).bindparams(key=key, value=value)


def _update(conversation: str) -> sa.Update:
    return CONVERSATIONS.update().where(CONVERSATIONS.c.id == conversation)


def _conditions(search: Search) -> list[sa.ColumnElement[bool]]:
    columns, found = CONVERSATIONS.c, list[sa.ColumnElement[bool]]()
    if search.reference is not None:
        found.append(columns.reference == search.reference)
    if search.case is not None:
        found.append(columns.case_id == search.case)
    if words := search.words:
        is_the_case = sa.func.lower(columns.case_id) == sa.func.lower(words)
        is_named = columns.name.contains(words.casefold(), autoescape=True)
        found.append(
            columns.reference.icontains(words, autoescape=True) | is_named | is_the_case | (columns.id == words)
        )
    if search.day:
        dawn = datetime.combine(search.day, datetime.min.time(), UTC).timestamp()
        asked = sa.select(EXCHANGES.c.conversation).where(EXCHANGES.c.asked.between(dawn, dawn + 86_400))
        found.append((columns.date == search.day.isoformat()) | columns.id.in_(asked))
    if not search.unused:
        found.append((columns.turns > 0) | columns.link_expires.is_not(None))
    return found


def _new_row(record: Record) -> dict[str, Any]:
    return {
        "id": record.id,
        "start": as_json(START, record.start),
        "turns": 0,
        "reference": record.reference,
        "link_expires": record.link_expires and int(record.link_expires.timestamp()),
        "last_used": time.time(),
        "case_id": record.case_id,
        "date": record.start.date.isoformat(),
    }


def _record(row: Any) -> Record:
    return Record(
        row.id,
        START.validate_json(row.start),
        row.state and STATE.validate_json(row.state),
        row.turns,
        row.reference,
        row.link_expires and time_at(row.link_expires),
        row.issued and ISSUED.validate_json(row.issued),
        row.released and RELEASE.validate_json(row.released),
        row.revoked and time_at(row.revoked),
    )


def open_store(profile: str, where: str | None) -> closing[Store]:
    """By default it lies beside the profile; for a built-in example, in the user's data folder."""
    path = Path(profile) / FILE_NAME if Path(profile).is_dir() else Path(profile)
    beside = path if path.is_file() else platformdirs.user_data_path("saywhy") / profile
    return closing(Store(where or beside.with_suffix(".conversations.db")))
