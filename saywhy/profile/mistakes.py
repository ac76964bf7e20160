"""Puts pydantic's findings about a profile into words that name the key and what would be right."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError

from ciu.errors import nearest

MOST_TOLD = 5

_WANTED = {
    "bool": "true or false",
    "dict": "a mapping, such as {name: value}",
    "finite": "a finite number",
    "float": "a number",
    "int": "a whole number",
    "list": "a list, such as [a, b]",
    "string": "text",
    "tuple": "two ends, such as [0, 100]",
}


def describe_mistakes(error: ValidationError, root: type[BaseModel]) -> str:
    """One line for each key that is wrong."""
    found: dict[str, str] = {}
    for each in error.errors():
        path, kind = _follow(root, each["loc"])
        key = re.sub(
            r"\.(number \d+)(\.?)", lambda found: f", {found[1]}{': ' * len(found[2])}", ".".join(map(str, path))
        )
        found.setdefault(key, f"{key} {_problem(each, kind, root)}")
    told = list(found.values())[:MOST_TOLD]
    told += [f"There are {len(found) - MOST_TOLD} more."] * (len(found) > MOST_TOLD)
    return told[0] if len(told) == 1 else "".join(f"\n  {line}" for line in told)


def _problem(error: Mapping[str, Any], kind: Any, root: type[BaseModel]) -> str:
    name, given = error["type"], _shortened(error["input"])
    if name in ("extra_forbidden", "invalid_key"):
        return f"is not a known key. {_hint(error['loc'][-1], kind, root)}"
    if name == "literal_error":
        return f"can't be {given}. Use {error['ctx']['expected']}."
    if name == "model_type":
        return f"needs keys of its own, not {given}. {nearest('', kind.model_fields)}"
    if name == "value_error":
        return f"{error['ctx']['error']}."
    if get_origin(kind) is tuple or any(get_origin(each) is tuple for each in get_args(kind)):
        return f"needs {_WANTED['tuple']}."
    if wanted := _WANTED.get(name.partition("_")[0]):
        return f"needs {wanted}, not {given}."
    return f"can't be {given}: {error['msg'].replace('Input', 'it', 1).replace('List', 'it', 1)}."


def _hint(key: Any, section: type[BaseModel], root: type[BaseModel]) -> str:
    homes = [home for home, each in _sections(root, "") if key in each.model_fields]
    if homes:
        return f"It belongs {f'under {homes[0]}' if homes[0] else 'at the top level, with no indent'}."
    return nearest(key, section.model_fields, most=20)


def _follow(root: type[BaseModel], location: tuple[Any, ...]) -> tuple[list[Any], Any]:
    """The profile's own keys in an error's location, and the type that they lead to or that lacks the last one."""
    kind: Any = root
    for depth, step in enumerate(location):
        kind = next((each for each in get_args(kind) if get_origin(each) is dict), kind)
        if _is_section(kind):
            if step not in kind.model_fields:
                return list(location[: depth + 1]), kind
            kind = kind.model_fields[step].annotation
        elif get_origin(kind) is dict:
            kind = get_args(kind)[1]
        elif get_origin(kind) is list and _is_section(get_args(kind)[0]):
            kind, location = get_args(kind)[0], (*location[:depth], f"number {step + 1}", *location[depth + 1 :])
        else:
            return list(location[:depth]), kind
    return list(location), kind


def _sections(kind: Any, path: str) -> Iterator[tuple[str, type[BaseModel]]]:
    if _is_section(kind):
        yield path, kind
        for name, field in kind.model_fields.items():
            yield from _sections(field.annotation, f"{path}.{name}".lstrip("."))
    elif get_origin(kind) is dict:
        yield from _sections(get_args(kind)[1], f"{path}.NAME")


def _is_section(kind: Any) -> bool:
    return get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, BaseModel)


def _shortened(given: Any) -> str:
    if isinstance(given, Mapping | list):
        return "a list" if isinstance(given, list) else "a mapping"
    return "nothing" if given is None else repr(given) if len(repr(given)) < 60 else f"{repr(given)[:57]}..."
