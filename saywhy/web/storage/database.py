"""The store's tables, and opening the SQLite file or PostgreSQL database that holds them."""

import contextlib
import os
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from ciu.errors import SaywhyError
from ciu.extras import require

SCHEMA = sa.MetaData()
SETTINGS = sa.Table(
    "saywhy_settings",
    SCHEMA,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)
# Times are seconds since 1970.
CONVERSATIONS = sa.Table(
    "saywhy_conversations",
    SCHEMA,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("start", sa.Text, nullable=False),
    sa.Column("state", sa.Text),
    sa.Column("turns", sa.Integer, nullable=False),
    sa.Column("reference", sa.Text, index=True),
    sa.Column("link_expires", sa.BigInteger),
    sa.Column("last_used", sa.Double, nullable=False, index=True),
)
EXCHANGES = sa.Table(
    "saywhy_exchanges",
    SCHEMA,
    sa.Column("conversation", sa.ForeignKey(CONVERSATIONS.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("exchange", sa.Text, nullable=False),
    sa.Column("understood", sa.Boolean, nullable=False),
    sa.Column("asked", sa.Double, nullable=False),
)

_SET_UP_LOCK = int.from_bytes(b"saywhy")


def connect(where: str | os.PathLike[str]) -> sa.Engine:
    """`where` is a PostgreSQL URL or the path of a SQLite file. Missing tables are made."""
    where = os.fspath(where)
    engine = _postgresql(where) if "://" in where else _sqlite(Path(where))
    try:
        with engine.begin() as database:
            # Workers that start together take turns to look for the tables.
            is_sqlite = engine.name == "sqlite"
            database.execute(
                sa.text("BEGIN IMMEDIATE" if is_sqlite else f"SELECT pg_advisory_xact_lock({_SET_UP_LOCK})")
            )
            SCHEMA.create_all(database)
    except sa.exc.DBAPIError as error:
        engine.dispose()
        cause = str(error.orig).strip().partition("\n")[0]
        shown = engine.url.set(drivername="postgresql", query={}) if "://" in where else where
        raise SaywhyError(f"Can't open the store {shown}: {cause}") from None
    return engine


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
