"""Brings a store to the present format, with Alembic. A revision is named after the format that it leads to."""

import threading
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config

VERSION_TABLE = "saywhy_revision"
# Alembic keeps the migration that is running in globals.
_ONE_AT_A_TIME = threading.Lock()


def upgrade(database: sa.Connection, found: int, wanted: int) -> None:
    """Within the caller's transaction, so that a failure leaves the store as it was. An empty one has format 0."""
    config = Config(attributes={"connection": database})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    with _ONE_AT_A_TIME:
        if found:  # format 1 didn't use Alembic
            command.stamp(config, str(found))
        command.upgrade(config, str(wanted))
