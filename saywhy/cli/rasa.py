"""`saywhy rasa setup`, `run` and `export`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from saywhy.cli.options import AudienceName, CaseJson, ProfileName, Row, TrustCode, chosen_case
from saywhy.extras import require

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
def export(folder: Annotated[Path, typer.Argument(help="A new or empty folder.")]) -> None:
    """Write the assistant as a Rasa project, for a team to extend."""
    from dialogue.rasa import project

    project.export(folder)
    print(f"The project is in {folder}. Serve it with: saywhy rasa run --project {folder}")
