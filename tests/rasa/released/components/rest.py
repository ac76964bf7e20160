"""Rasa's REST channel, except that a malformed request is refused. Left alone, it gets HTTP 200 with no message."""

from rasa.core.channels.rest import RestInput
from sanic.exceptions import InvalidUsage
from sanic.request import Request


class TextRestInput(RestInput):
    async def _extract_sender(self, req: Request) -> str:
        # Rasa would put every request that names no sender into one shared conversation.
        return str(_field(req, "sender", str, int))

    def _extract_message(self, req: Request) -> str:
        return str(_field(req, "message", str))


def _field(request: Request, name: str, *kinds: type) -> object:
    value = request.json.get(name) if isinstance(request.json, dict) else None
    if not isinstance(value, kinds):
        raise InvalidUsage(f"Send a JSON object whose `{name}` is text.")
    return value
