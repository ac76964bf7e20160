"""`saywhy summarize`, `saywhy report` and `saywhy correct`."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ciu.errors import SaywhyError
from ciu.extras import extra
from saywhy.cli.options import Encoding, LanguageName, ProfileName, SheetName, TrustCode
from saywhy.cli.progress import shown_progress
from saywhy.cli.terminal import show
from saywhy.loading.project import Project
from saywhy.saving import new_folder, replacing, require_unused
from saywhy.summaries.files import summarize_file
from saywhy.summaries.rows import MOST_REASONS, Summarizer
from saywhy.tables import FileOptions

AnyAudience = Annotated[
    str, typer.Option("--audience", help="layperson, staff, expert, analyst, or one that the profile adds.")
]


def summarize(
    profile: ProfileName,
    cases: Annotated[Path, typer.Argument(metavar="CASES", help="A CSV, TSV, Excel, Parquet or JSON Lines file.")],
    out: Annotated[Path, typer.Option(help="The file to write: .csv, .tsv, .xlsx or .parquet.")],
    top: Annotated[int, typer.Option(min=1, max=MOST_REASONS, help="How many reasons to give.")] = 3,
    audience: AnyAudience = "staff",
    language: LanguageName = None,
    encoding: Encoding = None,
    sheet: SheetName = None,
    trust_code: TrustCode = False,
) -> None:
    """Copy a table of cases, adding each one's decision, score, main reasons and a one-line summary.

    Exit status: 0 every row was scored, 1 some were not, 2 nothing was written.
    """
    project = Project.load(profile, trust_code=trust_code)
    summarizer = Summarizer(project, top, audience, language)
    options = FileOptions(encoding or project.profile.encoding, sheet)
    with shown_progress() as progress:
        tally = summarize_file(project, summarizer, cases, out, options, progress)
    show("\n".join([*tally.lines(), f"Wrote {out}."]))
    raise typer.Exit(1 if tally.unscored else 0)


def report(
    profile: ProfileName,
    out: Annotated[Path, typer.Option(help="The page to write, such as report.html.")],
    audience: AnyAudience = "staff",
    trust_code: TrustCode = False,
) -> None:
    """Write one HTML page about the whole model: what matters, how, where it is wrong, and for whom."""
    if out.suffix.lower() not in (".html", ".htm"):
        raise SaywhyError(f"The report is a web page, so its name must end in .html, unlike {out}.")
    with extra("pictures", "A report"):
        from saywhy.reports.model import model_report  # noqa: PLC0415
    project = Project.load(profile, trust_code=trust_code)
    with replacing(out, sources=project.files) as draft:
        draft.write_bytes(model_report(project, audience))
    show(f"Wrote {out}.")


def correct(
    profile: ProfileName,
    out: Annotated[Path, typer.Option(help="A new folder for the examples, the model, its profile and an account.")],
    train: Annotated[Path | None, typer.Option(help="What the model learned from, if not the profile's data.")] = None,
    test: Annotated[
        Path | None, typer.Option(help="Rows that it never saw, to score on. Else it cross-validates.")
    ] = None,
    tolerance: Annotated[
        float | None, typer.Option(min=0, help="How far the output may go the wrong way. By default, as in `check`.")
    ] = None,
    trust_code: TrustCode = False,
) -> None:
    """Refit a copy of the model with pseudo-examples, so that it keeps the profile's `expect` and `corrections`.

    Exit status: 0 it was corrected or needed no correcting, 1 the correction didn't work, 2 it couldn't be tried.
    """
    with extra("pictures", "Correcting a model"):
        from saywhy.correcting.correction import corrected  # noqa: PLC0415
        from saywhy.correcting.folder import write_folder  # noqa: PLC0415
        from saywhy.reports.correction import PAGE, Account  # noqa: PLC0415
    require_unused(out)
    project = Project.load(profile, trust_code=trust_code)
    correction = corrected(project, train, test, tolerance, partial(print, file=sys.stderr, flush=True))
    if correction is None:
        show("In the cases tried, the model already keeps every rule. Nothing was written.")
        return
    account = Account(project, correction, is_given_data=train is not None)
    if not correction.has_helped:
        show(f"{account.text()}\n\nNothing was written.")
        raise typer.Exit(1)
    with new_folder(out) as draft:
        write_folder(project, correction, draft, learned_the_reference=train is None)
        account.write(draft)
    show(f"{account.text()}\n\nWrote {out}. The curves are in {out / PAGE}, and the original is as it was.")
