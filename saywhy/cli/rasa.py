"""`saywhy rasa setup`, `run` and `export`."""

import os
import signal
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from ciu.errors import SaywhyError
from saywhy.cli.options import AudienceName, CaseJson, ProfileName, Row, TrustCode, chosen_case
from saywhy.extras import require
from saywhy.web.limits import SHORTEST_TOKEN

rasa = typer.Typer(help="Install, serve or export the Rasa assistant.", no_args_is_help=True)

Project = Annotated[Path | None, typer.Option(help="A project that `export` wrote, in place of the built-in one.")]


@rasa.command()
def setup(
    python: Annotated[str | None, typer.Option(help="A Python 3.10 to build on, if saywhy can't find one.")] = None,
    project: Project = None,
) -> None:
    """Install Rasa in an environment of its own, and train the assistant once for all models."""
    require("uv", "rasa", "Installing Rasa")
    from dialogue.rasa.environment import install
    from dialogue.rasa.training import trained

    install(python)
    print(f"Rasa is ready. The trained assistant is {trained(project).model}")


@rasa.command()
def run(
    profile: ProfileName = "iris",
    row: Row = None,
    case: CaseJson = None,
    audience: AudienceName = "layperson",
    port: Annotated[int, typer.Option(min=0, max=65535, help="For Rasa's channels. 0 picks a free one.")] = 5005,
    host: Annotated[str, typer.Option(help="The address for Rasa's channels.")] = "127.0.0.1",
    owner_port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="A loopback port for assigning cases to senders. Needs SAYWHY_TOKEN."),
    ] = None,
    assigned_only: Annotated[
        bool, typer.Option("--assigned-only", help="Discuss no case with a sender who has not been assigned one.")
    ] = False,
    project: Project = None,
    trust_code: TrustCode = False,
) -> None:
    """Serve Rasa's channels. A sender asks about the case given here, unless the owner assigns another."""
    require("rasa_sdk", "rasa", "The Rasa assistant")
    if assigned_only and (owner_port is None or row is not None or case is not None):
        raise SaywhyError("With --assigned-only, cases come through --owner-port. Give that, and no --row or --case.")
    token = None if owner_port is None else _owner_token()

    from dialogue.rasa.action_server import action_server
    from dialogue.rasa.conversations import Conversations
    from dialogue.rasa.private_server import PrivateServer
    from dialogue.rasa.server import REST, keep_running
    from dialogue.rasa.training import trained
    from saywhy.explainer import Explainer
    from saywhy.senders import sender_routes

    explainer = Explainer.load(profile, trust_code=trust_code)
    explainer._setting.audience(audience)  # a wrong name fails now, also where no case is given
    default = None if assigned_only else explainer._start_state(chosen_case(explainer, row, case), audience, "case")
    conversations, assistant = Conversations(default), trained(project)

    def announce(url: str) -> None:
        print(f"Serving {profile} through Rasa at {url}{REST} (Ctrl+C stops it).", flush=True)

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as servers:
        actions = action_server(explainer._dialogue, conversations, assistant.project, quiet=False)
        servers.callback(actions.close)
        if owner_port is not None:
            routes = sender_routes(explainer, conversations, audience)
            owner = servers.enter_context(closing(PrivateServer(routes, port=owner_port, token=token)))
            print(f"Assign cases at {owner.url}/senders/SENDER", flush=True)
        keep_running(assistant, actions, host, port, announce)


def _owner_token() -> str:
    token = os.environ.get("SAYWHY_TOKEN", "")
    if len(token) < SHORTEST_TOKEN or not all("!" <= character <= "~" for character in token):
        raise SaywhyError(
            f"--owner-port needs a token of at least {SHORTEST_TOKEN} ASCII characters, and no spaces. Make one:\n"
            "  export SAYWHY_TOKEN=$(python -c 'import secrets; print(secrets.token_hex())')"
        )
    return token


@rasa.command()
def export(folder: Annotated[Path, typer.Argument(help="A new or empty folder.")]) -> None:
    """Write the assistant as a Rasa project, for a team to extend."""
    from dialogue.rasa import project

    project.export(folder)
    print(f"The project is in {folder}. Serve it with: saywhy rasa run --project {folder}")
