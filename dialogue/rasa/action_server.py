"""The loopback server through which Rasa reaches the model: for its pipeline, its tracker store and its actions."""

import logging
import sys
from typing import Annotated, Any

import httpx
from fastapi import APIRouter, Body, Response
from fastapi.responses import JSONResponse
from pydantic_core import to_json
from rasa_sdk import Action, ActionExecutionRejection
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import ActionExecutor

from ciu.errors import SaywhyError
from ciu.inputs.values import plain
from dialogue.embedded import EmbeddedEngine
from dialogue.rasa.actions import SaywhyAction
from dialogue.rasa.conversations import Conversations
from dialogue.rasa.environment import ANSWER_SECONDS
from dialogue.rasa.errors import RasaError
from dialogue.rasa.names import ACTION_PREFIX, CASE, DECISION, action_names
from dialogue.rasa.private_server import PrivateServer
from dialogue.rasa.project import FAILED, FAILED_RESPONSES
from dialogue.rasa.terms import described
from dialogue.rasa.training import Assistant
from dialogue.rasa.understanding import Heard, Understanding
from dialogue.reading.intents.terms import masked_example
from dialogue.reading.reader import LONGEST_MESSAGE

logger = logging.getLogger(__name__)

Text = Annotated[str, Body(embed=True)]


def action_server(
    embedded: EmbeddedEngine, conversations: Conversations, assistant: Assistant, *, quiet: bool = True
) -> PrivateServer:
    """If `quiet`, a failure of saywhy's own actions is the caller's to report."""
    router, understanding = APIRouter(), Understanding(embedded, conversations)
    actions = _Actions(embedded, conversations, assistant)
    # The reader's first use is slow, and all of Rasa waits while its pipeline does.
    embedded.reader.split("Why? What can I do?")

    @router.post("/tokens")  # for version 1 of an exported project
    def questions(text: Text) -> list[dict[str, Any]]:
        reader = embedded.reader
        return [{"text": part, **described(reader.tokens(part))} for part in reader.split(text) or [text]]

    @router.post("/terms")
    def terms(text: Text) -> list[dict[str, Any]]:
        return [described(masked_example(text[:LONGEST_MESSAGE])), *questions(text)]

    @router.post("/assistant")
    def meet(prefix: Text, examples: dict[str, list[str]]) -> list[str]:
        return understanding.meet(prefix, examples)

    @router.post("/read")
    def read(heard: Heard) -> Response:
        reading = to_json(
            understanding.read(heard),
            inf_nan_mode="strings",
            fallback=lambda each: str(each) if plain(each) is each else plain(each),
        )
        return Response(reading, media_type="application/json")

    @router.post("/tracker")
    def keep_tracker(sender: Text, tracker: Annotated[str | None, Body()] = None) -> str | None:
        return conversations.tracker(sender, tracker)

    @router.post("/webhook")
    async def webhook(call: dict[str, Any]) -> Response:
        name = str(call.get("next_action"))
        is_saywhys = name.startswith(ACTION_PREFIX)
        try:
            if assistant.action_endpoint and not is_saywhys:
                reply = await _passed_on(call, assistant.action_endpoint)
                if not reply.is_success:
                    return Response(reply.content, reply.status_code, media_type="application/json")
                result = reply.json()
            else:
                result = done.model_dump() if (done := await actions.run(call)) else None
        except ActionExecutionRejection as rejection:
            return JSONResponse({"error": rejection.message, "action_name": rejection.action_name}, 400)
        except Exception as error:
            if not (quiet and is_saywhys):
                logger.error("%s failed: %s", name, error, exc_info=not isinstance(error, SaywhyError))
            # Rasa meets a failed action with silence.
            return JSONResponse(_apology(call)) if is_saywhys else JSONResponse({"error": "The action failed."}, 500)
        return JSONResponse(result if is_saywhys else _without_stale_decision(call, result))

    return PrivateServer(router)


class _Actions(ActionExecutor):
    """saywhy's actions, and those in a project's `actions` package if it has no server for them."""

    def __init__(self, embedded: EmbeddedEngine, conversations: Conversations, assistant: Assistant) -> None:
        super().__init__()
        for name in action_names():
            self.register_action(SaywhyAction(name, embedded, conversations))
        project = assistant.project
        if not assistant.action_endpoint and ((project / "actions").is_dir() or (project / "actions.py").is_file()):
            sys.path.insert(0, str(project))
            try:
                self.register_package("actions")
            except (Exception, SystemExit) as error:
                raise RasaError(
                    f"The actions in {project} can't be imported here ({error}). Install what they need beside saywhy, "
                    "or run their own server and name it as `action_endpoint` in endpoints.yml."
                ) from None

    def register_action(self, action: type[Action] | Action) -> None:
        if action is not SaywhyAction:  # register_package offers every subclass of Action that it can see
            super().register_action(action)


async def _passed_on(call: dict[str, Any], endpoint: dict[str, Any]) -> httpx.Response:
    """To the team's own action server, as Rasa would send it."""
    token = {endpoint.get("token_name", "token"): endpoint["token"]} if endpoint.get("token") else {}
    login = endpoint.get("basic_auth") or {}
    auth = (login["username"], login["password"]) if login else None
    try:
        async with httpx.AsyncClient(timeout=ANSWER_SECONDS, trust_env=False, auth=auth) as client:
            params = (endpoint.get("params") or {}) | token or None
            return await client.post(endpoint["url"], json=call, params=params, headers=endpoint.get("headers"))
    except httpx.HTTPError as error:
        raise RasaError(
            f"The assistant's own action server doesn't answer at {endpoint['url']} ({error}). Start it, or take "
            "`action_endpoint` out of endpoints.yml, and saywhy will run the `actions` package itself."
        ) from None


def _without_stale_decision(call: dict[str, Any], result: Any) -> Any:
    """Once the team's action changes the case, no story may branch on the last one's decision."""
    slots = (call.get("tracker") or {}).get("slots") or {}
    events = (result.get("events") if isinstance(result, dict) else None) or []
    chosen = [each.get("value") for each in events if (each.get("event"), each.get("name")) == ("slot", CASE)]
    if chosen and chosen[-1] != slots.get(CASE) and slots.get(DECISION) is not None:
        events.append(SlotSet(DECISION, None))
    return result


def _apology(call: dict[str, Any]) -> dict[str, Any]:
    responses = (call.get("domain") or {}).get("responses", {})
    worded = next((name for name in FAILED_RESPONSES if name in responses), None)
    return {"events": [], "responses": [{"response": worded} if worded else {"text": FAILED}]}
