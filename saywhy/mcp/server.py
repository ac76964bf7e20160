"""Offers the tools on standard input and output."""

from importlib.metadata import version
from typing import Any

import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from saywhy.mcp.access import Access
from saywhy.mcp.tools import DESCRIBE, Tools

_INSTRUCTIONS = (
    f"These tools measure why one model decides as it does. Call {DESCRIBE} first. Each answer's `text` is checked "
    "against the model and fit to show as it is: quote it or its figures, and call a tool rather than guess what the "
    "model would do. `decision.value` is the probability of `decision.outcome`; the text may give that of another "
    "class, and `decision.probabilities` has them all. A reason's `side` is for or against the class `about`. The "
    "answers describe the model, not what would happen in the world. No call affects another."
)


def server_for(access: Access) -> Server:
    tools = Tools(access)

    async def list_tools(context: Any, parameters: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=list(tools.listed.values()))

    async def call_tool(context: Any, call: types.CallToolRequestParams) -> types.CallToolResult:
        return await anyio.to_thread.run_sync(tools.call, call.name, call.arguments or {})

    server = Server(
        "saywhy",
        version=version("saywhy"),
        instructions=_INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    server.middleware.clear()  # the SDK's default is telemetry
    return server


def serve(server: Server) -> None:
    async def run() -> None:
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    anyio.run(run)
