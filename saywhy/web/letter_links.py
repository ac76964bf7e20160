"""Puts the letters of a run on record for their links, and passes on their releases."""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ciu.errors import SaywhyError
from ciu.inputs.values import storable
from dialogue.state import State, Values
from saywhy.asking.answerer import Answerer
from saywhy.letters.issued import Issue
from saywhy.letters.record import Entry
from saywhy.letters.releasing import linked_letters
from saywhy.web.links import LinkMinter, Signer, claim_in
from saywhy.web.storage.records import Record, Release, Start
from saywhy.web.storage.store import Store


class RunLinks:
    def __init__(self, answerer: Answerer, store: Store, url: str | None, days: float) -> None:
        self._model, self._store, self._days = answerer.project.model, store, days
        self._minter = LinkMinter(answerer, store, url)

    @property
    def fingerprint(self) -> str:
        return self._minter.fingerprint

    def url_for(self, seed: str, row: int) -> str:
        return self._minter.sign(self._days, self._minter.signer.signature(f"{seed} row {row}")[:16]).url

    def keep(self, letters: Sequence[tuple[Entry, Issue]]) -> None:
        self._store.add_links(
            [
                (self._record(entry), replace(issue, issued=replace(issue.issued, origin="run")))
                for entry, issue in letters
            ]
        )

    def _record(self, entry: Entry) -> Record:
        space, details, claim = self._model.space, entry["details"], claim_in(entry["link"])
        assert claim is not None
        case = storable(space.values(space.encode_case(entry["inputs"])))
        state = State(entry["audience"], "case", Values(case, self._model.id_of(details), details=details))
        start = Start(state, tuple(entry["facts"]["outputs"]), datetime.date.fromisoformat(entry["date"]))
        return Record(claim[0], start, None, 0, entry["reference"], claim[1])


def pass_on_releases(folder: Path, store: Store) -> None:
    """Opens the link of every letter that has been released. It can be done again after a failure."""
    signer = Signer(store)
    for link, release in linked_letters(folder):
        claim = claim_in(link)
        if not (claim and signer.has_signed(link.partition("#link=")[2])):
            raise SaywhyError("These letters' links are kept in another store. Name it with --store.")
        if release:
            store.release(
                claim[0], Release(release["by"], release["note"], datetime.datetime.fromisoformat(release["at"]))
            )
