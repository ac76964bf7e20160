"""What a correction changed: in words, in figures for a program, and as curves before and after."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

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
from saywhy.pictures.canvas import Drawing
from saywhy.reports.document import FRAME, as_document

PAGE, FIGURES = "correction.html", "correction.json"
CURVED_CASES = 200


def write_account(project: Project, correction: Correction, folder: Path, *, is_given_data: bool) -> str:
    """Gives the heart of it as text."""
    view, attempt = view_of_many(project.audiences["expert"], project.model.background), correction.attempt
    rules = [
        _stated(view, rule) | {"cases": len(before), "before": int(before.sum()), "after": int(after.sum())}
        for rule, before, after in zip(correction.lesson.rules, *correction.broken, strict=True)
    ]
    everyone = Group.of(project.model)
    outputs = attempt.runner.outputs(everyone.rows)
    names = [name for name in ("accuracy", "auc", "mae", "r2") if not np.isnan(correction.scores[0].get(name, np.nan))]
    figures = {
        "version": 1,
        "tolerance": correction.lesson.tolerance,
        "violations": {when: sum(each[when] for each in rules) for when in ("before", "after")},
        "held_out": {
            when: {name: each[name] for name in names}
            for when, each in zip(("before", "after"), correction.scores, strict=True)
        },
        "held_out_rows": correction.scored,
        "is_cross_validated": correction.is_cross_validated,
        "training_rows": len(correction.lesson.real.codes),
        "example_rows": sum(len(rows.codes) for _, rows in attempt.examples),
        "settings": dict(attempt.fitter.settings),
        "changed_decisions": None
        if view.is_value
        else int(np.sum(attempt.runner.rule.choose(outputs) != everyone.predicted)),
    }
    counts = [{key: each[key] for key in ("input", "cases", "before", "after")} for each in rules]
    (folder / FIGURES).write_text(json.dumps(figures | {"rules": counts}, indent=2, default=plain_json) + "\n")
    drawn = list(_curves(view, project, correction))
    facts = figures | {
        "rules": rules,
        "scores": [_change(view, name, *(each[name] for each in correction.scores)) for name in names],
        "doubt": view.show_gap(correction.doubt) if view.is_value else f"{100 * correction.doubt:.1f} points",
        "is_worse": _loss(view, correction) > max(correction.doubt, 0),
        "allowed": view.show_gap(correction.lesson.tolerance),
        "reference_rows": len(everyone),
        "constraint": attempt.fitter.constraint if any(each["way"] for each in rules) else None,
        "is_unsure_of_data": project.profile.training.used_data is None and not is_given_data,
        "pictures": len(drawn),
    }
    (folder / PAGE).write_bytes(as_document(Message("report_correction", view, facts), drawn))
    return text_of(blocks_of(Message("report_corrected", view, facts)))


def _stated(view: Viewpoint, rule: Rule) -> dict[str, Any]:
    view = view if view.is_banded or view.is_value else view.toward(rule.output)
    words = {"where": where_clause(view, rule.where), "measure": view.estimate, "input": None, "way": 0}
    if isinstance(rule, Direction):
        return words | {"input": rule.input, "named": view.realiser.mention(rule.input, None), "way": rule.slope}
    limits = [None if each is None else view.show(each) for each in rule.stated]
    return words | {"limits": limits, "outcome": None if rule.outcome is None else view.outcomes[rule.outcome].name}


def _change(view: Viewpoint, name: str, before: float, after: float) -> dict[str, str]:
    def show(score: float) -> str:
        return (
            f"{100 * score:.1f}%" if name == "accuracy" else view.show_gap(score) if name == "mae" else f"{score:.3f}"
        )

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
            yield many.average_lines(
                about, after, means, f"Rule {number}. The average, with everything else the same.", FRAME
            )
