"""Keeps conversations. Any number of threads and processes may share one store."""

import os
import secrets
import time
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import platformdirs
import sqlalchemy as sa

from ciu.errors import SaywhyError
from dialogue.state import State
from saywhy.profile.schema import FILE_NAME
from saywhy.web.storage.database import CONVERSATIONS, EXCHANGES, SETTINGS, connect
from saywhy.web.storage.records import EXCHANGE, FORMAT_VERSION, START, STATE, Exchange, Record, Start, as_json


class Gone(SaywhyError):
    def __init__(self) -> None:
        super().__init__("There is no such conversation. It may have been deleted.")


class Store:
    def __init__(self, where: str | os.PathLike[str]) -> None:
        self._engine = connect(where)
        version = self.settle("format", str(FORMAT_VERSION))
        if int(version) > FORMAT_VERSION:
            self.close()
            raise SaywhyError(f"The store is in format {version}, from a later saywhy. Upgrade saywhy to open it.")

    def close(self) -> None:
        self._engine.dispose()

    def setting(self, name: str) -> str | None:
        rows = self._read(sa.select(SETTINGS.c.value).where(SETTINGS.c.name == name))
        return rows[0].value if rows else None

    def settle(self, name: str, value: str) -> str:
        """Sets a setting unless someone already has, and returns the value in force."""
        statement = f"INSERT INTO {SETTINGS.name} VALUES (:name, :value) ON CONFLICT DO NOTHING"
        self._write(sa.text(statement).bindparams(name=name, value=value))
        return self.setting(name) or value

    def add(
        self, start: Start, *, reference: str | None = None, link_expires: datetime | None = None, id: str | None = None
    ) -> Record:
        """A conversation that already has this `id` is kept, until the later of the two links expires."""
        record = Record(id or secrets.token_hex(8), start, None, 0, reference, link_expires)
        row = {"id": record.id, "start": as_json(START, start), "turns": 0, "reference": reference}
        expires = int(link_expires.timestamp()) if link_expires else None
        later = sa.case((CONVERSATIONS.c.link_expires > (expires or 0), CONVERSATIONS.c.link_expires), else_=expires)
        if not (id and self._write(CONVERSATIONS.update().where(CONVERSATIONS.c.id == id).values(link_expires=later))):
            self._write(CONVERSATIONS.insert().values(**row, link_expires=expires, last_used=time.time()))
        return record

    def get(self, conversation: str) -> Record:
        if not (rows := self._read(CONVERSATIONS.select().where(CONVERSATIONS.c.id == conversation))):
            raise Gone
        return _record(rows[0])

    def latest(self, most: int, reference: str | None = None) -> list[tuple[Record, datetime]]:
        """Conversations with when each was last used, the latest first."""
        query = CONVERSATIONS.select().order_by(CONVERSATIONS.c.last_used.desc()).limit(most)
        if reference is not None:
            query = query.where(CONVERSATIONS.c.reference == reference)
        return [(_record(row), datetime.fromtimestamp(row.last_used, UTC)) for row in self._read(query)]

    def append(self, record: Record, exchange: Exchange, state: State) -> bool:
        """Saves a turn, unless the conversation has moved on or gone since `record` was read."""
        now = time.time()
        unmoved = (CONVERSATIONS.c.id == record.id) & (CONVERSATIONS.c.turns == record.turns)
        advance = CONVERSATIONS.update().values(state=as_json(STATE, state), turns=record.turns + 1, last_used=now)
        turn = {"exchange": as_json(EXCHANGE, exchange), "understood": exchange.was_understood, "asked": now}
        with self._engine.begin() as database:
            if not database.execute(advance.where(unmoved)).rowcount:
                return False
            database.execute(EXCHANGES.insert().values(conversation=record.id, number=record.turns + 1, **turn))
        return True

    def exchanges(self, conversation: str, number: int | None = None) -> list[Exchange]:
        """All of them in order, or only the one with this number, counted from 1."""
        query = sa.select(EXCHANGES.c.exchange).where(EXCHANGES.c.conversation == conversation)
        query = query.order_by(EXCHANGES.c.number) if number is None else query.where(EXCHANGES.c.number == number)
        return [EXCHANGE.validate_json(row.exchange) for row in self._read(query)]

    def misunderstood(self) -> list[tuple[str, int]]:
        """Each question that wasn't understood and how often it was asked, the commonest first."""
        rows = self._read(sa.select(EXCHANGES.c.exchange).where(~EXCHANGES.c.understood).order_by(EXCHANGES.c.asked))
        questions = (EXCHANGE.validate_json(row.exchange).question for row in rows)
        return Counter(" ".join(question.lower().split()) for question in questions).most_common()

    def delete(self, conversation: str) -> None:
        if not self._write(CONVERSATIONS.delete().where(CONVERSATIONS.c.id == conversation)):
            raise Gone
        self._erase_log()

    def forget_idle(self, idle: timedelta, now: datetime) -> None:
        """Deletes idle conversations. One whose link still runs loses its messages and starts afresh."""
        is_idle = CONVERSATIONS.c.last_used < (now - idle).timestamp()
        is_unlinked = sa.func.coalesce(CONVERSATIONS.c.link_expires, 0) <= int(now.timestamp())
        restart = CONVERSATIONS.update().where(is_idle, CONVERSATIONS.c.turns > 0).values(state=None, turns=0)
        restarted = sa.select(CONVERSATIONS.c.id).where(CONVERSATIONS.c.turns == 0)
        with self._engine.begin() as database:
            database.execute(CONVERSATIONS.delete().where(is_idle, is_unlinked))
            database.execute(restart)
            database.execute(EXCHANGES.delete().where(EXCHANGES.c.conversation.in_(restarted)))
        self._erase_log()

    def _erase_log(self) -> None:
        """SQLite's write-ahead log would keep a copy of what was deleted."""
        if self._engine.name == "sqlite":
            self._read(sa.text("PRAGMA wal_checkpoint(TRUNCATE)"))

    def _read(self, query: sa.Executable) -> list[Any]:
        with self._engine.connect() as database:
            return list(database.execute(query))

    def _write(self, statement: sa.Executable) -> int:
        with self._engine.begin() as database:
            return database.execute(statement).rowcount


def _record(row: Any) -> Record:
    state = None if row.state is None else STATE.validate_json(row.state)
    expires = None if row.link_expires is None else datetime.fromtimestamp(row.link_expires, UTC)
    return Record(row.id, START.validate_json(row.start), state, row.turns, row.reference, expires)


def open_store(profile: str, where: str | None) -> closing[Store]:
    """By default it lies beside the profile; for a built-in example, in the user's data folder."""
    path = Path(profile) / FILE_NAME if Path(profile).is_dir() else Path(profile)
    beside = path if path.is_file() else platformdirs.user_data_path("saywhy") / profile
    return closing(Store(where or beside.with_suffix(".conversations.db")))
