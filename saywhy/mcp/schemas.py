"""Each tool's arguments as JSON Schema, in one model's own inputs, units, categories and classes."""

import json
from typing import Any

from saywhy.asking.requests import QuestionRequest
from saywhy.mcp.access import Access
from saywhy.mcp.description import describe_model

Schema = dict[str, Any]

# Past this many inputs, repeating them in every tool would crowd the assistant's context.
MOST_REPEATED = 25
_TYPES = {"number": "number", "integer": "integer", "date": "string"}


def arguments_schema(access: Access, request: type[QuestionRequest], *, is_first: bool) -> Schema:
    model = describe_model(access)
    inputs = model["inputs"]
    name = {"type": "string", "enum": [*(each["name"] for each in inputs), *model.get("concepts", ())]}
    names = {"type": "array", "items": name}
    case = _case(inputs) if is_first or len(inputs) <= MOST_REPEATED else {"type": "object"}
    row = {"type": "integer", "minimum": 0, "maximum": model.get("rows", 1) - 1}
    schemas: dict[str, Schema | None] = {
        "case": case if access.takes_cases else None,
        "row": row if access.takes_rows else None,
        "audience": {"type": "string", "enum": model["audiences"], "default": access.audience},
        "outcome": _outcome(model),
        "inputs": names | {"minItems": 1},
        "input": name,
        "keep": names,
        "changes": _changes(inputs),
        "other": {"anyOf": [case, row]} if access.takes_rows else case,
    }
    properties = {}
    for argument, field in request.model_fields.items():
        if schema := schemas[argument]:
            description = " ".join(filter(None, (field.description, schema.get("description"))))
            properties[argument] = schema | {"description": description}
    required = [argument for argument, field in request.model_fields.items() if field.is_required()]
    required += ["case"] * (not access.takes_rows and access.own_case is None)
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def _outcome(model: dict[str, Any]) -> Schema:
    if "outcomes" in model:
        return {"enum": [each["value"] for each in model["outcomes"]], "description": _labels(model["outcomes"])}
    output = model["output"]
    return {
        "anyOf": [{"type": "number"}, {"enum": ["higher", "lower"]}],
        "description": f"The number is the {output['label']}{_unit(output)}.",
    }


def _case(inputs: list[dict[str, Any]]) -> Schema:
    return {
        "type": "object",
        "properties": {each["name"]: _value(each) for each in inputs},
        "required": [each["name"] for each in inputs if "derived_from" not in each],
    }


def _changes(inputs: list[dict[str, Any]]) -> Schema:
    properties = {each["name"]: _value(each, or_relative=True) for each in inputs if "derived_from" not in each}
    return {"type": "object", "properties": properties, "minProperties": 1, "additionalProperties": False}


def _value(described: dict[str, Any], *, or_relative: bool = False) -> Schema:
    sentences = [f"{described['label']}{_unit(described)}{': ' * ('description' in described)}"]
    sentences[0] += f"{described.get('description', '').rstrip('.')}."
    schema: Schema = {}
    if "categories" in described:
        schema["enum"] = [each["value"] for each in described["categories"]] + [None] * described["may_be_missing"]
        sentences.append(_labels(described["categories"]))
    elif described["kind"] in _TYPES:
        types = [_TYPES[described["kind"]], *["string"] * or_relative, *["null"] * described["may_be_missing"]]
        schema["type"] = types[0] if len(set(types)) == 1 else list(dict.fromkeys(types))
        sentences.append("Usually {} to {}.".format(*described["range"]))
    return schema | {"description": " ".join(filter(None, sentences))}


def _unit(described: dict[str, Any]) -> str:
    if "scale" in described:
        return f", in units of {described['scale']:,.12g} {described.get('unit', '')}".rstrip()
    return f", in {described['unit']}" if "unit" in described else ""


def _labels(values: list[dict[str, Any]]) -> str:
    meanings = [
        f"{json.dumps(each['value'], ensure_ascii=False)} means {each['label']}"
        for each in values
        if each["label"].casefold() != str(each["value"]).casefold()
    ]
    return f"{'; '.join(meanings)}." if meanings else ""
