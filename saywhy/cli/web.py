"""`saywhy serve` and `saywhy link`."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from saywhy.cli.options import AudienceName, CaseJson, ProfileName, Row, TrustCode
from saywhy.extras import require
from saywhy.web.addresses import DEFAULT_PORT
from saywhy.web.limits import LINK_DAYS, MOST_LINK_DAYS, QUESTIONS_A_MINUTE

if TYPE_CHECKING:
    from saywhy.web.store import Store

StoreName = Annotated[
    str | None,
    typer.Option(
        "--store",
        envvar="SAYWHY_STORE",
        help="Where conversations are kept: a SQLite file or a postgresql:// URL. By default, beside the profile.",
    ),
]
PageUrl = Annotated[str | None, typer.Option("--url", envvar="SAYWHY_URL", help="The page's address, for links.")]


def serve(
    profile: ProfileName = "iris",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = DEFAULT_PORT,
    host: Annotated[str, typer.Option(help="Any but a loopback address needs SAYWHY_TOKEN.")] = "127.0.0.1",
    url: PageUrl = None,
    store: StoreName = None,
    engine: Annotated[str, typer.Option(help="embedded or rasa.")] = "embedded",
    keep_days: Annotated[
        float | None, typer.Option(min=0.01, max=36_500, help="Delete a conversation once it has been idle this long.")
    ] = None,
    rate: Annotated[int, typer.Option(min=1, help="Questions a minute in one conversation.")] = QUESTIONS_A_MINUTE,
    trust_code: TrustCode = False,
) -> None:
    """Serve the web chat and the HTTP API."""
    for library in ("fastapi", "uvicorn", "sqlalchemy", "matplotlib"):
        require(library, "web", "The web chat")
    from saywhy.explainer import Explainer
    from saywhy.letters.source import Source
    from saywhy.web import server
    from saywhy.web.gallery import Gallery
    from saywhy.web.links import PUBLIC_URL
    from saywhy.web.service import Options, Service

    explainer = Explainer.load(profile, trust_code=trust_code)
    options = Options(url, os.environ.get("SAYWHY_TOKEN") or None, keep_days, rate)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as parts:
        kept = parts.enter_context(opened_store(profile, store))
        server.require_token(kept, host, options)
        listener = parts.enter_context(server.listen(host, port))
        reader = parts.enter_context(closing(explainer._engine(engine)))
        gallery = parts.enter_context(
            closing(Gallery(Source.of(explainer, profile, "layperson", trust_code=trust_code)))
        )
        # The first visitor shouldn't wait while the pictures, the reader and the templates load.
        gallery.prepare()
        reader.turn(explainer._start_state(explainer._reference.iloc[[0]], "layperson", "all"), "why?")
        address = server.address_of(listener)
        options = replace(options, url=url or kept.setting(PUBLIC_URL) or address)
        running = server.server_for(Service(explainer, kept, reader, gallery, options))
        print(f"Serving {profile} at {address} (Ctrl+C stops it).", flush=True)
        running.run([listener])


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
    require("sqlalchemy", "web", "A link")
    from saywhy.cli.options import chosen_case
    from saywhy.explainer import Explainer
    from saywhy.web.links import LinkMinter

    explainer = Explainer.load(profile, trust_code=trust_code)
    chosen = chosen_case(explainer, row, case)
    with opened_store(profile, store) as kept:
        made = LinkMinter(explainer, kept, url).mint(chosen, audience, days=days, reference=reference)
    print(made.url)
    print(f"It works until {made.expires.day} {made.expires:%B %Y}, while `saywhy serve` runs.", file=sys.stderr)


@contextmanager
def opened_store(profile: str, where: str | None) -> Iterator["Store"]:
    from saywhy.web.store import Store

    with closing(Store(where or _default_store(profile))) as store:
        yield store


def _default_store(profile: str) -> Path:
    import platformdirs

    from saywhy.profile import FILE_NAME

    path = Path(profile) / FILE_NAME if Path(profile).is_dir() else Path(profile)
    beside = path if path.is_file() else platformdirs.user_data_path("saywhy") / profile
    return beside.with_suffix(".conversations.db")
