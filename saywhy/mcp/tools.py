"""The tools: what each takes, and its answer or a message that says what to correct."""

import json
from typing import Any

from mcp import types
from pydantic import ValidationError

from ciu.errors import CaseError, SaywhyError, nearest
from saywhy.asking.answerer import Answerer
from saywhy.asking.changes import checked_value
from saywhy.asking.questions import CaseQuestions
from saywhy.asking.requests import REQUESTS, mistake
from saywhy.asking.responses import Answer
from saywhy.mcp.access import Access
from saywhy.mcp.description import describe_model
from saywhy.mcp.schemas import arguments_schema

DESCRIBE = "describe_model"

_ABOUT_DESCRIBE = (
    "The model's inputs with their units, ranges and categories, its outcomes, and its concepts (named groups of "
    "inputs). Call this first."
)
_READS_ONLY = types.ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)


class Tools:
    def __init__(self, access: Access) -> None:
        self._access, self._answerer = access, Answerer(access.project)
        if access.own_case is not None:
            self._answerer.dialogue.start(access.own_case, access.audience, access.scope)  # a bad one fails now
        no_arguments = {"type": "object", "properties": {}}
        describe = types.Tool(
            name=DESCRIBE, description=_ABOUT_DESCRIBE, input_schema=no_arguments, annotations=_READS_ONLY
        )
        self.listed = {DESCRIBE: describe} | {
            name: types.Tool(
                name=name,
                description=request.__doc__,
                input_schema=arguments_schema(access, request, is_first=not position),
                output_schema=Answer.model_json_schema(),
                annotations=_READS_ONLY,
            )
            for position, (name, request) in enumerate(REQUESTS.items())
        }

    def call(self, name: str, arguments: dict[str, Any]) -> types.CallToolResult:
        """A mistake comes back as a result, which the assistant sees and can correct."""
        try:
            content = describe_model(self._access) if name == DESCRIBE else self._answer(name, arguments)
        except SaywhyError as error:
            return types.CallToolResult(content=[types.TextContent(text=str(error))], is_error=True)
        text = types.TextContent(text=json.dumps(content, ensure_ascii=False))
        return types.CallToolResult(content=[text], structured_content=content)

    def _answer(self, name: str, given: dict[str, Any]) -> dict[str, Any]:
        access = self._access
        if name not in REQUESTS:
            raise SaywhyError(f"There is no tool called {name!r}. {nearest(name, self.listed)}")
        if unknown := [each for each in given if each not in REQUESTS[name].model_fields]:
            offered = ", ".join(self.listed[name].input_schema["properties"])
            raise SaywhyError(f"{name} has no argument {unknown[0]!r}. It takes {offered}.")
        arguments: dict[str, Any] = {"audience": access.audience} | {
            key: value for key, value in given.items() if value is not None
        }
        access.check(arguments)
        for key in ("case", "other"):
            if isinstance(arguments.get(key), dict):
                arguments[key] = self._with_known_categories(key, arguments[key])
        try:
            request = REQUESTS[name].model_validate(arguments)
        except ValidationError as error:
            raise SaywhyError(" ".join(mistake(each["loc"], each) for each in error.errors()[:5])) from None
        is_given = request.case is not None or request.row is not None
        case = request.chosen(access.project) if is_given or access.own_case is None else access.own_case
        return request.ask(CaseQuestions(self._answerer, case, request.audience, access.scope)).to_dict()

    def _with_known_categories(self, argument: str, case: dict[str, Any]) -> dict[str, Any]:
        """From an assistant, a category that the data lacks is far likelier a slip than a new one."""
        vocabulary = self._access.project.audiences[self._access.audience].vocabulary
        try:
            keys = vocabulary.space.find_columns(list(case))
            named = [name for name in vocabulary.space.names if name in keys and self._access.categories(name)]
            return case | {keys[name]: checked_value(vocabulary, name, case[keys[name]]) for name in named}
        except CaseError as error:
            raise CaseError(f"{argument}: {error}") from None
