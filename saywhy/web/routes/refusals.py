"""Turns every failure into a status and one sentence."""

import logging
from collections.abc import Mapping
from concurrent.futures import BrokenExecutor
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse, Response
from sqlalchemy.exc import SQLAlchemyError
from starlette.exceptions import HTTPException

from ciu.errors import ModelError, SaywhyError
from dialogue.rasa.errors import RasaError
from nlg.render import TemplateError
from saywhy.asking.requests import mistake
from saywhy.web.conversations import NotNow
from saywhy.web.limits import BODY_BYTES, TooFast
from saywhy.web.responses import Problem
from saywhy.web.storage.store import Gone

DESCRIBED: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": description}
    for status, description in {
        401: "The token is missing, wrong or expired.",
        403: "This is not yours to see.",
        404: "There is no such thing.",
        409: "The conversation is in no state for this, such as when its letter is held.",
        422: "The request can't be answered as it stands.",
        429: "Too many questions. See Retry-After.",
        503: "The store or the engine isn't answering.",
    }.items()
}
DESCRIBED[413] = {"description": f"The body is over {BODY_BYTES:,} bytes."}

logger = logging.getLogger(__name__)


def install(app: FastAPI) -> None:
    for kind in (SaywhyError, HTTPException, RequestValidationError, SQLAlchemyError, BrokenExecutor, Exception):
        app.add_exception_handler(kind, _refuse)


async def _refuse(request: Request, error: Exception) -> Response:
    status, detail, headers = _problem(error, is_owner=getattr(request.state, "is_owner", False))
    if status == 413:
        return PlainTextResponse(detail, status)
    sender = request.app.state.service.dialogue.sender
    problem = Problem(detail=detail.encode(errors="replace").decode(), sender=sender.name, contact=sender.contact)
    return JSONResponse(problem.model_dump(), status, headers)


def _problem(error: Exception, *, is_owner: bool) -> tuple[int, str, Mapping[str, str] | None]:
    match error:
        case HTTPException():
            return error.status_code, error.detail, error.headers
        case RequestValidationError():
            return 422, " ".join(dict.fromkeys(map(_sentence, error.errors()[:5]))), None
        case TooFast():
            return 429, str(error), {"Retry-After": str(error.seconds)}
        case Gone():
            return 404, str(error), None
        case NotNow():
            return 409, str(error), None
        case SQLAlchemyError() | RasaError() | BrokenExecutor():
            logger.error("%s", error)
            return 503, "The server can't answer just now. Nothing was lost; please try again.", None
        case TemplateError() | ModelError() if not is_owner:
            logger.error("%s", error)
            return 422, "That can't be answered, because of a fault on our side.", None
        case SaywhyError():
            return 422, str(error), None
    return 500, "Something went wrong on our side. Please try again.", None


def _sentence(error: Any) -> str:
    place = error["loc"][1:]
    if error["type"] == "json_invalid" or (not place and error["type"] != "value_error"):
        return "The body must be a JSON object, sent as application/json."
    return mistake(place, error)
