"""The model's results for each group of a protected trait, whether or not the model is given that trait."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from ciu.facts.groups.mistakes import errors_of
from ciu.facts.groups.parts import FEW_VALUES, MOST_CATEGORIES, parts_by
from ciu.facts.groups.selection import Group
from nlg.lexicon.labels import looks_protected, value_label
from nlg.plans.groups.naming import TINY, Table, classed
from nlg.plans.groups.scores import score_text
from nlg.plans.groups.tables import NO_FIGURE, part_name, truth_column
from nlg.viewpoint import Viewpoint
from saywhy.loading.project import Project

Parts = Sequence[tuple[str, Group]]


def protected_groups(project: Project, view: Viewpoint, classes: Sequence[Viewpoint]) -> Iterator[dict[str, Any]]:
    """Of several classes with none preferred, each trait is shown for the one in which its groups differ most."""
    views = classes if view.audience.vocabulary.preferred is None else [view]
    everyone, space, vocabulary = Group.of(project.model), project.model.space, view.audience.vocabulary
    for name in (name for name in space.shown if vocabulary.terms[name].protected and not space[name].is_like_names):
        parts = [(part_name(view, each.conditions), each.group) for each in parts_by(everyone, name)]
        yield _compared(views, vocabulary.label(name), parts) | {"is_used": name in space.used}
    taken = {*space.dtypes, project.profile.target, project.profile.id}
    for name in (str(each) for each in project.reference if each not in taken and looks_protected(str(each))):
        if parts := _parts_of(everyone, project.reference[name]):
            yield _compared(views, value_label(name), parts) | {"is_used": False}


def _parts_of(everyone: Group, column: pd.Series) -> list[tuple[str, Group]]:
    """For a column that is no input."""
    if pd.api.types.is_numeric_dtype(column) and column.nunique() > FEW_VALUES:
        fifths = column.groupby(pd.qcut(column, 5, duplicates="drop"), observed=True)
        named = [(f"{each.min():g} to {each.max():g}", column.between(each.min(), each.max())) for _, each in fifths]
    elif column.nunique() <= MOST_CATEGORIES:
        named = [(value_label(each), column == each) for each in sorted(column.dropna().unique(), key=str)]
    else:
        return []
    named += [("missing", column.isna())] * bool(column.isna().any())
    return [(name, everyone.only(is_in.fillna(False).to_numpy(dtype=bool))) for name, is_in in named]


def _compared(views: Sequence[Viewpoint], label: str, parts: Parts) -> dict[str, Any]:
    """A group of a few gets no figures: they would be luck, and could single someone out."""
    large = [(name, group) for name, group in parts if len(group) >= TINY]
    view = max(views, key=lambda each: np.ptp([_result(each, group)[0] for _, group in large] or [0]))
    results = [_result(view, group) for _, group in large]
    show = view.show if view.is_value else view.language.percent
    figure = f"average {view.realiser.bare(view.estimate)}" if view.is_value else classed(view, view.aim)
    head = [label, "number", figure, "95% interval"]
    rows = [
        [
            name,
            view.language.number(len(group)),
            show(mean),
            " to ".join(view.language.share_unit(show(low), show(high))),
        ]
        for (name, group), (mean, low, high) in zip(large, results, strict=True)
    ]
    if any(len(group.labelled) for _, group in large):
        head += [truth_column(view, view.about, ()).head, "mean error" if view.is_value else "error rate"]
        rows = [row + _against_truth(view, group.labelled) for row, (_, group) in zip(rows, large, strict=True)]
    facts = {"label": label, "table": Table(head, rows), "small": len(parts) - len(large), "ends": []}
    if len(large) < 2:
        return facts
    lowest, *_, highest = np.argsort([mean for mean, _, _ in results], kind="stable")
    is_wanted = not view.is_value and view.aim == view.audience.vocabulary.preferred and results[highest][0] > 0
    return facts | {
        "figure": f"the {figure}" if view.is_value else f"the share {figure}",
        "ends": [{"name": large[at][0], "figure": show(results[at][0])} for at in (lowest, highest)],
        "is_clear": results[lowest][2] < results[highest][1],
        "ratio": results[lowest][0] / results[highest][0] if is_wanted else None,
    }


def _result(view: Viewpoint, group: Group) -> tuple[float, float, float]:
    """The share that gets the outcome, or the mean estimate, with the ends of its 95% interval."""
    if view.is_value:
        mean, margin = group.predicted.mean(), stats.t.ppf(0.975, len(group) - 1) * stats.sem(group.predicted)
        return mean, mean - margin, mean + margin
    test = stats.binomtest(int(np.sum(group.predicted == view.aim)), len(group))
    return test.statistic, *test.proportion_ci(method="wilson")


def _against_truth(view: Viewpoint, known: Group) -> list[str]:
    if len(known) < TINY:
        return [NO_FIGURE, NO_FIGURE]
    actual = (
        view.show(known.truth.mean()) if view.is_value else view.language.percent(np.mean(known.truth == view.about))
    )
    return [actual, score_text(view, "mae" if view.is_value else "error_rate", errors_of(known).mean())]
