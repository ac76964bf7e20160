"""Where the model is wrong, for the report: its score in words, its mistakes in words, and a table."""

from typing import Any

import numpy as np

from ciu.facts.groups.mistakes import errors_of, weak_spot
from ciu.facts.groups.scores import scores_of
from ciu.facts.groups.selection import Group
from ciu.facts.model import ExplainedModel
from nlg.lexicon.labels import value_label
from nlg.message import Message
from nlg.plans.groups.naming import GroupWords, Table
from nlg.plans.groups.scores import plan_mistakes, plan_score
from nlg.plans.groups.tables import plan_against_truth
from nlg.viewpoint import Viewpoint
from saywhy.loading.assemble import truth_in
from saywhy.loading.project import Project


def errors_section(project: Project, view: Viewpoint, words: GroupWords) -> dict[str, Any]:
    everyone, provenance = Group.of(project.model), project.model.provenance
    if view.is_banded and (section := _by_band(project, view, words)):
        return section
    known, used_data = everyone.labelled, provenance.trained_on_reference
    score = plan_score(view, words, len(known), scores_of(everyone, view.about), (), provenance).text()
    if not len(known):
        return {"score": score, "mistakes": "", "errors": None}
    spot, figures = weak_spot(known, errors_of(known)), (known.predicted, known.truth)
    mistakes = plan_mistakes(view, words.again(), *figures, examples=None, weak_spot=spot, used_data=used_data)
    estimates = known.outputs[:, view.about]
    table = plan_against_truth(view, words, estimates, *figures, by_estimate=view.is_value, used_data=used_data)
    return {"score": score, "mistakes": mistakes.text(), "errors": table.facts["table"]}


def _by_band(project: Project, view: Viewpoint, words: GroupWords) -> dict[str, Any] | None:
    """The data's true results are of the score, and not of its bands."""
    runner, banded = project.model.runner.unbanded, project.model.runner.model.banded
    truth = truth_in(project.reference.get(project.profile.target), runner.model)
    if truth is None or banded is None:
        return None
    known, classes = Group.of(ExplainedModel(runner, (), truth)).labelled, runner.model.classes
    scores, bands = scores_of(known, banded[1]), project.model.choices[known.positions]
    actual, show = (known.truth == banded[1], view.language.percent) if classes else (known.truth, view.show)
    outcome = f"“{value_label(classes[banded[1]])}”" if classes else ""
    rows = [
        [view.outcomes[band].label, view.language.number(np.sum(bands == band)), show(actual[bands == band].mean())]
        for band in np.unique(bands)
    ]
    if np.isnan(scores.get("auc", 0)):
        return None
    facts = {"group": words, "outcome": outcome, "auc": scores.get("auc"), "error": view.show_gap(scores.get("mae", 0))}
    score = Message("report_bands", view, facts | {"used_data": project.model.provenance.trained_on_reference})
    head = ["band", words.cases, f"actually {outcome}" if classes else "actual average"]
    return {"score": score.text(), "mistakes": "", "errors": Table(head, rows)}
