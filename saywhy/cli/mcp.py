"""`saywhy mcp`."""

import sys
from contextlib import redirect_stdout, suppress
from enum import StrEnum
from typing import Annotated

import typer

from ciu.extras import extra
from saywhy.cli.options import AudienceName, CaseJson, ProfileName, Row, TrustCode, chosen_case
from saywhy.loading.project import Project
from saywhy.mcp.access import Access


class ScopeName(StrEnum):
    all = "all"
    case = "case"


def mcp(
    profile: ProfileName,
    scope: Annotated[
        ScopeName, typer.Option(help="With case, the assistant sees no row of the reference data but its own case.")
    ] = ScopeName.all,
    row: Row = None,
    case: CaseJson = None,
    audience: AudienceName = "layperson",
    trust_code: TrustCode = False,
) -> None:
    """Offer the questions as tools to an LLM assistant, over the Model Context Protocol on standard input and output.

    --row or --case gives the case for calls that name none. With --scope case, it is the only one.
    """
    with extra("mcp", "The MCP server"):
        from saywhy.mcp.server import serve, server_for  # noqa: PLC0415
    with redirect_stdout(sys.stderr):  # what a model prints while it loads would break the protocol
        project = Project.load(profile, trust_code=trust_code)
        own_case = None if row is None and case is None else chosen_case(project, row, case)
        server = server_for(Access(project, scope.value, project.audiences[audience].name, own_case))
    with suppress(KeyboardInterrupt):
        serve(server)
