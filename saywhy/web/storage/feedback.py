"""The questions that went badly, and the lessons that the owner has drawn from them."""

from collections.abc import Iterable
from dataclasses import dataclass

import sqlalchemy as sa

from saywhy.web.storage.database import Database
from saywhy.web.storage.records import EXCHANGE, Exchange
from saywhy.web.storage.tables import EXCHANGES, LESSONS


@dataclass(frozen=True)
class Miss:
    conversation: str
    number: int
    exchange: Exchange
    is_unhelpful: bool
    context: str | None
    """The state that it was asked in, as JSON."""


class Feedback:
    def __init__(self, database: Database) -> None:
        self._database = database

    def mark(self, conversation: str, number: int, *, is_unhelpful: bool) -> bool:
        """False if there is no such turn."""
        turn = EXCHANGES.update().filter_by(conversation=conversation, number=number)
        return bool(self._database.write(turn.values(unhelpful=is_unhelpful, settled=False)))

    def misses(self) -> list[Miss]:
        """Those that weren't understood or were marked as unhelpful, and haven't been settled. Oldest first."""
        query = EXCHANGES.select().where(~EXCHANGES.c.understood | EXCHANGES.c.unhelpful, ~EXCHANGES.c.settled)
        return [
            Miss(row.conversation, row.number, EXCHANGE.validate_json(row.exchange), row.unhelpful, row.context)
            for row in self._database.read(query.order_by(EXCHANGES.c.asked))
        ]

    def settle(self, misses: Iterable[Miss]) -> None:
        with self._database.engine.begin() as database:
            for each in misses:
                turn = EXCHANGES.update().filter_by(conversation=each.conversation, number=each.number)
                database.execute(turn.values(settled=True))

    def lessons(self) -> dict[int, str]:
        """Lines as a file of examples has them, by number."""
        return dict(map(tuple, self._database.read(sa.select(LESSONS).order_by(LESSONS.c.number))))

    def add_lesson(self, line: str) -> None:
        self._database.write(LESSONS.insert().values(line=line))

    def remove_lesson(self, number: int) -> bool:
        return bool(self._database.write(LESSONS.delete().filter_by(number=number)))
