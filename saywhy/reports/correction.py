"""What a correction changed: in words, in figures for a program, and as curves before and after."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ciu.facts.groups.mistakes import weak_spot
from ciu.facts.groups.selection import Group
from ciu.facts.overall import line_codes, lines_along
from nlg.message import Message
from nlg.plans.groups.naming import view_of_many, where_clause
from nlg.plans.groups.scores import SCORE_NAMES
from nlg.viewpoint import Viewpoint
from saywhy.correcting.correction import Correction
from saywhy.correcting.rules import Direction, Rule
from saywhy.letters.formats.blocks import blocks_of
from saywhy.letters.formats.plain import text_of
from saywhy.letters.record import plain_json
from saywhy.loading.project import Project
from saywhy.pictures import many
from saywhy.pictures.canvas import TRACK, Drawing
from saywhy.reports.document import FRAME, as_document

PAGE, FIGURES = "correction.html", "correction.json"
CURVED_CASES = 200


class Account:
    def __init__(self, project: Project, correction: Correction, *, is_given_data: bool) -> None:
        self._project, self._correction = project, correction
        self._view = view = view_of_many(project.audiences["expert"], project.model.background)
        rules = [
            _stated(view, rule) | {"cases": len(before), "before": int(before.sum()), "after": int(after.sum())}
            for rule, before, after in zip(correction.lesson.rules, *correction.broken, strict=True)
        ]
        everyone, attempt = Group.of(project.model), correction.attempt
        now = Group(project.model, everyone.positions, everyone.rows, attempt.runner.outputs(everyone.rows))
        moves = (
            np.abs(now.predicted - everyone.predicted) if view.is_value else 1.0 * (now.predicted != everyone.predicted)
        )
        before, after = correction.scores
        names = [name for name in ("accuracy", "auc", "mae", "r2") if not np.isnan(before.get(name, np.nan))]
        violations = {when: sum(each[when] for each in rules) for when in ("before", "after")}
        self._figures = {
            "version": 1,
            "tolerance": correction.lesson.tolerance,
            "violations": violations,
            "rules": [{key: each[key] for key in ("input", "cases", "before", "after")} for each in rules],
            "held_out": {
                "before": {name: before[name] for name in names},
                "after": {name: after[name] for name in names},
            },
            "held_out_rows": correction.scored,
            "is_cross_validated": correction.is_cross_validated,
            "training_rows": len(correction.lesson.real.codes),
            "example_rows": attempt.example_rows,
            "settings": dict(attempt.fitter.settings),
            "changed_decisions": None if view.is_value else int(moves.sum()),
        }
        spot = weak_spot(everyone, moves)
        self._facts = self._figures | {
            "rules": rules,
            "has_helped": correction.has_helped,
            "gone": 1 - violations["after"] / max(1, violations["before"]),
            "scores": [_change(view, name, before[name], after[name]) for name in names],
            "doubt": _error(view, correction.doubt) if view.is_value else f"{100 * correction.doubt:.1f} points",
            "is_worse": _loss(view, correction) > correction.doubt,
            "allowed": view.show_gap(correction.lesson.tolerance),
            "reference_rows": len(everyone),
            "most_changed": spot and {"size": spot.size, "where": where_clause(view, spot.conditions)},
            "constraint": attempt.fitter.constraint if any(each["way"] for each in rules) else None,
            "is_unsure_of_data": project.profile.training.used_data is None and not is_given_data,
        }

    def text(self) -> str:
        return text_of(blocks_of(Message("report_corrected", self._view, self._facts)))

    def write(self, folder: Path) -> None:
        (folder / FIGURES).write_text(json.dumps(self._figures, indent=2, default=plain_json) + "\n")
        drawn = list(_curves(self._view, self._project, self._correction))
        page = Message("report_correction", self._view, self._facts | {"pictures": len(drawn)})
        (folder / PAGE).write_bytes(as_document(page, drawn))


def _error(view: Viewpoint, size: float) -> str:
    return view.show_in_full(float(f"{size:.3g}"))


def _stated(view: Viewpoint, rule: Rule) -> dict[str, Any]:
    view = view if view.is_banded or view.is_value else view.toward(rule.output)
    words = {"where": where_clause(view, rule.where), "measure": view.estimate, "input": None, "way": 0}
    if isinstance(rule, Direction):
        return words | {"input": rule.input, "named": view.realiser.mention(rule.input, None), "way": rule.slope}
    limits = [None if each is None else view.show(each) for each in rule.stated]
    return words | {"limits": limits, "outcome": None if rule.outcome is None else view.outcomes[rule.outcome].name}


def _change(view: Viewpoint, name: str, before: float, after: float) -> dict[str, str]:
    def show(score: float) -> str:
        return f"{100 * score:.1f}%" if name == "accuracy" else _error(view, score) if name == "mae" else f"{score:.3f}"

    return {"name": SCORE_NAMES[name], "before": show(before), "after": show(after)}


def _loss(view: Viewpoint, correction: Correction) -> float:
    before, after = correction.scores
    return after["mae"] - before["mae"] if view.is_value else before["accuracy"] - after["accuracy"]


def _curves(view: Viewpoint, project: Project, correction: Correction) -> Iterator[Drawing]:
    """For a bound, along the first input that marks out its region."""
    runner, everyone = project.model.runner, Group.of(project.model).sample(10 * CURVED_CASES)
    for number, rule in enumerate(correction.lesson.rules, 1):
        name = rule.input if isinstance(rule, Direction) else rule.where[0][0][0]
        rows, codes = rule.cases(everyone)[:CURVED_CASES], line_codes(runner, runner.space.position[name])
        if len(rows) and len(codes) > 1 and not runner.space[name].is_like_names:
            after, before = (lines_along(each, rows, name, codes) for each in (correction.attempt.runner, runner))
            means = {
                when: each.outputs[:, :, rule.output].mean(axis=0)
                for when, each in (("after", after), ("before", before))
            }
            about = view if view.is_banded or view.is_value else view.toward(rule.output)
            note = f"Rule {number}. The average, with everything else the same."
            is_partial = isinstance(rule, Direction) and any(each[0] == name for some in rule.where for each in some)
            is_shaded = is_partial and not runner.space[name].is_category
            drawing = many.average_lines(
                about, after, means, note + " The rule's stretch is shaded." * is_shaded, FRAME
            )
            if is_shaded and isinstance(rule, Direction):
                drawing.axes.axvspan(
                    max(codes[0], rule.codes[0]), min(codes[-1], rule.codes[-1]), color=TRACK, zorder=0
                )
            yield drawing
