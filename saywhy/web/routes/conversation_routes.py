"""The routes that a link opens, each for its own conversation only. The owner may use them too."""

from importlib.util import find_spec
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Path, Query, Response
from fastapi.concurrency import run_in_threadpool

from nlg.audiences.audience import Audiences
from saywhy.asking.requests import LONGEST_TEXT
from saywhy.letters.formats import writer_for
from saywhy.web import buttons, notices, responses
from saywhy.web.conversations import NotNow, Pressed, Sent
from saywhy.web.limits import MOST_REVIEWS, MOST_TURNS
from saywhy.web.routes.requests import FeedbackRequest, MessageRequest, ReviewRequest
from saywhy.web.service import OwnConversation, Served, Visiting
from saywhy.web.storage.reviews import Asked
from saywhy.web.turn_views import name_of
from saywhy.web.views import review_fields

router = APIRouter(tags=["conversation"])

_MEDIA_TYPES = {
    "pdf": "application/pdf",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "html": "text/html",
    "md": "text/markdown",
    "txt": "text/plain",
}
_LIBRARIES = {"pdf": "weasyprint", "docx": "docx"}


@router.get("/session")
def session(service: Served, visitor: Visiting) -> responses.Session:
    """Who you are to this server, and what it offers you."""
    project, sender = service.project, service.dialogue.sender
    formats = [name for name in _MEDIA_TYPES if name not in _LIBRARIES or find_spec(_LIBRARIES[name])]
    return responses.Session(
        conversation=visitor.conversation,
        sender=sender.name,
        contact=sender.contact,
        letter_formats=formats if sender.sends_letters or _has_letter(service, visitor.conversation) else [],
        longest_message=LONGEST_TEXT,
        audiences=project.audiences.offered if visitor.is_owner else [],
        rows=len(project.reference) if visitor.is_owner else None,
        open_reviews=service.store.reviews.count_open() if visitor.is_owner else None,
    )


def _has_letter(service: Served, conversation: str | None) -> bool:
    issued = service.store.get(conversation).issued if conversation else None
    return bool(issued and issued.letter)


# A turn comes back as it was stored, without the keys that answers have gained since.
@router.get("/conversations/{conversation}", response_model_exclude_unset=True)
def read_conversation(service: Served, conversation: OwnConversation, visitor: Visiting) -> responses.Conversation:
    """The case, its decision and every turn so far."""
    return service.views.conversation(service.standing(conversation), for_owner=visitor.is_owner)


@router.post("/conversations/{conversation}/messages")
async def send_message(
    service: Served, conversation: OwnConversation, visitor: Visiting, message: MessageRequest
) -> responses.Reply:
    """Ask a question, try or correct values, or go back."""
    if message.audience and not visitor.is_owner:
        raise HTTPException(403, "Only the owner can name an audience. Ask for a simpler or a more technical answer.")

    def reply() -> responses.Reply:
        service.lessons.catch_up()
        sent = Sent(_content(message, service.project.audiences), visitor.is_owner, message.key)
        return service.views.reply(*service.conversations.send(conversation, sent))

    service.rate.count(conversation)
    async with service.queue(conversation):
        return await run_in_threadpool(reply)


def _content(message: MessageRequest, audiences: Audiences) -> str | Pressed:
    if values := message.changes or message.corrections:
        return buttons.changing(audiences, values, are_real=bool(message.corrections))
    if message.action:
        return buttons.acting(message.action)
    return buttons.retelling(audiences, message.audience) if message.audience else message.text or ""


@router.put("/conversations/{conversation}/messages/{number}/feedback", status_code=204)
def give_feedback(
    service: Served,
    conversation: OwnConversation,
    number: Annotated[int, Path(ge=0, le=MOST_TURNS)],
    feedback: FeedbackRequest,
) -> None:
    """Mark an answer as unhelpful, or take that back."""
    if not service.store.feedback.mark(conversation, number, is_unhelpful=feedback.unhelpful):
        raise HTTPException(404, "There is no such answer.")


@router.post("/conversations/{conversation}/reviews", status_code=201)
def request_review(service: Served, conversation: OwnConversation, request: ReviewRequest) -> list[responses.Review]:
    """Send the desk a request for review, with the corrections in force. Gives all of this conversation's requests."""
    standing, reviews = service.standing(conversation), service.store.reviews
    if len(reviews.of(conversation)) >= MOST_REVIEWS:
        raise NotNow(f"This page takes {MOST_REVIEWS} requests for review at most.")
    corrections = service.views.cases.corrections(standing)
    reviews.add(conversation, Asked(request.message.strip(), request.reply_to.strip(), corrections))
    return [responses.Review(**review_fields(each)) for each in reviews.of(conversation)]


@router.get("/conversations/{conversation}/messages/{number}/pictures/{name}")
async def read_picture(
    service: Served,
    conversation: OwnConversation,
    visitor: Visiting,
    number: Annotated[int, Path(ge=0, le=MOST_TURNS, description="0 is the case's summary.")],
    name: str,
    narrow: Annotated[bool, Query(description="Lay it out for a phone.")] = False,
) -> responses.Drawn:
    """A picture that an answer lists, with its text alternative."""

    def pictures() -> list[bytes]:
        return service.views.pictures(service.standing(conversation), number, for_owner=visitor.is_owner)

    for picture in await run_in_threadpool(pictures):
        if name_of(picture) == name:
            svg, alt = await service.picture_worker.get(picture, narrow)
            return responses.Drawn(svg=svg, alt=alt)
    raise HTTPException(404, "That answer has no such picture.")


@router.get(
    "/conversations/{conversation}/letter",
    response_class=Response,
    responses={200: {"content": {media_type: {} for media_type in _MEDIA_TYPES.values()}}},
)
async def download_letter(
    service: Served,
    conversation: OwnConversation,
    visitor: Visiting,
    format: Literal["pdf", "docx", "html", "md", "txt"] = "txt",
) -> Response:
    """A link's letter as it was issued, or else today's for the values on record. It counts as a question."""

    def file() -> bytes:
        standing = service.standing(conversation)
        record, letter = standing.record, standing.record.issued and standing.record.issued.letter
        if not record.link_expires:
            return service.decisions.letter(standing.state or record.latest).render(format)
        if record.is_held and not visitor.is_owner:
            raise NotNow(notices.HELD)
        if not letter:
            raise NotNow("This page has no copy of a letter. You can ask for one.")
        return writer_for(format)(letter.page(service.store.stationery(conversation), is_held=record.is_held))

    service.rate.count(conversation)
    headers = {"Content-Disposition": f'attachment; filename="letter.{format}"'}
    async with service.press:
        return Response(await run_in_threadpool(file), media_type=_MEDIA_TYPES[format], headers=headers)
