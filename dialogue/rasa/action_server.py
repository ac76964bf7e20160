"""The loopback server through which Rasa reaches the model: placeholders for its tokenizer, and the actions."""

import logging
import secrets
from threading import Thread
from typing import Annotated, Any

import uvicorn
from fastapi import APIRouter, Body, Depends, FastAPI, Header, HTTPException
from fastapi.responses import JSONResponse
from rasa_sdk import ActionExecutionRejection

from ciu.errors import SaywhyError
from dialogue.conversation import Dialogue
from dialogue.rasa.actions import Actions
from dialogue.rasa.ports import LOOPBACK, listen, url_of
from dialogue.rasa.terms import described

logger = logging.getLogger(__name__)


class ActionServer:
    """Serves from a thread of this process. Every request needs the token, since answers are private."""

    def __init__(self, *routers: APIRouter, port: int = 0, token: str | None = None) -> None:
        self.token = token or secrets.token_urlsafe()
        app = FastAPI(dependencies=[Depends(self._check_token)], openapi_url=None)
        app.add_exception_handler(SaywhyError, lambda _, error: JSONResponse({"detail": str(error)}, 422))
        for router in routers:
            app.include_router(router)

        listener = listen(LOOPBACK, port)
        self.url = url_of(listener)
        self._server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, ws="none"))
        self._thread = Thread(target=self._server.run, args=([listener],), name="saywhy actions", daemon=True)
        self._thread.start()

    def _check_token(self, authorization: Annotated[str, Header()] = "") -> None:
        if not secrets.compare_digest(authorization.encode(), f"Bearer {self.token}".encode()):
            raise HTTPException(401, "Send the header `Authorization: Bearer TOKEN`.", {"WWW-Authenticate": "Bearer"})

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join(timeout=5)


def rasa_routes(dialogue: Dialogue, actions: Actions) -> APIRouter:
    router = APIRouter()

    @router.post("/tokens")
    def tokens(text: Annotated[str, Body(embed=True)]) -> list[dict[str, Any]]:
        reader = dialogue.reader
        return [{"text": part, **described(reader.tokens(part))} for part in reader.split(text) or [text]]

    @router.post("/webhook")
    async def webhook(call: dict[str, Any]) -> JSONResponse:
        try:
            result = await actions.run(call)
        except ActionExecutionRejection as rejection:
            return JSONResponse({"error": rejection.message, "action_name": rejection.action_name}, 400)
        except Exception as error:
            logger.error("%s failed: %s", call.get("next_action"), error, exc_info=not isinstance(error, SaywhyError))
            return JSONResponse({"error": "The action failed."}, 500)
        return JSONResponse(result.model_dump() if result else None)

    return router
