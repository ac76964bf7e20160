"""An answer as the API and the page show it, with the addresses of its pictures."""

import hashlib
from typing import Any

from dialogue.layout import blocks_in
from saywhy.web.storage.records import PICTURE, Record, StoredTurn

API = "api/v1"


def pictures_of(answer: dict[str, Any]) -> list[bytes]:
    """Each as JSON, which also serves as its key in a cache."""
    wanted = (part["picture"] for part in answer["parts"] or [answer] if part["picture"])
    return list(dict.fromkeys(PICTURE.dump_json(PICTURE.validate_python(each), exclude_none=True) for each in wanted))


def name_of(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()[:16]


def told(record: Record, number: int, answer: dict[str, Any]) -> dict[str, Any]:
    folder = f"{API}/conversations/{record.id}/messages/{number}/pictures"
    pictures = [f"{folder}/{name_of(picture)}" for picture in pictures_of(answer)]
    return {"answer": answer, "blocks": blocks_in(answer["text"]), "pictures": pictures}


def turn_fields(record: Record, turn: StoredTurn, *, can_draw: bool) -> dict[str, Any]:
    exchange = turn.exchange
    fields = told(record, turn.number, exchange.answer)
    return fields | {
        "blocks": exchange.blocks or fields["blocks"],
        "pictures": fields["pictures"] if can_draw else [],
        "number": turn.number,
        "question": exchange.question,
        "asked": turn.asked,
        "by_owner": exchange.is_owners,
        "supposed": exchange.is_supposed,
        "unhelpful": turn.is_unhelpful,
    }
