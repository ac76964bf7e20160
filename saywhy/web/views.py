"""A stored conversation as the API and the page show it."""

from datetime import UTC, datetime
from typing import Any

from saywhy.asking.answerer import Answerer
from saywhy.web import responses
from saywhy.web.case_views import CaseViews
from saywhy.web.decisions import Decisions, Standing
from saywhy.web.notices import notices_for
from saywhy.web.storage.records import Record, StoredTurn
from saywhy.web.storage.reviews import Review
from saywhy.web.storage.store import Store
from saywhy.web.turn_views import pictures_of, turn_fields


class Views:
    def __init__(self, answerer: Answerer, store: Store, decisions: Decisions, basis: str) -> None:
        """`basis` stands for today's model."""
        self._store, self._basis, self._sends_letters = store, basis, answerer.dialogue.sender.sends_letters
        self.cases = CaseViews(answerer.dialogue, decisions, shows_score=answerer.project.profile.letter.show_score)

    def conversation(self, standing: Standing, *, for_owner: bool) -> responses.Conversation:
        record, is_linked = standing.record, bool(standing.record.link_expires)
        is_hidden, letter = record.is_held and not for_owner, record.issued.letter if record.issued else None
        hold = None
        if for_owner and record.issued and letter and letter.holds:
            in_a_run = record.issued.origin == "run"
            hold = responses.Hold(causes=list(letter.holds), in_a_run=in_a_run, released=record.released)
        is_shut = record.is_held or not (is_linked or standing.state)
        return responses.Conversation(
            **_listed(record),
            scope=record.start.state.scope,
            model_changed=standing.change != "none" and not is_hidden,
            notices=notices_for(standing),
            takes="nothing" if is_shut else "text" if is_linked and standing.change == "result" else "anything",
            has_letter=bool(letter and not is_hidden if is_linked else self._sends_letters and standing.state),
            hold=hold,
            case=self.cases.case(standing, for_owner=for_owner),
            turns=[
                responses.Turn(**self._turn(standing, each)) for each in self._store.turns(record.id) if not is_hidden
            ],
            reviews=[responses.Review(**review_fields(each)) for each in self._store.reviews.of(record.id)],
        )

    def reply(self, turn: StoredTurn, standing: Standing) -> responses.Reply:
        return responses.Reply(**self._turn(standing, turn), case=self.cases.case(standing, for_owner=False))

    def pictures(self, standing: Standing, number: int, *, for_owner: bool) -> list[bytes]:
        """Those of a turn, or with 0, of the summary."""
        if number == 0:
            return pictures_of(self.cases.summary(standing, for_owner=for_owner))
        turns = self._store.turns(standing.record.id, number=number) if for_owner or not standing.record.is_held else []
        return [each for turn in turns if self._can_draw(standing, turn) for each in pictures_of(turn.exchange.answer)]

    def _turn(self, standing: Standing, turn: StoredTurn) -> dict[str, Any]:
        return turn_fields(standing.record, turn, can_draw=self._can_draw(standing, turn))

    def _can_draw(self, standing: Standing, turn: StoredTurn) -> bool:
        basis = turn.exchange.basis
        return standing.state is not None and (basis == self._basis if basis else standing.change == "none")


def listing(record: Record, last_used: datetime) -> responses.Listing:
    return responses.Listing(
        **_listed(record),
        name=record.issued.letter.name if record.issued and record.issued.letter else None,
        case_id=record.case_id,
        audience=(record.start.state if record.link_expires else record.latest).audience,
        decision=record.issued.result if record.issued else None,
        questions=record.turns,
        last_used=last_used,
    )


def review_fields(review: Review) -> dict[str, Any]:
    shown = {name: getattr(review, name) for name in ("number", "received", "closed", "reply")}
    return shown | vars(review.asked)


def _listed(record: Record) -> dict[str, Any]:
    expires = record.link_expires
    if expires is None or record.revoked:
        status = "revoked" if expires else "open" if record.start.sender is None else "channel"
    else:
        status = "expired" if expires <= datetime.now(UTC) else "held" if record.is_held else "issued"
    return {
        "id": record.id,
        "reference": record.reference,
        "link_expires": expires,
        "date": record.start.date,
        "status": status,
    }
