"""A link for each row's letter, to a web chat about that case."""

import datetime
from typing import TYPE_CHECKING

from saywhy.explainer import Explainer
from saywhy.letters.batch import details_of_row
from saywhy.letters.bulk import LinkMaker
from saywhy.letters.particulars import particulars_of
from saywhy.letters.record import plain_json
from saywhy.tables import CaseRow

if TYPE_CHECKING:
    from saywhy.web.links import LinkMinter


def link_maker(explainer: Explainer, minter: "LinkMinter", audience: str, days: float) -> LinkMaker:
    """The conversation is filed under the letter's reference and date."""
    space, section = explainer._setting.probe.space, explainer._profile.letter

    def link_for(row: CaseRow, date: datetime.date) -> str:
        inputs = {name: plain_json(value) for name, value in space.values(space.encode_case(row.values)).items()}
        details = details_of_row(row, space)
        reference = particulars_of(section, inputs, details, date=date).reference
        return minter.mint({**details, **row.values}, audience, days=days, date=date, reference=reference).url

    return link_for
