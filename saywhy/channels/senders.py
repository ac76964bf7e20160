"""The routes by which a model's owner says which case each sender on a Rasa channel may ask about."""

from typing import Any

from fastapi import APIRouter

from ciu.errors import CaseError
from dialogue.state import Scope
from saywhy.asking.answerer import Answerer
from saywhy.asking.requests import CaseRequest
from saywhy.channels.conversations import StoredConversations


class Assignment(CaseRequest):
    scope: Scope = "case"


def sender_routes(answerer: Answerer, conversations: StoredConversations, usual_audience: str) -> APIRouter:
    router = APIRouter()

    @router.put("/senders/{sender:path}")
    def assign(sender: str, assignment: Assignment) -> dict[str, Any]:
        """Start the sender's conversation afresh. The reply is an opening that the owner may pass on."""
        if assignment.case is None and assignment.row is None:  # a default here would show someone another's case
            raise CaseError("Say which case the sender may ask about: give `case` or `row`.")
        audience = assignment.audience if "audience" in assignment.model_fields_set else usual_audience
        state = answerer.dialogue.start(assignment.chosen(answerer.project), audience, assignment.scope)
        conversations.assign(sender, state)
        return answerer.dialogue.opening(state)[0].to_dict()

    @router.delete("/senders/{sender:path}", status_code=204)
    def forget(sender: str) -> None:
        conversations.forget(sender)

    return router
