"""An HTTP server on loopback that answers only those who hold its token."""

import secrets
from threading import Thread
from typing import Annotated

import uvicorn
from fastapi import APIRouter, Depends, FastAPI, Header, HTTPException
from fastapi.responses import JSONResponse

from ciu.errors import SaywhyError
from dialogue.rasa.ports import LOOPBACK, listen, url_of


class PrivateServer:
    """Serves from a thread of this process. Without a `token`, it makes one up."""

    def __init__(self, router: APIRouter, *, port: int = 0, token: str | None = None) -> None:
        self.token = token or secrets.token_urlsafe()
        app = FastAPI(dependencies=[Depends(self._check_token)], openapi_url=None)
        app.add_exception_handler(SaywhyError, lambda _, error: JSONResponse({"detail": str(error)}, 422))
        app.include_router(router)

        listener = listen(LOOPBACK, port)
        self.url = url_of(listener)
        self._server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, ws="none"))
        self._thread = Thread(target=self._server.run, args=([listener],), name="saywhy server", daemon=True)
        self._thread.start()

    def _check_token(self, authorization: Annotated[str, Header()] = "") -> None:
        if not secrets.compare_digest(authorization.encode(), f"Bearer {self.token}".encode()):
            raise HTTPException(401, "Send the header `Authorization: Bearer TOKEN`.", {"WWW-Authenticate": "Bearer"})

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join(timeout=5)
