"""Builds each audience's vocabulary, word scales and template folders from a profile."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ciu.errors import SaywhyError, nearest
from ciu.inputs.space import Space
from ciu.inputs.values import keyed_by
from ciu.model import Model
from nlg.audiences.audience import DEFAULT_AUDIENCE, Audiences, built_in_audiences
from nlg.lexicon.labels import label_and_unit, looks_protected, value_label
from nlg.lexicon.levels import WordScales
from nlg.lexicon.vocabulary import Outcome, Output, Term, Vocabulary
from nlg.render import TEMPLATES_VERSION, VERSION_FILE
from saywhy.profile.schema import AudienceSection, FeatureSection, OutcomeSection, Profile, ScalesSection

_OWN_SUBJECTS = ("application", "claim", "request", "account", "appeal")
_NAMELESS_TARGETS = ("y", "target", "label", "class", "output", "outcome", "result")
_YES_OR_NO = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


def audiences_of(profile: Profile, folder: Path, space: Space, model: Model) -> Audiences:
    roots = _template_folder(folder, profile.templates, "templates", "en")
    built_in = built_in_audiences(_vocabulary(profile, space, model), roots)
    audiences = Audiences(
        {name: replace(each, scales=_rescaled(each.scales, profile.scales)) for name, each in built_in.items()}
    )
    waiting = dict(profile.audiences)
    while waiting:
        likes = {name: each.like or (name if name in built_in else DEFAULT_AUDIENCE) for name, each in waiting.items()}
        ready = [n for n, like in likes.items() if like in audiences and (like == n or like not in waiting)]
        if not ready:
            name, like = next(iter(likes.items()))
            raise SaywhyError(f"audiences.{name}.like: {like!r} is no other audience. {nearest(like, audiences)}")
        for name in ready:
            section, parent = waiting.pop(name), audiences[likes[name]]
            own = _template_folder(folder, section.templates, f"audiences.{name}.templates")
            audiences[name] = replace(
                parent,
                name=name,
                vocabulary=_reworded(parent.vocabulary, section, f"audiences.{name}"),
                scales=_rescaled(parent.scales, section.scales),
                folders=tuple(dict.fromkeys((*own, *(root / name for root in roots), *parent.folders))),
            )
    return audiences


def _vocabulary(profile: Profile, space: Space, model: Model) -> Vocabulary:
    terms = {name: _term(name, profile.features.get(name, FeatureSection()), space) for name in space.names}
    terms |= {name: Term(name, name.replace("_", " ")) for name in space.concepts}
    sections = keyed_by(profile.outcomes, model.classes, "outcomes")
    if sum(section.preferred for section in sections.values()) > 1:
        raise SaywhyError("outcomes: only one outcome can be preferred.")
    target, unit = label_and_unit(profile.target or "y")
    target = "" if target in _NAMELESS_TARGETS else target
    output = profile.output
    personal = profile.subject.endswith(_OWN_SUBJECTS) if profile.personal is None else profile.personal
    return Vocabulary(
        space,
        terms,
        tuple(_outcome(value, sections.get(value, OutcomeSection()), target, model) for value in model.classes),
        Output(
            output.label or target or ("class" if model.classes else "result"),
            output.unit or unit,
            output.scale,
            output.better,
            tuple(output.synonyms),
        ),
        tuple(profile.concepts),
        profile.subject,
        personal,
    )


def _term(name: str, section: FeatureSection, space: Space) -> Term:
    label, unit = label_and_unit(name)
    protected = looks_protected(name) if section.protected is None else section.protected
    return Term(
        name,
        section.label or label,
        unit if section.unit is None else section.unit,
        section.scale,
        tuple(section.synonyms),
        keyed_by(section.values, space[name].categories, f"features.{name}.values"),
        section.description,
        protected,
        section.change or ("never" if protected else "any"),
        section.reason_code,
    )


def _outcome(value: Any, section: OutcomeSection, target: str, model: Model) -> Outcome:
    label, is_code = section.label or value_label(value), False
    answers = [_YES_OR_NO.get(value_label(each).lower()) for each in model.classes]
    if section.label is None and target and sorted(map(str, answers)) == ["False", "True"]:
        is_yes = answers[model.classes.index(value)]
        label, is_code = (target if is_yes else f"{'not' if target.endswith('ed') else 'no'} {target}"), True
    elif section.label is None and not isinstance(value, str):
        # Of two codes, "default 1" would read as a yes, whichever it stands for.
        label, is_code = f"{target if target and len(model.classes) > 2 else 'class'} {label}", True
    return Outcome(value, label, tuple(section.synonyms), section.preferred, section.event, is_code, section.noun)


def _reworded(vocabulary: Vocabulary, section: AudienceSection, where: str) -> Vocabulary:
    terms = dict(vocabulary.terms)
    for name, label in keyed_by(section.labels, list(terms), f"{where}.labels").items():
        terms[name] = replace(terms[name], label=label)
    for name, words in keyed_by(section.features, vocabulary.space.names, f"{where}.features").items():
        term, categories = terms[name], vocabulary.space[name].categories
        terms[name] = replace(
            term,
            label=words.label or term.label,
            synonyms=(*term.synonyms, *words.synonyms),
            description=words.description or term.description,
            values={**term.values, **keyed_by(words.values, categories, f"{where}.features.{name}.values")},
        )
    outcomes = {outcome.value: outcome for outcome in vocabulary.outcomes}
    for value, naming in keyed_by(section.outcomes, list(outcomes), f"{where}.outcomes").items():
        outcome = outcomes[value]
        outcomes[value] = replace(
            outcome,
            label=naming.label or outcome.label,
            synonyms=(*outcome.synonyms, *naming.synonyms),
            event=naming.event or outcome.event,
            is_code=outcome.is_code and naming.label is None,
            is_noun=naming.noun if naming.label else outcome.is_noun,
        )
    return replace(
        vocabulary,
        terms=terms,
        outcomes=tuple(outcomes.values()),
        concepts=vocabulary.concepts if section.concepts is None else tuple(section.concepts),
        subject=section.subject or vocabulary.subject,
    )


def _rescaled(scales: WordScales, section: ScalesSection) -> WordScales:
    given = section.model_dump(exclude_none=True)
    changed: dict[str, Any] = {key: value if key == "mode" else tuple(value) for key, value in given.items()}
    return replace(scales, **changed)


def _template_folder(folder: Path, relative: str | None, key: str, language: str = "") -> list[Path]:
    if relative is None:
        return []
    if not (folder / relative / language).is_dir():
        raise SaywhyError(f"{key}: there is no folder {folder / relative / language}.")
    stamp = folder / relative / VERSION_FILE
    if stamp.is_file() and stamp.read_bytes().strip() != b"%d" % TEMPLATES_VERSION:
        raise SaywhyError(
            f"{stamp} names another version than {TEMPLATES_VERSION}, which this saywhy reads. Upgrade saywhy."
        )
    return [folder / relative / language]
