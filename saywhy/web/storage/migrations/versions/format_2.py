"""Issued decisions, Rasa's senders, and what the desk needs: finding, revoking, reviews, feedback and lessons."""

import json

import sqlalchemy as sa
from alembic import op

revision, down_revision = "2", "1"

ROWS_AT_ONCE = 5_000


def upgrade() -> None:
    for name in ("case_id", "date", "name", "issued", "stationery", "released"):
        op.add_column("saywhy_conversations", sa.Column(name, sa.Text))
    op.add_column("saywhy_conversations", sa.Column("revoked", sa.Double))
    _fill_in_cases_and_dates()
    for name in ("case_id", "date"):
        op.create_index(f"ix_saywhy_conversations_{name}", "saywhy_conversations", [name])
    for name in ("key", "context"):
        op.add_column("saywhy_exchanges", sa.Column(name, sa.Text))
    for name in ("unhelpful", "settled"):
        op.add_column("saywhy_exchanges", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "saywhy_stationery",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("content", sa.Text, nullable=False),
    )
    of_a_conversation = sa.ForeignKey("saywhy_conversations.id", ondelete="CASCADE")
    op.create_table(
        "saywhy_reviews",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("conversation", sa.Text, of_a_conversation, nullable=False, index=True),
        sa.Column("request", sa.Text, nullable=False),
        sa.Column("received", sa.Double, nullable=False),
        sa.Column("closed", sa.Double),
        sa.Column("reply", sa.Text),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "saywhy_lessons",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("line", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "saywhy_senders",
        sa.Column("sender", sa.Text, primary_key=True),
        sa.Column("assignment", sa.Text),
        sa.Column("tracker", sa.Text),
        sa.Column("last_used", sa.Double, nullable=False, index=True),
    )
    op.execute("UPDATE saywhy_settings SET value = '2' WHERE name = 'format'")


def _fill_in_cases_and_dates() -> None:
    database, last = op.get_bind(), ""
    read = sa.text("SELECT id, start, state FROM saywhy_conversations WHERE id > :last ORDER BY id LIMIT :most")
    write = sa.text("UPDATE saywhy_conversations SET case_id = :case_id, date = :date WHERE id = :id")
    while rows := database.execute(read, {"last": last, "most": ROWS_AT_ONCE}).all():
        found = []
        for row in rows:
            start = json.loads(row.start)
            case = (json.loads(row.state) if row.state else start["state"])["values"]["row"]
            case_id = None if case is None else str(case).replace("\0", " ")
            found.append({"id": row.id, "case_id": case_id, "date": start["date"]})
        database.execute(write, found)
        last = rows[-1].id
