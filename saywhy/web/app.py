"""Puts the page and the API together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from saywhy.web.limits import BODY_BYTES
from saywhy.web.routes import conversation_routes, desk_routes, owner_routes, question_routes, refusals
from saywhy.web.service import Service
from saywhy.web.storage.retention import keeping_for
from saywhy.web.turn_views import API

STATIC = Path(__file__).with_name("static")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def create_app(service: Service) -> FastAPI:
    store = service.store

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with keeping_for(store, service.keep_days):
            yield

    app = FastAPI(
        title="saywhy",
        summary="Tells people why a model decided what it did, and answers their follow-up questions.",
        version=version("saywhy"),
        lifespan=lifespan,
        max_body_size=BODY_BYTES,
        generate_unique_id_function=lambda route: route.name,
        # FastAPI's own documentation pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.service = service
    app.add_middleware(_WithHeaders)
    refusals.install(app)
    for router in (question_routes.router, owner_routes.router, desk_routes.router, conversation_routes.router):
        app.include_router(router, prefix=f"/{API}", responses=refusals.DESCRIBED)
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    @app.get("/desk", include_in_schema=False)
    async def desk() -> FileResponse:
        return FileResponse(STATIC / "desk.html")

    @app.get("/health")
    def health() -> dict[str, str]:
        """Answers 200 while the store can be read. It needs no token."""
        store.setting("format")
        return {"status": "ok"}

    return app


class _WithHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await self.app(scope, receive, send_with_headers)
