"""`saywhy check`."""

import json
from typing import Annotated

import typer

from nlg.lexicon.language import listed
from saywhy.check import run
from saywhy.check.findings import Level
from saywhy.cli.options import ProfileName, TrustCode
from saywhy.cli.terminal import show
from saywhy.loading.project import Project


def check(
    profile: ProfileName,
    cases: Annotated[int, typer.Option(min=1, help="How many of the reference data's rows to explain.")] = 100,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings as well as on errors.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
    trust_code: TrustCode = False,
) -> None:
    """Find where the explanations would be poor or the model is suspect, and say what to do."""
    report = run.check(Project.load(profile, trust_code=trust_code), cases=cases)
    if as_json:
        print(json.dumps(report.to_dict()))
    else:
        for finding in report.findings:
            show(f"{finding.level.capitalize()}: {finding.found}\n- {finding.remedy}\n")
        counts = [f"{count} {level}{'s' * (count > 1)}" for level in Level if (count := report.count(level))]
        explained = f"Explained {report.cases:,} case{'s' * (report.cases > 1)} and found" if report.cases else "Found"
        show(f"{explained} {listed(counts) if counts else 'nothing to mend'}.")
    if report.count(Level.ERROR) or (strict and report.count(Level.WARNING)):
        raise typer.Exit(1)
