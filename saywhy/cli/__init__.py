"""The `saywhy` command. Each module holds its own commands."""

import logging
import sys

import typer

from ciu.errors import SaywhyError
from saywhy.cli.check import check
from saywhy.cli.init import init
from saywhy.cli.letters import justify, release, templates, verify
from saywhy.cli.mcp import mcp
from saywhy.cli.overview import correct, report, summarize
from saywhy.cli.rasa import rasa
from saywhy.cli.talk import chat, explain
from saywhy.cli.web import link, serve

app = typer.Typer(
    help="Tells people why a model decided what it did, and answers their follow-up questions.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.callback()(lambda: None)
app.command()(chat)
app.command()(explain)
app.command()(init)
app.command()(check)
app.command()(justify)
app.command()(release)
app.command()(verify)
app.command()(templates)
app.command()(summarize)
app.command()(report)
app.command()(correct)
app.command()(serve)
app.command()(link)
app.command()(mcp)
app.add_typer(rasa, name="rasa")


def main() -> None:
    # A name that the terminal's encoding lacks shouldn't end a command.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    progress = logging.getLogger("dialogue.rasa")  # installing, training and starting Rasa take a while
    progress.setLevel(logging.INFO)
    progress.addHandler(logging.StreamHandler())
    try:
        app(prog_name="saywhy")
    except SaywhyError as error:
        print(f"saywhy: {error}", file=sys.stderr)
        sys.exit(2)
