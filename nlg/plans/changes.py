"""Changed values and what they do: what-ifs, corrections and undoing them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ciu.facts.records import Enough, Variant
from nlg.findings import remedy_of
from nlg.message import Message
from nlg.realisers.names import Mention
from nlg.viewpoint import Viewpoint

# A move smaller than this share of the output's range is no move to speak of.
HARDLY = 0.005
# Nor is one of this share of a predicted number too small to tell.
NOTICEABLE = 0.01


@dataclass(frozen=True)
class Edit:
    new: Mention
    old: Mention
    instead_of: str
    """The old value, without a unit that the new one has just given; empty for a fact or a missing value."""


@dataclass(frozen=True)
class Shift:
    """How the measure moves between two predictions."""

    direction: str
    """Rise, fall, hardly or none."""
    before: str
    after: str
    start: str
    """`before`, without a unit that `after` is about to give."""
    is_same_outcome: bool
    falls_short: bool
    """Whether it moves toward the result that is hoped for, and doesn't get there."""
    is_bound: bool
    """Whether `after` is "under 1%" or "over 99%"."""


def edits_of(view: Viewpoint, changes: Mapping[str, Any]) -> list[Edit]:
    edits = []
    for name, value in changes.items():
        new, old = view.realiser.mention(name, value), view.mention(name)
        amount, _, unit = old.value.partition(" ")
        is_quantity = not (view.audience.vocabulary.space[name].is_category or old.is_coded or new.is_coded)
        instead_of = amount if is_quantity and unit and new.value.partition(" ")[2] == unit else old.quoted
        edits.append(Edit(new, old, "" if new.is_fact or old.is_fact or old.is_missing else instead_of))
    return edits


def shift_of(view: Viewpoint, after: Viewpoint) -> Shift:
    low, high = view.background.output_range
    move, is_same_outcome = after.out - view.out, view.prediction.chosen == after.prediction.chosen
    direction = "rise" if move > 0 else "fall"
    is_slight = abs(move) < HARDLY * view.yardstick * (high - low)
    is_slight = is_slight and not (view.is_value and abs(move) >= NOTICEABLE * abs(view.out))
    if is_same_outcome and (is_slight or view.figure == after.figure):
        direction = "hardly"
    if abs(move) <= 1e-12 * (high - low):
        direction = "none"
    start = view.language.share_unit(view.figure, after.figure)[0]
    falls_short = is_same_outcome and direction in ("rise", "fall") and move * view.liking > 0 and not after.is_welcome
    return Shift(direction, view.figure, after.figure, start, is_same_outcome, falls_short, view.is_bound(after.out))


def plan_what_if(view: Viewpoint, variant: Variant, vague: Mapping[str, str]) -> Message:
    """`vague` has "higher" or "lower" for each input whose new value was chosen for the asker."""
    facts = _changed(view, variant)
    edits = {edit.new.input: edit for edit in (*facts["edits"], *facts["unchanged"])}
    facts["chosen_values"] = [(edits[name].new, how) for name, how in vague.items() if edits[name] in facts["edits"]]
    facts["at_limit"] = [(edits[name].new, how) for name, how in vague.items() if edits[name] in facts["unchanged"]]
    facts["unchanged"] = [edit for edit in facts["unchanged"] if edit.new.input not in vague]
    return Message("what_if", view, facts)


def plan_enough(view: Viewpoint, name: str, enough: Enough | None, *, is_exact: bool, with_others: bool) -> Message:
    """After a what-if that falls short: the value of the changed input that would do."""
    facts = {"input": view.mention(name), "remedy": enough and remedy_of(view, enough)}
    return Message("enough", view, facts | {"is_exact": is_exact, "with_others": with_others})


def plan_correction(view: Viewpoint, variant: Variant, *, contact: str | None) -> Message:
    return Message("correction", view, _changed(view, variant) | {"contact": contact})


def _changed(view: Viewpoint, variant: Variant) -> dict[str, Any]:
    after, edits = view.after(variant.prediction), edits_of(view, variant.changes)
    is_new = {name: value != view.prediction.values[name] for name, value in variant.changes.items()}
    return {
        "edits": [edit for edit in edits if is_new[edit.new.input]],
        "unchanged": [edit for edit in edits if not is_new[edit.new.input]],
        "after": after,
        "shift": shift_of(view, after),
    }


def plan_undo(
    view: Viewpoint, *, is_reset: bool, was_what_if: bool, row: Any, changed: Sequence[str], corrected: Sequence[str]
) -> Message:
    facts = {
        "is_reset": is_reset,
        "was_what_if": was_what_if,
        "row": row,
        "restored": [view.mention(name) for name in changed] if row is None and len(changed) <= 3 else [],
        "corrected": [view.mention(name) for name in corrected if name not in changed],
    }
    return Message("undo", view, facts)
