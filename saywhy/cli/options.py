"""Arguments that several commands share."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ciu.errors import SaywhyError
from ciu.inputs.cases import Case
from saywhy.loading.project import Project

ProfileName = Annotated[
    str,
    typer.Argument(
        metavar="PROFILE", help="A saywhy.yaml, its folder, or an example: iris, loan, bureau, tumour, cars."
    ),
]
LanguageName = Annotated[str | None, typer.Option(help="en-GB, en-US or es. By default, the profile's.")]
AudienceName = Annotated[
    str, typer.Option("--audience", help="layperson, expert, analyst, or one that the profile adds.")
]
Row = Annotated[int | None, typer.Option("--row", help="A row of the reference data, counted from 0.")]
CaseJson = Annotated[str | None, typer.Option("--case", help="The case's values, as a JSON object.")]
Encoding = Annotated[
    str | None, typer.Option("--encoding", help="The encoding of a file that isn't Unicode, such as windows-1250.")
]
SheetName = Annotated[str | None, typer.Option("--sheet", help="The sheet of a workbook to read.")]
EngineName = Annotated[str | None, typer.Option("--engine", help="embedded, which is the default, or rasa.")]
RasaProject = Annotated[
    Path | None,
    typer.Option(
        "--project", help="A Rasa project that `saywhy rasa export` wrote or added to, in place of the built-in one."
    ),
]
TrustCode = Annotated[
    bool, typer.Option("--trust-code", help="Allow a model that runs code when loaded: a pickle or a function.")
]


def chosen_case(project: Project, row: int | None, case_json: str | None) -> Case:
    """The case that `--row` or `--case` names; else the profile's `case`, else the first row."""
    if row is not None and case_json is not None:
        raise SaywhyError("Give --row or --case, not both.")
    if case_json is not None:
        try:
            case = json.loads(case_json)
        except (ValueError, RecursionError) as error:
            raise SaywhyError(f"--case is not valid JSON: {error}") from None
        if not isinstance(case, dict):
            raise SaywhyError('--case needs a JSON object, such as {"age": 40, "housing": "rent"}.')
        return case
    return project.usual_case if row is None else project.row(row)
