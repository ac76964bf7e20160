"""The store that the first release wrote, on SQLite and PostgreSQL."""

import json
import re
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from saywhy import Explainer, SaywhyError
from saywhy.web.storage import migrations
from saywhy.web.storage.store import Store
from saywhy.web.storage.tables import SCHEMA

RELEASE = Path(__file__).parents[1] / "promises/dcc291a"
TOKEN = "the-owners-own-token"
LINK = (RELEASE / "letters/written/000000.txt").read_text(encoding="utf-8").partition("#link=")[2].split()[0]
TALKED = json.loads((RELEASE / "expected/conversations.json").read_bytes())["a link"]


@pytest.fixture(scope="module")
def credit(tmp_path_factory):
    folder = shutil.copytree(RELEASE / "credit", tmp_path_factory.mktemp("credit") / "credit")
    return Explainer.load(folder, trust_code=True)


@pytest.fixture
def old(store, tmp_path):
    """An engine on the store, which has the release's tables and rows."""
    with closing(sqlite3.connect(tmp_path / "dump.db")) as dump:
        dump.executescript((RELEASE / "store.sql").read_text(encoding="utf-8"))
    source, schema = sa.create_engine(f"sqlite:///{tmp_path / 'dump.db'}"), sa.MetaData()
    address = f"sqlite:///{store}" if isinstance(store, Path) else store.replace("://", "+psycopg://")
    engine = sa.create_engine(address)
    schema.reflect(source)
    for column in (
        each for table in schema.tables.values() for each in table.columns if isinstance(each.type, sa.Float)
    ):
        column.type = sa.Double()
    schema.create_all(engine)
    with source.connect() as reading, engine.begin() as writing:
        for table in schema.sorted_tables:
            writing.execute(table.insert(), [row._asdict() for row in reading.execute(table.select())])
    source.dispose()
    yield engine
    engine.dispose()


def contents(engine):
    columns = {
        "conversations": "id, start, state, turns, reference, link_expires, last_used",
        "exchanges": "conversation, number, exchange, understood, asked",
    }
    with engine.connect() as database:
        return [
            database.execute(sa.text(f"SELECT {names} FROM saywhy_{table} ORDER BY 1, 2")).all()
            for table, names in columns.items()
        ]


def test_workers_that_start_together_migrate_it_once_and_lose_nothing(old, store):
    before = contents(old)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: Store(store).close(), range(3)))
    assert contents(old) == before and all(before)
    with old.connect() as database:
        context = MigrationContext.configure(database, opts={"version_table": migrations.VERSION_TABLE})
        assert compare_metadata(context, SCHEMA) == []


def test_a_migration_that_fails_leaves_the_store_as_it_was(old, store):
    with old.begin() as database:
        database.execute(sa.text("CREATE TABLE saywhy_lessons (taken TEXT)"))
    with pytest.raises(SaywhyError, match=r"saywhy_lessons.* already exists"):
        Store(store)
    assert "issued" not in {each["name"] for each in sa.inspect(old).get_columns("saywhy_conversations")}


def test_its_links_work_and_from_then_on_keep_their_decision(old, store, open_site, credit, lenient):
    owner = open_site(credit, store=store, token=TOKEN).holding(TOKEN)
    path = f"conversations/{LINK.split('.')[1]}"
    assert len(owner.get("conversations?date=2025-03-31").json()) == 3
    assert len(owner.get("conversations?case=3").json()) == 1
    shown = owner.holding(LINK).get(path).json()
    assert (shown["case"]["decision"], "worked out again" in shown["notices"][0]) == ("Declined", True)
    letter = owner.holding(LINK).get(f"{path}/letter").text
    assert "31 March 2025" in letter and "A-1" in letter

    holder = open_site(lenient, store=store, token=TOKEN).holding(LINK)
    assert (holder.get(path).json()["case"]["decision"], holder.get(f"{path}/letter").text) == ("Declined", letter)


def test_a_link_that_was_told_another_result_is_given_no_new_letter(old, store, open_site, lenient):
    holder = open_site(lenient, store=store, token=TOKEN).holding(TALKED["token"])
    shown = holder.get(f"http://127.0.0.1{TALKED['path']}").json()
    assert (shown["case"]["decision"], shown["has_letter"], len(shown["turns"])) == ("See your letter", False, 1)


@pytest.fixture(scope="module")
def lenient(tmp_path_factory):
    """The same model, with a lower cut-off."""
    folder = shutil.copytree(RELEASE / "credit", tmp_path_factory.mktemp("lenient") / "credit")
    profile = folder / "saywhy.yaml"
    profile.write_text(
        re.sub(r"threshold: [\d.]+", "threshold: 0.1", profile.read_text(encoding="utf-8")), encoding="utf-8"
    )
    return Explainer.load(folder, trust_code=True)
