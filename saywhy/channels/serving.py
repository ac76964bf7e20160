"""Runs Rasa, saywhy's actions and the owner's routes until they are stopped."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from dialogue.rasa.action_server import action_server
from dialogue.rasa.private_server import PrivateServer
from dialogue.rasa.server import REST, keep_running
from dialogue.rasa.training import trained
from dialogue.state import State
from saywhy.asking.answerer import Answerer
from saywhy.channels.conversations import StoredConversations
from saywhy.channels.senders import sender_routes
from saywhy.web.storage.retention import keeping_for
from saywhy.web.storage.store import Store


@dataclass(frozen=True)
class ChannelOptions:
    profile: str
    audience: str
    host: str
    port: int
    owner_port: int | None
    owner_token: str | None
    rasa_project: Path | None
    keep_days: float | None


def serve_channels(
    answerer: Answerer, store: Store, default: State | None, options: ChannelOptions, say: Callable[[str], None]
) -> None:
    """`default` is what a sender who has been assigned no case asks about."""
    conversations, assistant = (
        StoredConversations(answerer, store, default, options.audience),
        trained(options.rasa_project),
    )

    def announce(url: str) -> None:
        say(f"Serving {options.profile} through Rasa at {url}{REST} (Ctrl+C stops it).")

    with ExitStack() as servers:
        servers.enter_context(keeping_for(store, options.keep_days))
        actions = action_server(answerer.embedded, conversations, assistant, quiet=False)
        servers.callback(actions.close)
        if options.owner_port is not None:
            routes = sender_routes(answerer, conversations, options.audience)
            owner = PrivateServer(routes, port=options.owner_port, token=options.owner_token)
            say(f"Assign cases at {servers.enter_context(closing(owner)).url}/senders/SENDER")
        if assistant.action_endpoint:
            say(f"The assistant's own actions go to {assistant.action_endpoint.get('url')}. Start that server too.")
        keep_running(assistant, actions, options.host, options.port, announce)
