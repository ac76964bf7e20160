"""The loopback server through which Rasa reaches the model: placeholders for its tokenizer, and the actions."""

import logging
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Body
from fastapi.responses import JSONResponse
from rasa_sdk import ActionExecutionRejection

from ciu.errors import SaywhyError
from dialogue.embedded import EmbeddedEngine
from dialogue.rasa.actions import Actions
from dialogue.rasa.conversations import SenderConversations
from dialogue.rasa.private_server import PrivateServer
from dialogue.rasa.terms import described

logger = logging.getLogger(__name__)


def action_server(
    embedded: EmbeddedEngine, conversations: SenderConversations, project: Path, *, quiet: bool = True
) -> PrivateServer:
    """Unless `quiet`, it logs each action that fails."""
    router, actions = APIRouter(), Actions(embedded, conversations, project)
    # The reader's first use is slow, and all of Rasa waits while its tokenizer does.
    embedded.reader.split("Why? What can I do?")

    @router.post("/tokens")
    def tokens(text: Annotated[str, Body(embed=True)]) -> list[dict[str, Any]]:
        reader = embedded.reader
        return [{"text": part, **described(reader.tokens(part))} for part in reader.split(text) or [text]]

    @router.post("/webhook")
    async def webhook(call: dict[str, Any]) -> JSONResponse:
        try:
            result = await actions.run(call)
        except ActionExecutionRejection as rejection:
            return JSONResponse({"error": rejection.message, "action_name": rejection.action_name}, 400)
        except Exception as error:
            if not quiet:
                is_bug = not isinstance(error, SaywhyError)
                logger.error("%s failed: %s", call.get("next_action"), error, exc_info=is_bug)
            return JSONResponse({"error": "The action failed."}, 500)
        return JSONResponse(result.model_dump() if result else None)

    return PrivateServer(router)
