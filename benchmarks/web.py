"""Many people talking to `saywhy serve loan` at once, over loopback.

    python benchmarks/web.py [--people 50] [--turns 20] [--pause 3] [--store URL]

Each person has a link to another declined application and does what the page does: opens it, asks on a
fixed schedule, and fetches each new picture. A question is timed from when it was due, so a server that
falls behind can't hide it. Afterwards each conversation is held again alone, in this process: any answer
that differs, or any stored turn that does, counts as crossed state.
"""

import argparse
import asyncio
import os
import random
import re
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import httpx
import numpy as np
import psutil

from dialogue.kinds.why import Why
from saywhy.asking.answerer import Answerer
from saywhy.loading.project import Project

QUESTIONS = (
    "my savings are actually {savings}",
    "why was I declined?",
    "what can I do?",
    "what if my income were {income}?",
    "and with a guarantor too?",
    "what about my credit score?",
    "how sure is the model?",
    "which factors mattered most?",
    "tell me more",
    "at what loan amount would it be approved?",
    "is my income low?",
    "what if the term were 24 months?",
    "which matters more, income or savings?",
    "what can I do without changing the loan amount?",
    "does my age matter?",
    "how does the model work?",
    "what if I borrowed 20% less?",
    "what counted in my favour?",
    "how can I appeal?",
    "thanks",
)


@dataclass
class Person:
    row: int
    questions: list[str]
    delay: float
    answers: list[str] = field(default_factory=list)
    stored: list[tuple[str, str]] = field(default_factory=list)
    answer_seconds: list[float] = field(default_factory=list)
    picture_seconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def people_for(loan: Answerer, count: int, turns: int, pause: float) -> list[Person]:
    runner, chance = loan.project.model.runner, random.Random(0)
    declined = np.flatnonzero(runner.rule.choose(runner.reference_outputs) == runner.model.classes.index("defaulted"))
    people = []
    for number, row in enumerate(declined[:count].tolist()):
        # Each starts elsewhere in the list, and has figures of their own that nobody else may be told.
        figures = {"savings": 3_001 + number, "income": 60_001 + number}
        questions = [QUESTIONS[(number + turn) % len(QUESTIONS)].format(**figures) for turn in range(turns)]
        people.append(Person(row, questions, chance.uniform(0, pause)))
    return people


@contextmanager
def serving(options: list[str], token: str) -> Iterator[tuple[str, psutil.Process]]:
    command = [sys.executable, "-m", "saywhy", "serve", "loan", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | {"SAYWHY_TOKEN": token}) as run:
        try:
            if not (address := re.search(r"http://\S+", run.stdout.readline())):
                sys.exit("The server didn't start.")
            yield address[0], psutil.Process(run.pid)
        finally:
            run.terminate()


def client_for(url: str, token: str) -> httpx.AsyncClient:
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.AsyncClient(base_url=url, headers=headers, timeout=120, trust_env=False, verify=False)


async def talk(person: Person, url: str, link: dict[str, str], start: float, pause: float) -> None:
    own, pictures, shown = f"api/v1/conversations/{link['conversation']}", [], []

    async def call(path: str, body: dict[str, str] | None = None) -> dict:
        return (await client.request("POST" if body else "GET", path, json=body)).raise_for_status().json()

    async def fetch(path: str) -> None:
        asked = time.perf_counter()
        await call(path)
        person.picture_seconds.append(time.perf_counter() - asked)

    def show(paths: list[str]) -> None:
        pictures.extend(asyncio.create_task(fetch(path)) for path in paths if path.rpartition("/")[2] not in shown)
        shown[:] = [path.rpartition("/")[2] for path in paths]

    async with client_for(url, link["token"]) as client:
        try:
            await asyncio.sleep(start + person.delay - time.perf_counter())
            show((await call(own))["case"]["summary"]["pictures"])
            for turn, question in enumerate(person.questions, 1):
                due = start + person.delay + turn * pause
                await asyncio.sleep(due - time.perf_counter())
                reply = await call(f"{own}/messages", {"text": question})
                person.answer_seconds.append(time.perf_counter() - due)
                person.answers.append(reply["answer"]["text"])
                show(reply["pictures"])
            await asyncio.gather(*pictures)
            person.stored = [(turn["question"], turn["answer"]["text"]) for turn in (await call(own))["turns"]]
        except httpx.HTTPError as error:
            person.errors.append(repr(error))


async def crowd(people: list[Person], url: str, token: str, server: psutil.Process, pause: float) -> float:
    """Gives the seconds of CPU that the server used."""

    def used() -> float:
        return sum(sum(each.cpu_times()[:2]) for each in (server, *server.children(recursive=True)))

    async with client_for(url, token) as owner:
        links = [(await owner.post("api/v1/links", json={"row": each.row})).json() for each in people]
        # A server that has been up for a while has drawn its first picture.
        first = (await owner.post("api/v1/conversations", json={})).json()
        (await owner.get(first["case"]["summary"]["pictures"][0])).raise_for_status()
    before, start = used(), time.perf_counter() + 1
    await asyncio.gather(*(talk(each, url, link, start, pause) for each, link in zip(people, links, strict=True)))
    return used() - before


def is_crossed(loan: Answerer, person: Person) -> bool:
    state = loan.dialogue.start(loan.project.row(person.row), "layperson", "case")
    _, state = loan.dialogue.answer(state, Why())
    alone = []
    for question in person.questions:
        answer, state = loan.embedded.turn(state, question)
        alone.append(answer.text)
    return person.answers != alone or person.stored != list(zip(person.questions, alone, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--people", type=int, default=50)
    parser.add_argument("--turns", type=int, default=20)
    parser.add_argument("--pause", type=float, default=3, help="seconds between one person's questions")
    parser.add_argument("--store", help="a postgresql:// URL; by default a new SQLite file")
    options = parser.parse_args()

    loan, token = Answerer(Project.load("loan")), secrets.token_hex()
    people = people_for(loan, options.people, options.turns, options.pause)
    with tempfile.TemporaryDirectory() as folder:
        store = options.store or f"{folder}/conversations.db"
        with serving(["--store", store], token) as (url, server):
            cpu = asyncio.run(crowd(people, url, token, server, options.pause))

    print("| request | count | median | 95th percentile | slowest |\n|---|---|---|---|---|")
    for name, seconds in (
        ("answer", [each for person in people for each in person.answer_seconds]),
        ("picture", [each for person in people for each in person.picture_seconds]),
    ):
        figures = " | ".join(f"{each:.2f} s" for each in np.percentile(seconds or [np.nan], [50, 95, 100]))
        print(f"| {name} | {len(seconds):,} | {figures} |")
    errors = [error for person in people for error in person.errors]
    crossed = sum(is_crossed(loan, person) for person in people if not person.errors)
    print(f"\nErrors: {len(errors)}. Conversations with crossed state: {crossed}. Server CPU: {cpu:.0f} s.")
    sys.exit("\n".join(errors) or int(crossed > 0))


if __name__ == "__main__":
    main()
