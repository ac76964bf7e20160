"""Where the model goes against the direction that is expected of an input."""

from collections.abc import Iterator

import numpy as np

from ciu.facts.expectations import pulls_the_wrong_way
from ciu.measuring.grid import grid
from nlg.lexicon.levels import CI_FLOOR
from saywhy.check.findings import Finding, Level, some
from saywhy.check.survey import Survey

# From this rank correlation with the output, a direction is evident enough to propose.
EVIDENT = 0.15
MOST_PROPOSED = 12


def against_expectation(survey: Survey) -> Iterator[Finding]:
    for name, slope in survey.vocabulary.expected_slopes(survey.hoped).items():
        is_reason, is_somewhere = _against(survey, survey.space.position[name], slope)
        if not (is_reason | is_somewhere).any():
            continue
        rows = survey.rows[is_reason].tolist()
        as_reason = (
            f"It would be given as a reason the wrong way round in {len(rows)} (row{'s' * (len(rows) > 1)} "
            f"{some(rows, 4)})."
            if rows
            else "It is never a reason the wrong way round."
        )
        yield Finding(
            "against_expectation",
            Level.WARNING if is_reason.any() else Level.NOTE,
            f"The model goes against `expect: {survey.vocabulary.terms[name].expect}` for {name}, somewhere in its "
            f"range, in {survey.share_of(is_somewhere | is_reason)}. {as_reason}",
            "A letter that gives such a reason is held. Retrain with a monotonic constraint on this input, or run "
            "`saywhy correct`.",
            (name,),
        )


def likely_directions(survey: Survey) -> Iterator[Finding]:
    """Only where the profile says which decision is the better one."""
    vocabulary, space = survey.vocabulary, survey.space
    if vocabulary.preferred is None or not (len(vocabulary.outcomes) == 2 or vocabulary.is_banded):
        return
    sign, proposed = -1 if vocabulary.is_banded and vocabulary.preferred == 0 else 1, {}
    for described in (space.inputs[index] for index in survey.strongest):
        term = vocabulary.terms[described.name]
        if not (term.expect or term.protected or described.is_hidden or described.is_category):
            correlation = sign * survey.model.correlation(described.name, survey.hoped)
            if abs(correlation) >= EVIDENT:
                proposed[described.name] = f"{described.name} ({'up' if correlation > 0 else 'down'})"
    if proposed:
        yield Finding(
            "likely_direction",
            Level.NOTE,
            f"The data suggests a direction that isn't declared for {some(list(proposed.values()), MOST_PROPOSED)}.",
            "Where you agree, add it as `expect`. Advice then keeps to it, and a letter that goes against it is held.",
            tuple(proposed),
        )


def _against(survey: Survey, index: int, slope: int) -> tuple[np.ndarray, np.ndarray]:
    """By case: whether it would be a reason the wrong way round, and whether its curve turns back noticeably."""
    described, weights = survey.space.inputs[index], grid(survey.runner, index).weights
    codes, outputs = survey.sweep(index)
    lines = outputs[:, :, survey.hoped]
    is_wrong = [
        pulls_the_wrong_way(described, case[index], codes, weights, own - line, slope)
        for case, own, line in zip(survey.cases, survey.out[:, survey.hoped], lines, strict=True)
    ]
    ranked = slope * lines[:, described.is_ranked(codes)]
    fall = np.nan_to_num(np.fmax.accumulate(ranked, axis=1) - ranked).max(axis=1, initial=0)
    least = CI_FLOOR * survey.yardstick * survey.runner.output_span
    return np.array(is_wrong) & survey.is_reason[:, index], fall >= least
