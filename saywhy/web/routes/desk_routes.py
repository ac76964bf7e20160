"""The routes of the owner's desk: cases, requests for review, questions that went badly, and lessons."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Path, Query
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, Field

from dialogue.example_files import parse_example
from nlg.lexicon.language import capitalised
from saywhy.asking.own_examples import as_unlabelled
from saywhy.asking.responses import Answer
from saywhy.web import responses
from saywhy.web.desk.cases import FoundCase
from saywhy.web.desk.lessons import KINDS_OFFERED
from saywhy.web.desk.misses import Missed, wording
from saywhy.web.routes.requests import CloseRequest, DismissRequest, LessonRequest, Words
from saywhy.web.service import Served, owner_only
from saywhy.web.views import listing, review_fields

router = APIRouter(tags=["owner"], dependencies=[Depends(owner_only)])

Most = Annotated[int, Query(ge=1, le=1_000)]
Number = Annotated[int, Path(ge=0, lt=2**31)]


class ReviewAtDesk(responses.Review):
    about: responses.Listing


class Lesson(BaseModel):
    number: int
    words: str
    kind: str
    input: str | None = Field(description="For a synonym, the column or concept that it names.")


class Teaching(BaseModel):
    lessons: list[Lesson]
    kinds: dict[str, str] = Field(description="The usual kinds of question, each with a description.")
    inputs: dict[str, str] = Field(description="The columns and concepts, each with its label.")


@router.get("/cases")
def find_cases(service: Served, search: Words) -> list[FoundCase]:
    """Up to 20 rows of the reference data, by id or by a column that the model doesn't use."""
    return service.cases.find(search)


@router.get("/reviews")
def list_reviews(service: Served, closed: bool = False, most: Most = 100) -> list[ReviewAtDesk]:
    """The open requests for review, oldest first, or the closed ones, latest first."""
    return [
        ReviewAtDesk(**review_fields(each), about=listing(service.store.get(each.conversation), each.received))
        for each in service.store.reviews.listed(most, closed=closed)
    ]


@router.post("/reviews/{number}/close", status_code=204)
def close_review(service: Served, number: Number, request: CloseRequest) -> None:
    """Say that a request has been dealt with. The person's page shows that, with the reply."""
    if not service.store.reviews.close(number, request.reply.strip()):
        raise HTTPException(404, "There is no such open request. It may have been closed already.")


@router.get("/feedback")
def list_feedback(service: Served, most: Most = 100) -> list[Missed]:
    """The questions that are still misread or were marked as unhelpful, the commonest first."""
    return service.misses.listed(most)


@router.post("/feedback/dismiss", status_code=204)
def dismiss_feedback(service: Served, request: DismissRequest) -> None:
    """Take a question off that list, until it goes badly again."""
    service.misses.dismiss(request.question)


@router.get("/misunderstood")
def export_misunderstood(service: Served) -> list[responses.Misunderstood]:
    """The questions that were asked back about or had no answer, and still would be, the commonest first."""
    misread = sorted((each for each in service.misses.listed() if each.misread), key=lambda each: -each.misread)
    return [responses.Misunderstood(question=wording(each.question), times=each.misread) for each in misread]


@router.get("/misunderstood.txt", response_class=PlainTextResponse)
def export_misunderstood_as_examples(service: Served) -> str:
    """The same questions as a file of examples for the profile, with the kind of each still to be filled in."""
    return as_unlabelled(each.question for each in export_misunderstood(service))


@router.get("/lessons")
def list_lessons(service: Served) -> Teaching:
    """What has been taught, and what can be."""
    lessons, vocabulary = [], service.project.audiences.default.vocabulary
    for number, line in service.store.feedback.lessons().items():
        example = parse_example(line)
        named = example.stretches[0].target or None
        lessons.append(Lesson(number=number, words=example.text, kind=example.labels[0], input=named))
    inputs = {name: capitalised(vocabulary.label(name)) for name in (*vocabulary.space.shown, *vocabulary.concepts)}
    return Teaching(lessons=lessons, kinds=KINDS_OFFERED, inputs=inputs)


@router.post("/lessons", status_code=201, response_model=Answer)
def teach(service: Served, request: LessonRequest) -> object:
    """Teach every worker an example or a synonym. The reply is the answer that the question now gets."""
    if request.kind:
        service.lessons.teach_example(request.kind, request.question)
    else:
        service.lessons.teach_synonym(request.input or "", request.synonym or "")
    return service.misses.after_teaching(request.question).to_dict()


@router.delete("/lessons/{number}", status_code=204)
def remove_lesson(service: Served, number: Number) -> None:
    """Forget a lesson."""
    if not service.store.feedback.remove_lesson(number):
        raise HTTPException(404, "There is no such lesson.")


@router.get("/lessons.txt", response_class=PlainTextResponse)
def export_lessons(service: Served) -> str:
    """The lessons as lines for the profile's file of examples, which the other ways to chat read."""
    return "".join(f"{line}\n" for line in service.store.feedback.lessons().values())
