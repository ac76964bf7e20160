"""`saywhy serve` and `saywhy link`."""

import os
import signal
import sys
from contextlib import suppress
from typing import Annotated

import typer

from ciu.extras import extra, require
from nlg.audiences.audience import DEFAULT_AUDIENCE
from saywhy.asking.answerer import Answerer
from saywhy.cli.options import AudienceName, CaseJson, EngineName, ProfileName, RasaProject, Row, TrustCode, chosen_case
from saywhy.letters.source import Source
from saywhy.loading.project import Project
from saywhy.web.addresses import DEFAULT_PORT
from saywhy.web.limits import LINK_DAYS, MOST_LINK_DAYS, QUESTIONS_A_MINUTE

StoreName = Annotated[
    str | None,
    typer.Option(
        "--store",
        envvar="SAYWHY_STORE",
        help="Where conversations are kept: a SQLite file or a postgresql:// URL. By default, beside the profile.",
    ),
]
KeepDays = Annotated[
    float | None, typer.Option(min=0.01, max=36_500, help="Delete a conversation once it has been idle this long.")
]
PageUrl = Annotated[str | None, typer.Option("--url", envvar="SAYWHY_URL", help="The page's address, for links.")]


def serve(
    profile: ProfileName = "iris",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = DEFAULT_PORT,
    host: Annotated[str, typer.Option(help="Any but a loopback address needs SAYWHY_TOKEN.")] = "127.0.0.1",
    url: PageUrl = None,
    store: StoreName = None,
    engine: EngineName = None,
    rasa_project: RasaProject = None,
    keep_days: KeepDays = None,
    rate: Annotated[int, typer.Option(min=1, help="Questions a minute in one conversation.")] = QUESTIONS_A_MINUTE,
    trust_code: TrustCode = False,
) -> None:
    """Serve the web chat and the HTTP API."""
    with extra("web", "The web chat"):
        from saywhy.web import server, service  # noqa: PLC0415
        from saywhy.web.storage.store import open_store  # noqa: PLC0415
    require("matplotlib", "web", "The web chat")
    project = Project.load(profile, trust_code=trust_code)
    source = Source.of(project, profile, DEFAULT_AUDIENCE, trust_code=trust_code)
    options = service.Options(url, os.environ.get("SAYWHY_TOKEN") or None, keep_days, rate, rasa_project)

    def announce(address: str) -> None:
        print(f"Serving {profile} at {address} (Ctrl+C stops it).", flush=True)

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), open_store(profile, store) as kept:
        server.serve(project, source, kept, engine, (host, port), options, announce)


def link(
    profile: ProfileName,
    row: Row = None,
    case: CaseJson = None,
    audience: AudienceName = "layperson",
    days: Annotated[float, typer.Option(help=f"How long it works, up to {MOST_LINK_DAYS:,} days.")] = LINK_DAYS,
    reference: Annotated[str | None, typer.Option(help="Your own name for the case.")] = None,
    url: PageUrl = None,
    store: StoreName = None,
    trust_code: TrustCode = False,
) -> None:
    """Print a link to a conversation about one case. Its holder sees nothing else."""
    with extra("web", "A link"):
        from saywhy.web.links import LinkMinter  # noqa: PLC0415
        from saywhy.web.storage.store import open_store  # noqa: PLC0415
    project = Project.load(profile, trust_code=trust_code)
    chosen = chosen_case(project, row, case)
    with open_store(profile, store) as kept:
        made, record = LinkMinter(Answerer(project), kept, url).mint(chosen, audience, days=days, reference=reference)
    print(made.url)
    print(f"It works until {made.expires.day} {made.expires:%B %Y}, while `saywhy serve` runs.", file=sys.stderr)
    if record.is_held:
        print("Its letter is held for review, so it shows no result until it is released at the desk.", file=sys.stderr)
