"""Runs the app on a port until it is stopped."""

import re
import socket
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

import uvicorn

from ciu.errors import SaywhyError
from nlg.audiences.audience import DEFAULT_AUDIENCE
from saywhy.asking.answerer import Answerer
from saywhy.letters.source import Source
from saywhy.loading.project import Project
from saywhy.web.addresses import host_of, is_loopback, page_url
from saywhy.web.app import create_app
from saywhy.web.limits import SHORTEST_TOKEN
from saywhy.web.links import PUBLIC_URL
from saywhy.web.picture_worker import PictureWorker
from saywhy.web.service import Options, Service
from saywhy.web.storage.store import Store


def require_token(store: Store, host: str, options: Options) -> None:
    """Refuses to start where strangers could reach the owner's routes."""
    if options.token is not None and not re.fullmatch(f"[!-~]{{{SHORTEST_TOKEN},}}", options.token):
        raise SaywhyError(f"SAYWHY_TOKEN needs at least {SHORTEST_TOKEN} ASCII characters, and no spaces.")
    public = options.url if options.url and not is_loopback(host_of(page_url(options.url))) else None
    public = public or store.setting(PUBLIC_URL)
    if options.token is None and (public or not is_loopback(host)):
        reason = f"Links lead to {public}" if public else f"Other machines can reach {host}"
        raise SaywhyError(
            f"{reason}, so the owner needs a token. Make one and keep it:\n"
            "  export SAYWHY_TOKEN=$(python -c 'import secrets; print(secrets.token_hex())')"
        )


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise SaywhyError(f"Can't listen on {host}, port {port}: {cause}. Choose another --port or --host.") from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def server_for(service: Service) -> uvicorn.Server:
    # Forwarded headers are ignored: who connected decides whether a request is from this machine.
    config = uvicorn.Config(create_app(service), log_level="warning", proxy_headers=False, timeout_keep_alive=30)
    return uvicorn.Server(config)


def serve(
    project: Project,
    source: Source,
    store: Store,
    engine: str | None,
    where: tuple[str, int],
    options: Options,
    announce: Callable[[str], None],
) -> None:
    """`announce` is told the server's address once it is ready."""
    require_token(store, where[0], options)
    answerer = Answerer(project)
    with (
        listen(*where) as listener,
        closing(answerer.engine(engine, options.rasa_project)) as reader,
        closing(PictureWorker(source)) as worker,
    ):
        # The first visitor shouldn't wait while the pictures, the reader and the templates load.
        worker.prepare()
        reader.turn(answerer.dialogue.start(project.row(0), DEFAULT_AUDIENCE, "all"), "why?")
        address = address_of(listener)
        options = replace(options, url=options.url or store.setting(PUBLIC_URL) or address)
        running = server_for(Service(answerer, store, reader, worker, options))
        announce(address)
        running.run([listener])
