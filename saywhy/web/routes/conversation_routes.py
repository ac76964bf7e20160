"""The routes that a link opens, each for its own conversation only. The owner may use them too."""

from importlib.util import find_spec
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Path, Query, Response
from fastapi.concurrency import run_in_threadpool

from saywhy.asking.requests import LONGEST_TEXT
from saywhy.web import responses
from saywhy.web.limits import MOST_TURNS
from saywhy.web.routes.requests import MessageRequest
from saywhy.web.service import OwnConversation, Served, Visiting
from saywhy.web.views import name_of, pictures_of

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
        letter_formats=formats if sender.sends_letters else [],
        longest_message=LONGEST_TEXT,
        audiences=project.audiences.offered if visitor.is_owner else [],
        rows=len(project.reference) if visitor.is_owner else None,
    )


# A turn comes back as it was stored, without the keys that answers have gained since.
@router.get("/conversations/{conversation}", response_model_exclude_unset=True)
def read_conversation(service: Served, conversation: OwnConversation) -> responses.Conversation:
    """The case, its decision and every turn so far."""
    return service.views.conversation(service.store.get(conversation), service.store.exchanges(conversation))


@router.post("/conversations/{conversation}/messages")
async def send_message(service: Served, conversation: OwnConversation, message: MessageRequest) -> responses.Reply:
    """Ask a question, or try other values."""

    def reply() -> responses.Reply:
        if message.changes:
            return service.views.reply(*service.conversations.suppose(conversation, message.changes))
        return service.views.reply(*service.conversations.ask(conversation, message.text or ""))

    service.rate.count(conversation)
    async with service.queue(conversation):
        return await run_in_threadpool(reply)


@router.get("/conversations/{conversation}/messages/{number}/pictures/{name}")
async def read_picture(
    service: Served,
    conversation: OwnConversation,
    number: Annotated[int, Path(ge=0, le=MOST_TURNS, description="0 is the case's summary.")],
    name: str,
    narrow: Annotated[bool, Query(description="Lay it out for a phone.")] = False,
) -> responses.Drawn:
    """A picture that an answer lists, with its text alternative."""

    def pictures() -> list[bytes]:
        if number == 0:
            return pictures_of(service.conversations.summary(service.store.get(conversation)).to_dict())
        return [each for turn in service.store.exchanges(conversation, number) for each in pictures_of(turn.answer)]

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
    """The letter for the values on record. It counts as a question for the rate limit."""

    def file() -> bytes:
        record = service.store.get(conversation)
        letter = service.conversations.letter(record)
        if not visitor.is_owner and (letter.status == "held" or service.conversations.has_model_changed(record)):
            contact = service.dialogue.sender.contact
            raise HTTPException(409, f"A person needs to check this letter first. Please ask for it: {contact}")
        return letter.render(format)

    service.rate.count(conversation)
    headers = {"Content-Disposition": f'attachment; filename="letter.{format}"'}
    async with service.press:
        return Response(await run_in_threadpool(file), media_type=_MEDIA_TYPES[format], headers=headers)
