"""Other cases beside this one."""

from collections.abc import Sequence

from ciu.facts.records import Effects, OtherCase, Variant
from nlg.message import Message
from nlg.plans.changes import HARDLY, edits_of, shift_of
from nlg.viewpoint import Viewpoint

MOST_DIFFERENCES = 3


def plan_similar(view: Viewpoint, effects: Effects, others: Sequence[OtherCase], outcome: int | None) -> Message:
    """Each case is told by its differences, those in the inputs that matter most here first."""
    own = view.prediction.values
    names = sorted(own, key=lambda name: -effects[name][view.about].ci)
    cases = []
    for other in others:
        theirs = view.after(other.prediction)
        different = [name for name in names if other.prediction.values[name] != own[name]]
        cases.append(
            {
                "row": other.row,
                "view": theirs,
                "differences": [theirs.mention(name) for name in different[:MOST_DIFFERENCES]],
                "untold": len(different[MOST_DIFFERENCES:]),
            }
        )
    return Message("similar", view, {"cases": cases, "wanted": None if outcome is None else view.outcomes[outcome]})


def plan_contrast(view: Viewpoint, other: OtherCase, swaps: Sequence[Variant]) -> Message:
    """`swaps` gives this case each of the other's values in turn. Those that close the gap most explain it."""
    theirs = view.after(other.prediction)
    low, high = view.background.output_range
    sign = 1 if theirs.out >= view.out else -1
    pulls = [(sign * (swap.prediction.outputs[view.about] - view.out), swap) for swap in swaps]
    pulls = sorted((each for each in pulls if each[0] >= HARDLY * (high - low)), key=lambda each: -each[0])
    main = [swap for pull, swap in pulls[:MOST_DIFFERENCES] if pull >= 0.2 * pulls[0][0]]
    facts = {
        "row": other.row,
        "theirs": theirs,
        "shift": shift_of(view, theirs),
        "differences": len(swaps),
        "swaps": [{"edit": edits_of(view, s.changes)[0], "after": view.after(s.prediction)} for s in main],
    }
    return Message("contrast_unnamed" if other.row is None else "contrast", view, facts)
