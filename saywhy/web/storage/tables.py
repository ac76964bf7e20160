"""The store's tables as they are now. A change to them needs a migration. Times are seconds since 1970."""

import sqlalchemy as sa

SCHEMA = sa.MetaData()
SETTINGS = sa.Table(
    "saywhy_settings",
    SCHEMA,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)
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
    sa.Column("case_id", sa.Text, index=True),
    sa.Column("date", sa.Text, index=True),
    sa.Column("name", sa.Text),
    sa.Column("issued", sa.Text),
    sa.Column("stationery", sa.Text),
    sa.Column("released", sa.Text),
    sa.Column("revoked", sa.Double),
)
EXCHANGES = sa.Table(
    "saywhy_exchanges",
    SCHEMA,
    sa.Column("conversation", sa.ForeignKey(CONVERSATIONS.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("exchange", sa.Text, nullable=False),
    sa.Column("understood", sa.Boolean, nullable=False),
    sa.Column("asked", sa.Double, nullable=False),
    sa.Column("key", sa.Text),
    # Of a question that wasn't understood: the state that it was asked in, so that it can be read again.
    sa.Column("context", sa.Text),
    sa.Column("unhelpful", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("settled", sa.Boolean, nullable=False, server_default=sa.false()),
)
STATIONERY = sa.Table(
    "saywhy_stationery",
    SCHEMA,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("content", sa.Text, nullable=False),
)
REVIEWS = sa.Table(
    "saywhy_reviews",
    SCHEMA,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("conversation", sa.ForeignKey(CONVERSATIONS.c.id, ondelete="CASCADE"), nullable=False, index=True),
    sa.Column("request", sa.Text, nullable=False),
    sa.Column("received", sa.Double, nullable=False),
    sa.Column("closed", sa.Double),
    sa.Column("reply", sa.Text),
    sqlite_autoincrement=True,
)
LESSONS = sa.Table(
    "saywhy_lessons",
    SCHEMA,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("line", sa.Text, nullable=False),
    sqlite_autoincrement=True,
)
# Those on Rasa's channels.
SENDERS = sa.Table(
    "saywhy_senders",
    SCHEMA,
    sa.Column("sender", sa.Text, primary_key=True),
    sa.Column("assignment", sa.Text),
    sa.Column("tracker", sa.Text),
    sa.Column("last_used", sa.Double, nullable=False, index=True),
)
