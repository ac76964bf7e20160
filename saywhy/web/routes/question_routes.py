"""A route for each question that can be put without English. They are the owner's, and store nothing."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Depends

from saywhy.asking.questions import CaseQuestions
from saywhy.asking.requests import REQUESTS, QuestionRequest
from saywhy.asking.responses import Answer
from saywhy.web.service import Served, owner_only

router = APIRouter(tags=["questions"], dependencies=[Depends(owner_only)])


def _endpoint(body: type[QuestionRequest]) -> Callable[..., dict[str, Any]]:
    def answer(service: Served, request: QuestionRequest) -> dict[str, Any]:
        return request.ask(CaseQuestions(service.answerer, request.chosen(service.project), request.audience)).to_dict()

    answer.__annotations__["request"] = body  # FastAPI reads the body's type from here
    return answer


for _name, _body in REQUESTS.items():
    router.post(f"/{_name}", name=_name, description=_body.__doc__, response_model=Answer)(_endpoint(_body))
