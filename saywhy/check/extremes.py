"""Whether the lowest and highest outputs, on which CI and CU rest, can be believed."""

from collections.abc import Iterator

import numpy as np
import scipy

from ciu.measuring.measure import measure_sets
from nlg.lexicon.language import ENGLISH, listed
from nlg.lexicon.rounding import decimals_for
from saywhy.check.findings import Finding, Level, some
from saywhy.check.survey import Survey

WELL_ABOVE_ONE = 1.5
MOST_VARIED = 30
MOST_SWEPT = 12
# A variant is remote if every real case differs from it by this share of a range, in the input or a partner.
REMOTE = 0.2
PARTNER_CORRELATION = 0.5
MOST_PARTNERS = 2
# A span is suspect if remote variants give half of it, and this much CI.
NOTICEABLE_CI = 0.1
SUSPECT_SHARE = 0.25


def extrapolation(survey: Survey) -> Iterator[Finding]:
    """Främling's test: CI over all inputs is about 1 unless the model leaves the range that it is known to have."""
    runner, varied = survey.runner, survey.strongest[:MOST_VARIED]
    if runner.model.gives_probabilities or not varied:
        return
    is_all = len(survey.space.inputs) <= MOST_VARIED
    members = tuple(range(len(survey.space.inputs))) if is_all else tuple(varied)
    spans = measure_sets(runner, survey.cases[:1], {"": members})
    effect = spans.effects(0, int(spans.ci[0, 0].argmax()))[0]
    if effect.ci <= WELL_ABOVE_ONE:
        return
    output, decimals = survey.vocabulary.output, decimals_for(runner.output_span)
    lowest, highest, low, high = (
        ENGLISH.quantity(round(each, decimals) * output.scale, output.unit)
        for each in (effect.cmin, effect.cmax, *runner.output_range)
    )
    yield Finding(
        "extrapolation",
        Level.WARNING,
        f"CI over {'all inputs' if is_all else f'the {len(members)} strongest inputs'} is {effect.ci:.1f}, and should "
        f"be about 1. With each input inside its range the model gives {lowest} to {highest}, though "
        f"{'the declared range is' if runner.declared_range else 'on the reference data it gives'} {low} to {high}.",
        "If such results are possible, widen `output.range`. If not, the model extrapolates badly: bound its output, "
        f"or narrow the `range` of the inputs that move it most ({listed(survey.names(varied[:3]))}).",
        survey.names(varied[:3]),
    )


def remote_extremes(survey: Survey) -> Iterator[Finding]:
    for index in survey.strongest[:MOST_SWEPT]:
        likeness = np.abs(survey.correlation[index])
        partners = [int(each) for each in np.argsort(-likeness)[:MOST_PARTNERS] if likeness[each] > PARTNER_CORRELATION]
        if not partners or index in survey.space.derived:
            continue
        whole, near = _spans(survey, index, partners)
        is_suspect = (whole - near >= NOTICEABLE_CI) & (near <= whole / 2)
        if is_suspect.mean() < SUSPECT_SHARE:
            continue
        name, others = survey.space.names[index], survey.names(partners)
        worst = int(np.argmax(np.where(is_suspect, whole - near, 0)))
        yield Finding(
            "remote_extremes",
            Level.WARNING,
            f"In {survey.share_of(is_suspect)}, most of the importance of {name} comes from values that no real case "
            f"has with a similar {listed(others)}. In row {survey.rows[worst]} its CI is {whole[worst]:.2f}, but "
            f"{near[worst]:.2f} near real cases.",
            f"If such combinations are impossible, give {name} a `range` that depends on {listed(others, 'or')}, or a "
            "`formula`. If they are only rare, put these inputs in one concept, and trust what-ifs on one alone less.",
            (name, *others),
        )


def outliers(survey: Survey) -> Iterator[Finding]:
    outside = {
        each.name: count
        for each, codes in zip(survey.space.inputs, survey.space.amounts(survey.runner.reference).T, strict=True)
        if not each.is_category and (count := int(((codes < each.low) | (codes > each.high)).sum()))
    }
    if outside:
        told = [f"{name} ({count:,} row{'s' * (count > 1)})" for name, count in outside.items()]
        yield Finding(
            "outliers",
            Level.NOTE,
            f"The reference data has values outside the range over which an input is varied: {some(told)}.",
            "Correct them if they are mistakes or stand for a missing value. If they are real, give the input a "
            "`range` that includes them.",
            tuple(outside),
        )


def _spans(survey: Survey, index: int, partners: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """For each case, the input's CI over its whole range, and over the values that lie near a real case."""
    codes, outputs = survey.sweep(index)
    each, places = np.arange(len(survey.cases)), [index, *partners]
    variants = np.repeat(survey.cases[:, None], len(codes), axis=1)
    variants[:, :, index] = codes
    variants = survey.space.vary(variants.reshape(-1, variants.shape[2]), survey.cases.repeat(len(codes), axis=0))
    real = scipy.spatial.KDTree(_scaled(survey, survey.real, places))
    gaps = real.query(_scaled(survey, variants, places), p=np.inf)[0]
    outputs, own = outputs[each, :, survey.chosen], survey.out[each, survey.chosen, None]
    near = np.where(gaps.reshape(outputs.shape) < REMOTE, outputs, np.nan)
    whole, nearby = (_width(np.hstack([part, own])) / survey.runner.output_span for part in (outputs, near))
    return whole, nearby


def _width(outputs: np.ndarray) -> np.ndarray:
    return np.nanmax(outputs, axis=1) - np.nanmin(outputs, axis=1)


def _scaled(survey: Survey, rows: np.ndarray, places: list[int]) -> np.ndarray:
    """Each value as a share of its range. A missing one is near only to another that is missing."""
    low, high = np.array([(survey.space.inputs[place].low, survey.space.inputs[place].high) for place in places]).T
    return np.nan_to_num((rows[:, places] - low) / np.where(high > low, high - low, 1), nan=-10)
