"""`saywhy justify`, `saywhy release`, `saywhy verify` and `saywhy templates`."""

import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ciu.extras import extra
from nlg.lexicon.language import language_named
from saywhy.asking.answerer import Answerer
from saywhy.cli.options import AudienceName, Encoding, LanguageName, ProfileName, SheetName, TrustCode
from saywhy.cli.progress import shown_progress
from saywhy.cli.web import PageUrl, StoreName
from saywhy.letters import releasing
from saywhy.letters.record import RELEASES, read_run
from saywhy.letters.runs.bulk import Linking, RunOptions, justify_file
from saywhy.letters.verifying.verify import Verification
from saywhy.loading.project import Project
from saywhy.profile.own_templates import copy_templates
from saywhy.profile.schema import FILE_NAME
from saywhy.web.limits import LINK_DAYS, MOST_LINK_DAYS

Workers = Annotated[int | None, typer.Option(min=1, help="How many processes to use. By default, one for each core.")]


class Format(StrEnum):
    txt = "txt"
    md = "md"
    html = "html"
    docx = "docx"
    pdf = "pdf"
    none = "none"


def justify(
    profile: ProfileName,
    cases: Annotated[Path, typer.Argument(metavar="CASES", help="A CSV, TSV, Excel, Parquet or JSON Lines file.")],
    out: Annotated[Path, typer.Option(help="The folder to write.")],
    audience: AudienceName = "layperson",
    format: Annotated[Format, typer.Option(help="With none, the text is only in the record.")] = Format.txt,
    date: Annotated[str | None, typer.Option(help="The letters' date, as 2025-03-31. By default, today.")] = None,
    advice: Annotated[bool, typer.Option(help="Say what would have changed the result.")] = True,
    force: Annotated[bool, typer.Option("--force", help="Replace the output of another run.")] = False,
    workers: Workers = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    links: Annotated[bool, typer.Option("--links", help="Give each letter a link to a web chat on its case.")] = False,
    days: Annotated[float, typer.Option(min=0.01, max=MOST_LINK_DAYS, help="How long a link works.")] = LINK_DAYS,
    url: PageUrl = None,
    store: StoreName = None,
    encoding: Encoding = None,
    sheet: SheetName = None,
    language: LanguageName = None,
    trust_code: TrustCode = False,
) -> None:
    """Write a letter for each case, and a record of them all. Run it again to finish a run that was stopped.

    Exit status: 0 all written, 1 some refused, 2 the run failed, 3 some held for review and none refused.
    """
    project = Project.load(profile, trust_code=trust_code)
    options = RunOptions(
        profile, cases, out, audience, format.value, advice, date, force, workers, scheduler, trust_code
    )
    linking = _run_links(project, profile, days, url, store) if links else nullcontext()
    try:
        with linking as run_links, shown_progress() as progress:
            summary = justify_file(
                project,
                replace(options, links=run_links, encoding=encoding, sheet=sheet, language=language),
                progress,
            )
    except KeyboardInterrupt:
        print("Stopped. Run the same command to go on.", file=sys.stderr)
        raise typer.Exit(130) from None
    print(*summary.lines(), sep="\n")
    print(f"{out / 'index.csv'} lists every row, and {out / 'record.jsonl'} holds the facts.")
    if summary.counts["held"]:
        command = f"saywhy release {shlex.join([profile, str(out)])} ROW... --by NAME --note FINDING"
        print(f"After review: {command}{' --store STORE' * bool(links and store)}")
    raise typer.Exit(summary.exit_status)


def release(
    profile: ProfileName,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `saywhy justify` wrote.")],
    by: Annotated[str, typer.Option(help="Who reviewed the letters.")],
    note: Annotated[str, typer.Option(help="What they found.")],
    rows: Annotated[list[int] | None, typer.Argument(metavar="[ROW]...", help="As index.csv numbers them.")] = None,
    cause: Annotated[
        list[str] | None, typer.Option(help="Release every letter that is held for this alone. May be repeated.")
    ] = None,
    store: StoreName = None,
    trust_code: TrustCode = False,
) -> None:
    """Release held letters after review, and record who did so and why. Their links then show the result."""
    project = Project.load(profile, trust_code=trust_code)
    with _opening_links(profile, folder, store) if (read_run(folder) or {}).get("links") else nullcontext():
        count = len(releasing.release(project, folder, releasing.Review(by, note, rows or (), cause or ())))
    if not count:
        print("Nothing was released: those letters are held for other causes too, or were released before.")
        return
    print(f"Released {count:,} letter{'s' * (count != 1)}. {folder / RELEASES} records each, with its text and file.")


def verify(
    profile: ProfileName,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `saywhy justify` wrote.")],
    workers: Workers = None,
    trust_code: TrustCode = False,
) -> None:
    """Write every recorded letter again from the model, and name whatever no longer matches.

    Exit status: 0 everything matches, 1 something doesn't, 2 the check could not be run.
    """
    verification = Verification(Project.load(profile, trust_code=trust_code), profile, folder, workers, trust_code)
    is_sound = True
    for finding in verification:
        is_sound = False
        print(finding)
    total = verification.rows
    if not is_sound:
        print(f"Not verified. Rows that still match: {verification.matching_rows:,} of {total:,}.")
        raise typer.Exit(1)
    print(f"Verified {total:,} row{'s' * (total != 1)}. The record's digest is {verification.digest}.")
    if verification.reworded:
        print(
            f"Another release of saywhy worded {verification.reworded:,} of them, so their facts and digests were "
            "checked, and their text was not written again."
        )


def templates(
    out: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to copy them to.")],
    only: Annotated[list[str] | None, typer.Option(help="One message, such as letter. May be repeated.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace copies that have been edited.")] = False,
    language: Annotated[str, typer.Option(help="Whose templates to copy: en, en-US or es.")] = "en",
) -> None:
    """Copy the built-in templates out, to put them in your own words."""
    copied, kept = copy_templates(out, only or [], force=force, language=language_named(language))
    print(f"Copied {len(copied)} file{'s' * (len(copied) != 1)} to {out}.")
    for path in kept:
        print(f"Kept your version of {path}; --force replaces it.")
    home = next((each for each in (out, *out.parents) if (each / FILE_NAME).is_file()), None)
    where = f"{home / FILE_NAME}" if home else f"{FILE_NAME} (the path is from that file)"
    path = Path(os.path.relpath(out, home)) if home else out
    print(f"To use them, add `templates: {path.as_posix()}` to {where}, then run `saywhy check`.")


@contextmanager
def _run_links(project: Project, profile: str, days: float, url: str | None, store: str | None) -> Iterator[Linking]:
    with extra("web", "A link"):
        from saywhy.web.letter_links import RunLinks  # noqa: PLC0415
        from saywhy.web.storage.store import open_store  # noqa: PLC0415
    with open_store(profile, store) as kept:
        yield RunLinks(Answerer(project), kept, url, days)


@contextmanager
def _opening_links(profile: str, folder: Path, store: str | None) -> Iterator[None]:
    """The first pass refuses a wrong store before anything is released."""
    with extra("web", "A link"):
        from saywhy.web.letter_links import pass_on_releases  # noqa: PLC0415
        from saywhy.web.storage.store import open_store  # noqa: PLC0415
    with open_store(profile, store) as kept:
        pass_on_releases(folder, kept)
        yield
        pass_on_releases(folder, kept)
