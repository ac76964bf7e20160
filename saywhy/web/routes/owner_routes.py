"""The routes by which the model's owner makes letters, links and conversations, and looks after them."""

import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query

from saywhy.letters.writing.one_letter import letter_for
from saywhy.web import responses
from saywhy.web.conversations import NotNow
from saywhy.web.links import claim_in, start_of
from saywhy.web.routes.requests import (
    ConversationRequest,
    JustifyRequest,
    LinkRequest,
    Reference,
    ReleaseRequest,
    Words,
)
from saywhy.web.service import OwnConversation, Served, owner_only
from saywhy.web.storage.records import Release
from saywhy.web.storage.store import Search
from saywhy.web.views import listing

router = APIRouter(tags=["owner"], dependencies=[Depends(owner_only)])


@router.post("/justify", response_model=responses.Letter)
def justify(service: Served, request: JustifyRequest) -> dict[str, Any]:
    """The letter for a case. Nothing is stored unless it carries a link."""
    case = request.chosen(service.project)
    if request.link:
        return service.minter.letter_with_link(case, request.audience, request.date, request.reference).to_dict()
    return letter_for(service.project, case, request.audience, date=request.date, reference=request.reference).to_dict()


@router.post("/links", status_code=201)
def mint_link(service: Served, request: LinkRequest) -> responses.Link:
    """A link to a new conversation about one case, whose decision goes on record. Its holder sees nothing else."""
    case = request.chosen(service.project)
    link, record = service.minter.mint(
        case, request.audience, days=request.days, date=request.date, reference=request.reference
    )
    return responses.Link(
        **vars(link),
        reference=record.reference,
        case_id=record.case_id,
        audience=record.latest.audience,
        held=record.is_held,
    )


@router.post("/conversations", status_code=201)
def start_conversation(service: Served, request: ConversationRequest) -> responses.Conversation:
    """Start a conversation about a case."""
    state = service.dialogue.start(request.chosen(service.project), request.audience, request.scope)
    record = service.store.add(start_of(service.dialogue, state))
    return service.views.conversation(service.decisions.standing(record), for_owner=True)


@router.get("/conversations")
def list_conversations(
    service: Served,
    reference: Reference | None = None,
    case: Annotated[Reference | None, Query(description="A case's id.")] = None,
    search: Annotated[Words | None, Query(description="Part of a reference or name, a case's id, or a link.")] = None,
    date: Annotated[datetime.date | None, Query(description="Of the letter, or of a question in UTC.")] = None,
    unused: Annotated[bool, Query(description="Include those with neither a link nor a question.")] = True,
    most: Annotated[int, Query(ge=1, le=10_000)] = 100,
) -> list[responses.Listing]:
    """The most recently used first. `reference` finds those of one letter."""
    words = search and (claim_in(search) or (search.strip(),))[0]
    return [listing(*each) for each in service.store.latest(most, Search(reference, case, words, date, unused))]


@router.post("/conversations/{conversation}/release", status_code=204)
def release_letter(service: Served, conversation: OwnConversation, request: ReleaseRequest) -> None:
    """Release a held letter after review, so that its link shows the result. A run's folder is left as it is."""
    record = service.standing(conversation).record
    if not record.is_held:
        raise NotNow("This letter isn't held.")
    now = datetime.datetime.now(datetime.UTC)
    service.store.release(conversation, Release(request.by.strip(), request.note.strip(), now))


@router.post("/conversations/{conversation}/revoke", status_code=204)
def revoke_link(service: Served, conversation: OwnConversation) -> None:
    """Stop a link from working, for good. Its conversation is kept."""
    if not service.store.get(conversation).link_expires:
        raise NotNow("This conversation has no link.")
    service.store.revoke(conversation)


@router.delete("/conversations/{conversation}", status_code=204)
def delete_conversation(service: Served, conversation: OwnConversation) -> None:
    """Delete the case, its letter, and every message and request for review. A link to it stops working."""
    service.store.delete(conversation)
