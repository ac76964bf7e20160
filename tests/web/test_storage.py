import socket
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import psycopg
import pytest

from ciu.errors import SaywhyError
from dialogue.rasa.errors import RasaError
from saywhy.web.storage.store import Store


def test_a_conversation_and_its_link_go_on_after_a_restart(open_site, store):
    before = open_site(store=store)
    link = before.post("links", json={}).json()
    own, odd = link["conversation"], "'; drop table \x00 \N{GRINNING FACE} %s"
    for question in (odd, "my savings are actually 9000", "what about my income?"):
        before.ask(own, question)
    shown = before.get(f"conversations/{own}").json()
    before.app.state.service.store.close()

    after = open_site(store=store).holding(link["token"])
    assert after.get(f"conversations/{own}").json() == shown
    assert after.questions(own)[0] == odd
    answer = after.ask(own, "what if it were 60000?")["answer"]
    assert answer["changes"] == {"annual_income": 60_000}


def test_two_workers_that_answer_at_once_lose_neither_message(open_site, store, loan):
    both_have_read, met = threading.Barrier(2, timeout=60), threading.Event()

    def turn(state, text):
        if not met.is_set():
            both_have_read.wait()
            met.set()
        return loan._answerer.embedded.turn(state, text)

    workers = [open_site(store=store, engine=SimpleNamespace(turn=turn)) for _ in range(2)]
    conversation = workers[0].start()
    corrections = ["my savings are actually 9000", "my income is actually 50000"]
    with ThreadPoolExecutor(2) as pool:
        replies = list(pool.map(lambda worker, text: worker.ask(conversation, text), workers, corrections))
    assert sorted(reply["number"] for reply in replies) == [1, 2]
    values = workers[1].get(f"conversations/{conversation}").json()["case"]["values"]
    assert {value["input"] for value in values if value["corrected"]} == {"savings", "annual_income"}


def test_a_burst_of_messages_is_taken_in_turn(open_site, store):
    workers = [open_site(store=store) for _ in range(2)]
    conversation = workers[0].start()
    texts = [f"what if my savings were {3000 + number}?" for number in range(12)]
    with ThreadPoolExecutor(12) as pool:
        replies = list(pool.map(lambda worker, text: worker.ask(conversation, text), workers * 6, texts))
    assert [reply["answer"]["changes"]["savings"] for reply in replies] == list(range(3000, 3012))
    in_order = sorted(replies, key=lambda reply: reply["number"])
    assert workers[0].questions(conversation) == [reply["question"] for reply in in_order]


def test_workers_that_start_together_agree_on_the_key(store):
    def start(number):
        with closing(Store(store)) as kept:
            return kept.settle("link key", str(number))

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(start, range(4)))) == 1


def test_deleting_a_conversation_removes_its_messages_and_ends_its_link(open_site, store):
    site = open_site(store=store)
    (holder, own), other = site.invite(), site.start()
    holder.ask(own, "what is the capital of France?")
    assert site.delete(f"conversations/{own}").status_code == 204
    assert holder.get(f"conversations/{own}").status_code == 404
    assert site.delete(f"conversations/{own}").status_code == 404
    assert [each["id"] for each in site.get("conversations").json()] == [other]
    assert site.get("misunderstood").json() == []


def test_a_deleted_message_is_not_left_in_the_sqlite_files(site, tmp_path):
    def is_on_disk():
        return any(b"Zanzibar" in path.read_bytes() for path in tmp_path.glob("store.db*"))

    conversation = site.start()
    site.ask(conversation, "I live in Zanzibar")
    assert is_on_disk()
    site.delete(f"conversations/{conversation}")
    assert not is_on_disk()


def test_retention_deletes_idle_conversations_but_a_running_link_starts_afresh(open_site, store):
    site = open_site(store=store)
    plain, (_, expiring), (holder, running) = site.start(), site.invite(days=5), site.invite(days=50)
    for conversation in (plain, expiring, running):
        site.ask(conversation, "my savings are actually 9000")
    kept, now = site.app.state.service.store, datetime.now(UTC)
    kept.forget_idle(timedelta(7), now + timedelta(6))
    assert [each["questions"] for each in site.get("conversations").json()] == [1, 1, 1]
    kept.forget_idle(timedelta(7), now + timedelta(8))
    assert [each["id"] for each in site.get("conversations").json()] == [running]
    assert "9,000" not in holder.get(f"conversations/{running}").text
    assert holder.ask(running, "why?")["number"] == 1


def test_a_server_with_a_retention_time_applies_it(open_site):
    open_site().start()
    assert len(open_site(keep_days=1).get("conversations").json()) == 1
    assert open_site(keep_days=0).get("conversations").json() == []


def test_questions_that_were_not_understood_are_exported_commonest_first(open_site, store):
    site = open_site(store=store)
    for question in ("zxqv blorp", "why?", "What is the capital of France?", "what is the  capital of france?"):
        site.ask(site.start(), question)
    assert site.get("misunderstood").json() == [
        {"question": "what is the capital of france?", "times": 2},
        {"question": "zxqv blorp", "times": 1},
    ]


def test_when_the_engine_fails_the_conversation_is_kept(open_site):
    def turn(state, text):
        raise RasaError("Rasa stopped at /some/path")

    site = open_site()
    conversation = site.start()
    site.ask(conversation, "why?")
    failing = open_site(engine=SimpleNamespace(turn=turn))
    refusal = failing.post(f"conversations/{conversation}/messages", json={"text": "how sure?"})
    assert (refusal.status_code, "/some/path" in refusal.text) == (503, False)
    assert site.questions(conversation) == ["why?"]


def test_a_worker_outlives_its_connections_to_postgresql(open_site, postgresql):
    site = open_site(store=postgresql)
    conversation = site.start()
    with psycopg.connect(postgresql) as database:
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        assert database.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}").rowcount
    assert site.ask(conversation, "why?")["number"] == 1


def test_only_its_owner_can_read_a_sqlite_store(site, tmp_path):
    site.start()
    assert {path.stat().st_mode & 0o777 for path in tmp_path.glob("store.db*")} == {0o600}


def test_a_store_from_a_later_version_is_refused(tmp_path):
    Store(tmp_path / "store.db").close()
    with closing(sqlite3.connect(tmp_path / "store.db")) as database, database:
        database.execute("UPDATE saywhy_settings SET value = '3' WHERE name = 'format'")
    with pytest.raises(SaywhyError, match="format 3"):
        Store(tmp_path / "store.db")


def test_a_file_that_is_no_store_is_refused_and_left_alone(tmp_path):
    (path := tmp_path / "cases.csv").write_text(content := "amount,years\n" * 50)
    with pytest.raises(SaywhyError, match=r"cases\.csv: file is not a database"):
        Store(path)
    assert path.read_text() == content


def test_a_database_that_cannot_be_reached_is_named_without_its_password():
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        with pytest.raises(SaywhyError, match="Can't open the store") as raised:
            Store(f"postgresql://me:hunter2@127.0.0.1:{unanswered.getsockname()[1]}/why")
    assert "hunter2" not in str(raised.value)
