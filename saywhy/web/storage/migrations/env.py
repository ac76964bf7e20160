"""Alembic runs this file for each command."""

from alembic import context

from saywhy.web.storage.migrations import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
