"""`saywhy rasa setup`, `run` and `export`."""

import os
import signal
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ciu.errors import SaywhyError
from ciu.extras import extra
from dialogue.rasa import project as rasa_project
from dialogue.rasa.environment import install
from dialogue.rasa.hosting import export_into
from dialogue.rasa.training import trained
from saywhy.asking.answerer import Answerer
from saywhy.cli.options import AudienceName, CaseJson, ProfileName, RasaProject, Row, TrustCode, chosen_case
from saywhy.cli.web import KeepDays, StoreName
from saywhy.loading.project import Project
from saywhy.web.limits import SHORTEST_TOKEN

rasa = typer.Typer(help="Install, serve or export the Rasa assistant.", no_args_is_help=True)


@rasa.command()
def setup(
    python: Annotated[str | None, typer.Option(help="A Python 3.10 to build on, if saywhy can't find one.")] = None,
    project: RasaProject = None,
) -> None:
    """Install Rasa in an environment of its own, and train the assistant once for all models."""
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
    project: RasaProject = None,
    store: StoreName = None,
    keep_days: KeepDays = None,
    trust_code: TrustCode = False,
) -> None:
    """Serve Rasa's channels. A sender asks about the case given here, unless the owner or a project's flow chooses."""
    with extra("rasa", "The Rasa assistant"):
        from saywhy.channels.serving import ChannelOptions, serve_channels  # noqa: PLC0415
        from saywhy.web.storage.store import open_store  # noqa: PLC0415
    is_hosted = bool(project and rasa_project.marker_of(project).get("into"))
    if assigned_only and ((owner_port is None and not project) or row is not None or case is not None):
        raise SaywhyError("With --assigned-only, cases come through --owner-port. Give that, and no --row or --case.")
    token = None if owner_port is None else _owner_token()

    answerer = Answerer(Project.load(profile, trust_code=trust_code))
    audience = answerer.project.audiences[audience].name  # a wrong name fails now, also where no case is given
    # A team's customers must not be shown an example's case as their own.
    has_default = row is not None or case is not None or not (assigned_only or is_hosted)
    default = (
        answerer.dialogue.start(chosen_case(answerer.project, row, case), audience, "case") if has_default else None
    )
    options = ChannelOptions(profile, audience, host, port, owner_port, token, project, keep_days)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), open_store(profile, store) as kept:
        serve_channels(answerer, kept, default, options, partial(print, flush=True))


def _owner_token() -> str:
    token = os.environ.get("SAYWHY_TOKEN", "")
    if len(token) < SHORTEST_TOKEN or not all("!" <= character <= "~" for character in token):
        raise SaywhyError(
            f"--owner-port needs a token of at least {SHORTEST_TOKEN} ASCII characters, and no spaces. Make one:\n"
            "  export SAYWHY_TOKEN=$(python -c 'import secrets; print(secrets.token_hex())')"
        )
    return token


@rasa.command()
def export(
    folder: Annotated[Path | None, typer.Argument(help="A new or empty folder.")] = None,
    into: Annotated[Path | None, typer.Option(metavar="PROJECT", help="Add saywhy to this assistant instead.")] = None,
) -> None:
    """Write the assistant as a Rasa project, or add it to one of yours. Nothing is overwritten."""
    if folder and not into:
        rasa_project.export(folder)
        print(f"The project is in {folder}. Serve it with: saywhy rasa run --project {folder}")
    elif into and not folder:
        print(f"Added {' and '.join(export_into(into))} to {into}, and changed none of its files.")
        print(f"Have your flow set the slot saywhy_case, then serve it with: saywhy rasa run PROFILE --project {into}")
    else:
        raise SaywhyError("Name a new folder for saywhy's own assistant, or else one of yours with --into PROJECT.")
