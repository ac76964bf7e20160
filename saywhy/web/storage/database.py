"""Opens the SQLite file or PostgreSQL database that holds the store."""

import contextlib
import os
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from ciu.errors import SaywhyError
from ciu.extras import require
from saywhy.web.storage.migrations import upgrade
from saywhy.web.storage.tables import SETTINGS

FORMAT_VERSION = 2
_SET_UP_LOCK = int.from_bytes(b"saywhy")


class Database:
    """`where` is a PostgreSQL URL or the path of a SQLite file. An empty or older store is brought up to date."""

    def __init__(self, where: str | os.PathLike[str]) -> None:
        where = os.fspath(where)
        self.engine = _postgresql(where) if "://" in where else _sqlite(Path(where))
        try:
            version = self._set_up()
        except sa.exc.DBAPIError as error:
            self.engine.dispose()
            cause = str(error.orig).strip().partition("\n")[0]
            shown = self.engine.url.set(drivername="postgresql", query={}) if "://" in where else where
            raise SaywhyError(f"Can't open the store {shown}: {cause}") from None
        if version > FORMAT_VERSION:
            self.engine.dispose()
            raise SaywhyError(f"The store is in format {version}, from a later saywhy. Upgrade saywhy to open it.")

    def read(self, query: sa.Executable) -> list[Any]:
        with self.engine.connect() as database:
            return list(database.execute(query))

    def write(self, statement: sa.Executable) -> int:
        """Gives the number of rows that it changed."""
        with self.engine.begin() as database:
            return database.execute(statement).rowcount

    def erase_log(self) -> None:
        """SQLite's write-ahead log would keep a copy of what was deleted."""
        if self.engine.name == "sqlite":
            self.read(sa.text("PRAGMA wal_checkpoint(TRUNCATE)"))

    def _set_up(self) -> int:
        """Gives the format that was found."""
        with self.engine.begin() as database:
            # Workers that start together take turns.
            is_sqlite = self.engine.name == "sqlite"
            database.execute(
                sa.text("BEGIN IMMEDIATE" if is_sqlite else f"SELECT pg_advisory_xact_lock({_SET_UP_LOCK})")
            )
            stated = sa.select(SETTINGS.c.value).where(SETTINGS.c.name == "format")
            version = int(database.scalar(stated) or 1) if sa.inspect(database).has_table(SETTINGS.name) else 0
            if version < FORMAT_VERSION:
                upgrade(database, version, FORMAT_VERSION)
        return version


def _postgresql(url: str) -> sa.Engine:
    scheme = url.partition("://")[0]
    if scheme.partition("+")[0] not in ("postgresql", "postgres"):
        raise SaywhyError(f"The store is a postgresql:// URL or the path of a SQLite file, not a {scheme}:// URL.")
    require("psycopg", "postgres", "A PostgreSQL store")
    try:
        address = sa.make_url(url).set(drivername="postgresql+psycopg")
    except (ValueError, sa.exc.ArgumentError):
        raise SaywhyError("The store's URL should look like postgresql://user:password@host:5432/name.") from None
    return sa.create_engine(address, pool_pre_ping=True, hide_parameters=True, connect_args={"connect_timeout": 10})


def _sqlite(path: Path) -> sa.Engine:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # It holds people's data and the key that signs links, so only its owner may read it.
        with contextlib.suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise SaywhyError(f"Can't open the store {path}: {error.strerror}. Choose another with --store.") from None
    address = sa.URL.create("sqlite", database=str(path))
    engine = sa.create_engine(address, hide_parameters=True, connect_args={"timeout": 30})

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine
