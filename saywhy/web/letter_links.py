"""A link for each row's letter, to a web chat about that case."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager

from saywhy.asking.answerer import Answerer
from saywhy.letters.record import plain_json
from saywhy.letters.runs.batch import details_of_row
from saywhy.letters.runs.bulk import LinkMaker
from saywhy.letters.writing.addressing import addressing_of
from saywhy.loading.project import Project
from saywhy.tables import CaseRow
from saywhy.web.links import LinkMinter
from saywhy.web.storage.store import open_store


def link_maker(project: Project, minter: LinkMinter, audience: str, days: float) -> LinkMaker:
    """The conversation is filed under the letter's reference and date."""
    space, section = project.model.space, project.profile.letter

    def link_for(row: CaseRow, date: datetime.date) -> str:
        inputs = {name: plain_json(value) for name, value in space.values(space.encode_case(row.values)).items()}
        details = details_of_row(row, space)
        reference = addressing_of(section, inputs, details, date=date).reference
        case = {**details, **row.values}
        return minter.mint(case, audience, days=days, date=date, reference=reference, row=row.number).url

    return link_for


@contextmanager
def open_minter(project: Project, profile: str, store: str | None, url: str | None) -> Iterator[LinkMinter]:
    with open_store(profile, store) as kept:
        yield LinkMinter(Answerer(project).dialogue, kept, url)
