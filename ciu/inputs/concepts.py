"""Resolves concepts, which may nest, into the inputs that they stand for."""

from collections.abc import Mapping, Sequence

from ciu.errors import SaywhyError, nearest
from ciu.inputs.description import Input
from ciu.inputs.rules import in_dependency_order

MAX_DEPTH = 20


def members_by_name(inputs: Sequence[Input], concepts: Mapping[str, Sequence[str]]) -> dict[str, tuple[int, ...]]:
    """The inputs' positions for every input, one-hot column and concept."""
    members: dict[str, tuple[int, ...]] = {
        name: (index,) for index, each in enumerate(inputs) for name in (*each.columns, each.name)
    }
    for name, parts in concepts.items():
        if name in members:
            raise SaywhyError(f"The concept {name!r} has the name of a column. Give it another.")
        if not parts:
            raise SaywhyError(f"The concept {name!r} has no members.")
        for part in parts:
            if part not in members and part not in concepts:
                hint = nearest(part, [*members, *concepts])
                raise SaywhyError(f"The concept {name!r} names {part!r}, which isn't an input. {hint}")
    depth = dict.fromkeys(members, 0)
    for name in in_dependency_order(concepts, "concepts"):
        if name in concepts:
            members[name] = tuple(sorted({index for part in concepts[name] for index in members[part]}))
            depth[name] = 1 + max(depth[part] for part in concepts[name])
            if depth[name] > MAX_DEPTH:
                raise SaywhyError(f"Concepts may nest {MAX_DEPTH} deep; {name!r} goes deeper.")
    return members
