"""What the model relies on: nothing in particular, protected inputs, or inputs that say the same."""

from collections.abc import Iterator

import numpy as np
import scipy

from nlg.lexicon.language import listed
from saywhy.check.findings import Finding, Level, some
from saywhy.check.survey import Survey

MAIN_REASONS = 3
# A protected input that is a main reason, or tips the decision, in fewer cases than this is only noted.
DRIVING_SHARE = 0.05
STRONG_CORRELATION = 0.8
MOST_GROUPS = 8


def no_single_input(survey: Survey) -> Iterator[Finding]:
    is_bare = survey.is_reason.sum(axis=1) == 0
    if not is_bare.any():
        return
    rows = f"row{'s' * int(is_bare.sum() > 1)} {some(survey.rows[is_bare].tolist(), 4)}"
    # A letter to a person needs specific reasons, but any other can give concepts instead.
    has_concepts = bool(survey.vocabulary.concepts)
    needs_sets = survey.vocabulary.personal or not has_concepts
    yield Finding(
        "no_single_input",
        Level.WARNING if needs_sets and is_bare.mean() >= DRIVING_SHARE else Level.NOTE,
        f"In {survey.share_of(is_bare)} no single input matters enough to be a reason ({rows}). "
        + f"They are explained by {'a set of inputs, which is harder to follow' if needs_sets else 'concepts'}.",
        "Group related inputs under `concepts`, so that they are also varied together. " * (not has_concepts)
        + "If the model is all but certain of these cases, calibrate it or regularise it more.",
    )


def protected_inputs(survey: Survey) -> Iterator[Finding]:
    place = np.argsort(np.argsort(-np.abs(survey.influence) * survey.is_reason, axis=1, kind="stable"), axis=1)
    for index in survey.strongest:
        name = survey.space.names[index]
        if not survey.vocabulary.terms[name].protected:
            continue
        is_main = survey.is_reason[:, index] & (place[:, index] < MAIN_REASONS)
        is_tipped = _can_tip(survey, index)
        roles = [f"is one of the three strongest reasons in {survey.share_of(is_main)}"] * bool(is_main.any())
        roles += [f"could change the decision by itself in {survey.share_of(is_tipped)}"] * bool(is_tipped.any())
        if roles:
            yield Finding(
                "protected_input",
                Level.WARNING if (is_main | is_tipped).mean() >= DRIVING_SHARE else Level.NOTE,
                f"The protected input {name} {listed(roles)}.",
                "Retrain without it, or make sure that its use is lawful: letters that rest on it are held for review. "
                "If it is no trait of a person, set `protected: false`.",
                (name,),
            )


def correlated_inputs(survey: Survey) -> Iterator[Finding]:
    """Groups in which every pair is strongly correlated, unless a concept or a formula already ties them."""
    space = survey.space
    indices = [index for index in survey.strongest if index not in space.derived]
    if len(indices) < 2:
        return
    likeness = np.abs(survey.correlation[np.ix_(indices, indices)])
    tree = scipy.cluster.hierarchy.linkage(np.maximum(0, 1 - likeness[np.triu_indices(len(indices), 1)]), "complete")
    labels = scipy.cluster.hierarchy.fcluster(tree, 1 - STRONG_CORRELATION, "distance")
    groups = [np.flatnonzero(labels == label) for label in dict.fromkeys(labels)]
    concepts = [set(space.members(name)) for name in space.concepts]
    loose = [g for g in groups if len(g) > 1 and not any({indices[at] for at in g} <= each for each in concepts)]
    for group in loose[:MOST_GROUPS]:
        names = survey.names(sorted(indices[at] for at in group))
        weakest = likeness[np.ix_(group, group)][np.triu_indices(len(group), 1)].min()
        yield Finding(
            "correlated_inputs",
            Level.NOTE,
            f"The inputs {some(names)} move together (rank correlation {weakest:.2f}{' or more' * (len(names) > 2)}), "
            "so each one alone tells only part of their effect.",
            "List them under one name in `concepts`. If one is worked out from the others, give it a `formula`.",
            names,
        )


def _can_tip(survey: Survey, index: int) -> np.ndarray:
    if not survey.runner.model.classes:
        return np.zeros(len(survey.cases), dtype=bool)
    outputs = survey.sweep(index)[1]
    is_other = survey.runner.rule.choose(outputs) != survey.chosen[:, None]
    return (is_other & ~np.isnan(outputs[:, :, 0])).any(axis=1)
