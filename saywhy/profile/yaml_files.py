"""Reads YAML within limits, and without the surprises of YAML 1.1."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from ciu.errors import SaywhyError
from saywhy.text_files import open_text

MAX_BYTES = 2_000_000
MAX_DEPTH = 20
MAX_VALUES = 200_000

_TOO_DEEP = f"this nests deeper than the limit of {MAX_DEPTH} levels"
_TAG = "tag:yaml.org,2002:"
# Words and codes that YAML 1.1 would turn into something else: no, off, 007 and 10:30.
_PLAIN_TEXT = re.compile(r"(?i:yes|no|on|off)|0\d+|\d+(:\d+)+|=")
_FastestLoader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Loader(_FastestLoader):
    def resolve(self, kind: type, value: Any, implicit: Any) -> str:
        is_text = kind is yaml.ScalarNode and _PLAIN_TEXT.fullmatch(value)
        return f"{_TAG}str" if is_text else super().resolve(kind, value, implicit)

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        lines: dict[Any, int] = {}
        for key, _ in node.value if isinstance(node, yaml.MappingNode) else ():
            if isinstance(key, yaml.ScalarNode) and key.tag != f"{_TAG}merge":
                if (name := self.construct_object(key)) in lines:
                    raise _refusal(f"the key {key.value!r} is already on line {lines[name]}; keep one of them", key)
                lines[name] = key.start_mark.line + 1
        return super().construct_mapping(node, deep)


@dataclass
class _Extent:
    anchor: str | None = None
    values: int = 1
    depth: int = 0


def read_yaml(path: Path) -> Any:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise SaywhyError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB for a profile.")
        with open_text(path) as file:
            text = file.read()
        _check_extent(text)
        return yaml.load(text, _Loader)
    except SaywhyError:
        raise
    except OSError as error:
        raise SaywhyError(f"Can't read the profile {path}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        raise SaywhyError(f"{path}, {_mistake(error, text.splitlines())}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise SaywhyError(f"{path} is not valid YAML: {str(error).splitlines()[0]}.") from None


def _check_extent(text: str) -> None:
    """Counts each alias as all that it stands for, before anything is built."""
    unfinished, anchored = [_Extent()], dict[str | None, _Extent]()
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            unfinished.append(_Extent(event.anchor))
            finished = _Extent(values=0, depth=-1)
        elif isinstance(event, yaml.CollectionEndEvent | yaml.ScalarEvent):
            finished = _Extent(event.anchor) if isinstance(event, yaml.ScalarEvent) else unfinished.pop()
            anchored[finished.anchor] = finished
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchored:
                raise _refusal(f"*{event.anchor} must come after the whole of &{event.anchor}", event)
            finished = anchored[event.anchor]
        else:
            continue
        parent = unfinished[-1]
        parent.values += finished.values
        parent.depth = max(parent.depth, finished.depth + 1)
        if len(unfinished) - 1 + finished.depth > MAX_DEPTH:
            raise _refusal(_TOO_DEEP, event)
        if parent.values > MAX_VALUES:
            raise _refusal(f"with its aliases written out, this is over the limit of {MAX_VALUES:,} values", event)


class _Refusal(yaml.MarkedYAMLError):
    """Valid YAML that a profile may not hold."""


def _refusal(problem: str, place: Any) -> _Refusal:
    return _Refusal(problem=problem, problem_mark=place.start_mark)


def _mistake(error: yaml.MarkedYAMLError, lines: list[str]) -> str:
    mark = error.problem_mark or error.context_mark
    number = min(mark.line if mark else 0, len(lines) - 1)
    if isinstance(error, _Refusal):
        return f"line {number + 1}: {error.problem}."
    if "nesting depth" in str(error.problem):  # the parser's own limit, met while it looks ahead
        return f"line {number + 1}: {_TOO_DEEP}."
    began = error.context_mark.line if error.context_mark else number
    since = f" in what starts on line {began + 1}" if began < number else ""
    if "\t" in lines[number]:
        advice = "Indent with spaces, not tabs."
    else:
        advice = (
            "Check the indentation, and put quotes round text that holds a colon or starts with a sign like % or >."
        )
    return f"line {number + 1}: this is not valid YAML ({error.problem}{since}). {advice}"
