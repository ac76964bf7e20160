"""Arguments that several commands share."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from ciu.errors import SaywhyError

if TYPE_CHECKING:
    from saywhy.explainer import Case, Explainer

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


def chosen_case(explainer: "Explainer", row: int | None, case_json: str | None) -> "Case":
    """The case that `--row` or `--case` names; else the profile's `case`, else the first row."""
    reference = explainer._reference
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
    if row is None and explainer._profile.case is not None:
        return explainer._profile.case
    if not 0 <= (row or 0) < len(reference):
        raise SaywhyError(f"There is no row {row}. --row counts from 0, and the last is {len(reference) - 1}.")
    return reference.iloc[[row or 0]]
