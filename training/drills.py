"""Makes up plain changes for a field. The batches are too varied to teach the mechanics of lists and directions."""

import random
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import yaml

from dialogue.example_files import Example, parse_example

_FRAMES = yaml.safe_load(Path(__file__).with_suffix(".yml").read_bytes())
_SLOT = re.compile(r"NAME(?::[a-z]+)?|TO|FROM|UP|DOWN|VALUE|OTHER|<\w+>")


def drill(inputs: Mapping[str, Any], names: Callable[[str], list[str]], dice: random.Random) -> Example:
    label = dice.choice(["what_if", "what_if", "set_case"])
    chosen = dice.sample(list(inputs), dice.choice([1, 1, 2, 2, 3, 4]))
    clauses = [_clause(name, inputs[name], dice.choice(names(name)[:2] + names(name)), label, dice) for name in chosen]
    return parse_example(
        f"{label} | {dice.choice(_FRAMES['openings'][label])} {dice.choice(_FRAMES['joiners']).join(clauses)}"
    )


def _clause(name: str, described: Mapping[str, Any], called: str, label: str, dice: random.Random) -> str:
    categories = dice.sample(list(described.get("values", ())), len(described.get("values", ())))

    def filled(found: re.Match[str]) -> str:
        slot = found[0]
        if slot.startswith("<"):
            return str(dice.choice(_FRAMES["words"][slot[1:-1]]))
        if slot.startswith("NAME"):
            return f"[{called}]({name}{slot.removeprefix('NAME')})"
        if slot in ("VALUE", "OTHER"):
            value, role = (categories[0], "to") if slot == "VALUE" else (categories[-1], "from")
            return (
                f"[{str(dice.choice([value, *described['values'][value]])).replace('_', ' ')}]({name}={value}:{role})"
            )
        return f"[{_amount(described, dice, is_step=slot in ('UP', 'DOWN'))}]({name}:{slot.lower()})"

    if categories or "range" not in described:
        return _SLOT.sub(filled, dice.choice(_FRAMES["categories" if categories else "flags"]))
    return _SLOT.sub(filled, dice.choice(_FRAMES["numbers"] + _FRAMES["supposed_numbers"] * (label == "what_if")))


def _amount(described: Mapping[str, Any], dice: random.Random, *, is_step: bool) -> str:
    (low, high), unit = described["range"], str(described.get("unit") or "") * (dice.random() < 0.4)
    if is_step and dice.random() < 0.2:
        return f"{dice.choice([5, 10, 20, 25, 50])}%"
    number = float(f"{abs(dice.uniform(low, high)) if not is_step else dice.uniform(0.03, 0.3) * (high - low):.2g}")
    figures = f"{max(1, round(number))}" if isinstance(low + high, int) else f"{number:g}"
    return f"{unit}{figures}" if unit in ("$", "£", "€") else f"{figures} {unit}".strip()
