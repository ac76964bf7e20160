"""The routes that only the model's owner may use."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query
from fastapi.responses import PlainTextResponse

from saywhy.asking.own_examples import as_unlabelled
from saywhy.letters.writing.one_letter import letter_for
from saywhy.web import responses
from saywhy.web.limits import LINK_DAYS
from saywhy.web.links import start_of
from saywhy.web.routes.requests import ConversationRequest, JustifyRequest, LinkRequest, Reference
from saywhy.web.service import OwnConversation, Served, owner_only

router = APIRouter(tags=["owner"], dependencies=[Depends(owner_only)])


@router.post("/justify", response_model=responses.Letter)
def justify(service: Served, request: JustifyRequest) -> dict[str, Any]:
    """The letter for a case. Nothing is stored unless it carries a link."""
    case, link = request.chosen(service.project), None
    addressing: dict[str, Any] = {"date": request.date, "reference": request.reference}
    # A case that gets no letter should leave no link behind, so the letter is first written without one.
    letter = letter_for(service.project, case, request.audience, **addressing)
    if request.link:
        link = service.minter.mint(case, request.audience, days=LINK_DAYS, **addressing)
        letter = letter_for(service.project, case, request.audience, link=link.url, **addressing)
    return letter.to_dict()


@router.post("/links", status_code=201)
def mint_link(service: Served, request: LinkRequest) -> responses.Link:
    """A link to a new conversation about one case. Its holder sees nothing else."""
    case = request.chosen(service.project)
    link = service.minter.mint(
        case, request.audience, days=request.days, date=request.date, reference=request.reference
    )
    return responses.Link(**vars(link))


@router.post("/conversations", status_code=201)
def start_conversation(service: Served, request: ConversationRequest) -> responses.Conversation:
    """Start a conversation about a case."""
    state = service.dialogue.start(request.chosen(service.project), request.audience, request.scope)
    return service.views.conversation(service.store.add(start_of(service.dialogue, state)), [])


@router.get("/conversations")
def list_conversations(
    service: Served, reference: Reference | None = None, most: Annotated[int, Query(ge=1, le=10_000)] = 100
) -> list[responses.Listing]:
    """The most recently used first. `reference` finds those of one letter."""
    return [
        responses.Listing(
            id=each.id, reference=each.reference, link_expires=each.link_expires, questions=each.turns, last_used=used
        )
        for each, used in service.store.latest(most, reference)
    ]


@router.delete("/conversations/{conversation}", status_code=204)
def delete_conversation(service: Served, conversation: OwnConversation) -> None:
    """Delete the case and every message. A link to it stops working."""
    service.store.delete(conversation)


@router.get("/misunderstood")
def export_misunderstood(service: Served) -> list[responses.Misunderstood]:
    """The questions that were asked back about or had no answer, the commonest first."""
    return [responses.Misunderstood(question=text, times=times) for text, times in service.store.misunderstood()]


@router.get("/misunderstood.txt", response_class=PlainTextResponse)
def export_misunderstood_as_examples(service: Served) -> str:
    """The same questions as a file of examples for the profile, with the kind of each still to be filled in."""
    return as_unlabelled(text for text, _ in service.store.misunderstood())
