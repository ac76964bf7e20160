"""The model report. Its words come from `report.j2`, which has a "[picture]" for each drawing made here."""

import datetime
from collections.abc import Iterator
from typing import Any

import numpy as np

from ciu.facts.groups.records import Lines
from ciu.facts.groups.selection import Group
from ciu.facts.model import ExplainedModel
from ciu.facts.overall import Overall, line_codes, lines_along, overall
from nlg.lexicon.levels import CI_FLOOR
from nlg.message import Message
from nlg.plans.curves import course_of
from nlg.plans.groups.decisions import plan_predict
from nlg.plans.groups.naming import name_group, view_of_many
from nlg.realisers.english.inflection import plural
from nlg.viewpoint import Viewpoint
from saywhy.check.run import check
from saywhy.letters.fingerprints import model_prints
from saywhy.loading.project import Project
from saywhy.pictures import many
from saywhy.pictures.canvas import Drawing
from saywhy.reports.document import FRAME, as_document
from saywhy.reports.errors import errors_section
from saywhy.reports.protected import protected_groups

MOST_INPUTS = 12
MOST_CURVES = 6
MOST_CLASSES = 4
CURVED_CASES = 200


def model_report(project: Project, audience: str) -> bytes:
    model, everyone = project.model, Group.of(project.model)
    view = view_of_many(project.audiences[audience], model.background)
    inputs, *concepts = overall(model)
    ranked = _ranked(view, inputs, model.space.shown)
    main = [each["name"] for each in ranked if each["matters"]] or [ranked[0]["name"]]
    sample, views = everyone.sample(CURVED_CASES).rows, _views(view, everyone)
    curves = _curves(model, views, main, sample)
    words = name_group(view, (), len(everyone))
    facts = {
        "date": view.language.date(datetime.date.today()),
        "kind": model.provenance.kind,
        "prints": {name: digest[:12] for name, digest in model_prints(project).items()},
        "group": words,
        "results": plan_predict(view, words, everyone.outputs, None).text(),
        "is_of_classes": len(views) > 1,
        "inputs": ranked,
        "shown": min(len(ranked), MOST_INPUTS),
        "measured": len(inputs.rows),
        "is_exact": bool(inputs.spans.exact.all()),
        "swarms": len(views),
        "curves": [course_of(_most_moved(views, each), each) for each in curves],
        "curved": len(sample),
        "concepts": [each for one in concepts for each in _ranked(view, one, tuple(view.audience.vocabulary.concepts))],
        "concept_cases": next((len(each.rows) for each in concepts), 0),
        "protected": list(protected_groups(project, view, views)),
        "pseudo_examples": project.profile.training.pseudo_examples,
        "ruled": [view.audience.vocabulary.label(name) for name in _ruled_inputs(project)],
        "check": check(project),
    }
    message = Message("report", view, facts | errors_section(project, view, words))
    return as_document(message, _drawings(views, inputs, ranked[:MOST_INPUTS], curves))


def _curves(model: ExplainedModel, views: list[Viewpoint], main: list[str], rows: np.ndarray) -> list[Lines]:
    """Of the main inputs, and of any other that goes against what is expected of it."""
    space, terms = model.space, views[0].audience.vocabulary.terms
    first = [name for name in main if not space[name].is_like_names][:MOST_CURVES]
    names = dict.fromkeys([*first, *(name for name in space.shown if terms[name].expect)])
    codes = {name: line_codes(model.runner, space.position[name]) for name in names}
    curves = (lines_along(model.runner, rows, name, each) for name, each in codes.items() if len(each) > 1)
    return [each for each in curves if each.input in first or course_of(_most_moved(views, each), each)["unexpected"]]


def _ruled_inputs(project: Project) -> list[str]:
    terms, rules = project.audiences.default.vocabulary.terms, project.profile.corrections
    named = {name for each in rules for name in ([each.input] if each.input else each.where)}
    return [name for name in project.model.space.names if terms[name].expect or name in named]


def _views(view: Viewpoint, everyone: Group) -> list[Viewpoint]:
    """One for each of the commonest classes, where no one measure tells the whole story."""
    if len(view.outcomes) <= 2 or view.is_banded:
        return [view]
    counts = np.bincount(everyone.predicted, minlength=len(view.outcomes))
    return [view.toward(int(each)) for each in np.sort(np.argsort(-counts, kind="stable")[:MOST_CLASSES])]


def _most_moved(views: list[Viewpoint], lines: Lines) -> Viewpoint:
    return max(views, key=lambda view: np.ptp(lines.outputs[:, :, view.about].mean(axis=0)))


def _ranked(view: Viewpoint, measured: Overall, names: tuple[str, ...]) -> list[dict[str, Any]]:
    vocabulary, span = view.audience.vocabulary, measured.spans.output_span
    figures = sorted(zip(measured.spans.names, measured.ci, measured.influence, strict=True), key=lambda e: -e[1])
    return [
        {
            "name": name,
            "label": vocabulary.label(name),
            "members": [vocabulary.label(each) for each in vocabulary.space.told_as(name)],
            "ci": ci,
            "reach": view.show_gap(ci * span),
            "effect": view.show_gap(influence * span),
            "matters": ci >= CI_FLOOR * view.background.yardstick() / 2,
            "is_idle": ci == 0,
        }
        for name, ci, influence in figures
        if name in names
    ]


def _drawings(
    views: list[Viewpoint], inputs: Overall, shown: list[dict[str, Any]], curves: list[Lines]
) -> Iterator[Drawing]:
    yield many.mean_ci(views[0], "What matters overall", {each["name"]: each["ci"] for each in shown}, FRAME)
    spans, order = inputs.spans, np.random.default_rng(0).permutation(len(inputs.rows))
    for view in views:
        moves = spans.influence[order, :, view.about] * spans.output_span
        by_name = {each["name"]: moves[:, spans.names.index(each["name"])] for each in shown if not each["is_idle"]}
        yield many.beeswarm(view, by_name or {shown[0]["name"]: moves[:, 0]}, inputs.rows[order], FRAME)
    for lines in curves:
        means = {
            "" if view.is_value else view.target.label: lines.outputs[:, :, view.about].mean(axis=0) for view in views
        }
        each = f", and in grey some single {plural(views[0].audience.vocabulary.subject)}" * (len(views) == 1)
        yield many.average_lines(views[0], lines, means, f"The average, with everything else the same{each}.", FRAME)
