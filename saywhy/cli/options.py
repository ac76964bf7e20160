"""Arguments that several commands share."""

from typing import Annotated

import typer

ProfileName = Annotated[
    str,
    typer.Argument(metavar="PROFILE", help="A saywhy.yaml, its folder, or an example: iris, loan, tumour, cars."),
]
AudienceName = Annotated[
    str, typer.Option("--audience", help="layperson, expert, analyst, or one that the profile adds.")
]
Row = Annotated[int | None, typer.Option("--row", help="A row of the reference data, counted from 0.")]
CaseJson = Annotated[str | None, typer.Option("--case", help="The case's values, as a JSON object.")]
TrustCode = Annotated[
    bool, typer.Option("--trust-code", help="Allow a model that runs code when loaded: a pickle or a function.")
]
