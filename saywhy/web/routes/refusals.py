"""Turns every failure into a status and one sentence."""

import logging
from concurrent.futures import BrokenExecutor
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import SQLAlchemyError

from ciu.errors import SaywhyError
from dialogue.rasa.errors import RasaError
from saywhy.asking.requests import mistake
from saywhy.web.limits import BODY_BYTES, TooFast
from saywhy.web.responses import Problem
from saywhy.web.storage.store import Gone

DESCRIBED: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": description}
    for status, description in {
        401: "The token is missing, wrong or expired.",
        403: "This is not yours to see.",
        404: "There is no such thing.",
        422: "The request can't be answered as it stands.",
        429: "Too many questions. See Retry-After.",
        503: "The store or the engine isn't answering.",
    }.items()
}
DESCRIBED[413] = {"description": f"The body is over {BODY_BYTES:,} bytes."}

logger = logging.getLogger(__name__)


def install(app: FastAPI) -> None:
    for kind in (SaywhyError, RequestValidationError, SQLAlchemyError, BrokenExecutor):
        app.add_exception_handler(kind, _refuse)


async def _refuse(_: Request, error: Exception) -> JSONResponse:
    match error:
        case RequestValidationError():
            return _problem(422, " ".join(dict.fromkeys(map(_sentence, error.errors()[:5]))))
        case TooFast():
            return _problem(429, str(error), {"Retry-After": str(error.seconds)})
        case Gone():
            return _problem(404, str(error))
        case SQLAlchemyError() | RasaError() | BrokenExecutor():
            logger.error("%s", error)
            return _problem(503, "The server can't answer just now. Nothing was lost; please try again.")
    return _problem(422, str(error))


def _problem(status: int, detail: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status, headers)


def _sentence(error: Any) -> str:
    place = error["loc"][1:]
    if error["type"] == "json_invalid" or (not place and error["type"] != "value_error"):
        return "The body must be a JSON object, sent as application/json."
    return mistake(place, error)
