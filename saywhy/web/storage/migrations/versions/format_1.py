"""Conversations, their turns, and settings."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "1", None


def upgrade() -> None:
    op.create_table(
        "saywhy_settings",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "saywhy_conversations",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("start", sa.Text, nullable=False),
        sa.Column("state", sa.Text),
        sa.Column("turns", sa.Integer, nullable=False),
        sa.Column("reference", sa.Text, index=True),
        sa.Column("link_expires", sa.BigInteger),
        sa.Column("last_used", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "saywhy_exchanges",
        sa.Column(
            "conversation", sa.Text, sa.ForeignKey("saywhy_conversations.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("exchange", sa.Text, nullable=False),
        sa.Column("understood", sa.Boolean, nullable=False),
        sa.Column("asked", sa.Double, nullable=False),
    )
    op.execute("INSERT INTO saywhy_settings VALUES ('format', '1')")
