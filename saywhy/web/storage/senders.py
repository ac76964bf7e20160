"""The senders on Rasa's channels: which conversation is each one's, and Rasa's own memory of them."""

import hashlib
import time
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from saywhy.web.storage.database import Database
from saywhy.web.storage.records import as_json
from saywhy.web.storage.tables import SENDERS


@dataclass(frozen=True)
class Assignment:
    conversation: str | None = None
    chosen_by: str | None = None
    """The owner, the assistant's slot, or a digest of the server's default case."""
    audience: str | None = None
    slots: dict[str, Any] | None = None
    """As they were last seen or set. Only a change to one is a choice by the assistant."""


_ASSIGNMENT = TypeAdapter(Assignment)


class Senders:
    def __init__(self, database: Database) -> None:
        self._database = database

    def assignment(self, sender: str) -> Assignment:
        stored = self._get(sender, "assignment")
        return _ASSIGNMENT.validate_json(stored) if stored else Assignment()

    def assign(self, sender: str, assignment: Assignment) -> None:
        self._put(sender, "assignment", as_json(_ASSIGNMENT, assignment))

    def tracker(self, sender: str) -> str | None:
        return self._get(sender, "tracker")

    def keep_tracker(self, sender: str, tracker: str) -> None:
        self._put(sender, "tracker", tracker)

    def _get(self, sender: str, column: str) -> str | None:
        rows = self._database.read(sa.select(SENDERS.c[column]).filter_by(sender=key_of(sender)))
        return rows[0][0] if rows else None

    def _put(self, sender: str, column: str, value: str) -> None:
        statement = (
            f"INSERT INTO {SENDERS.name} (sender, {column}, last_used) VALUES (:sender, :value, :now) "
            f"ON CONFLICT (sender) DO UPDATE SET {column} = :value, last_used = :now"
        )
        self._database.write(sa.text(statement).bindparams(sender=key_of(sender), value=value, now=time.time()))


def key_of(sender: str) -> str:
    """A sender's id may be of any length, and hold what a database refuses."""
    return hashlib.sha256(sender.encode(errors="replace")).hexdigest()
