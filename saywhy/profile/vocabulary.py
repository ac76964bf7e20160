"""What a profile calls a model's inputs, values and outcomes, in one language."""

import re
from dataclasses import replace
from typing import Any

from ciu.errors import SaywhyError
from ciu.inputs.space import Space
from ciu.inputs.values import keyed_by
from ciu.model import Model
from nlg.lexicon.labels import english_uses, label_and_unit, looks_protected, target_label_and_unit, value_label
from nlg.lexicon.language import ENGLISH, Language
from nlg.lexicon.vocabulary import Outcome, Output, Phrase, Term, Vocabulary
from nlg.realisers.english.inflection import LEXICON
from saywhy.profile.catalogue import catalogue_of
from saywhy.profile.schema import FeatureSection, FeatureWords, OutcomeSection, OutcomeWords, Profile, Words

_OWN_SUBJECTS = ("application", "claim", "request", "account", "appeal", "solicitud", "reclamación", "cuenta")
_NAMELESS_TARGETS = ("y", "target", "label", "class", "output", "outcome", "result")
_YES_OR_NO = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


def vocabulary_of(profile: Profile, space: Space, model: Model) -> Vocabulary:
    """In the profile's own words, and English ones for what it leaves unnamed."""
    terms = {name: _term(name, profile.features.get(name, FeatureSection()), space) for name in space.names}
    for name in (each.name for each in space.inputs if model.blank in each.special):
        terms[name] = replace(terms[name], values={model.blank: ENGLISH.words["missing"], **terms[name].values})
    terms |= {name: Term(name, name.replace("_", " ")) for name in space.concepts}
    given = keyed_by(profile.outcomes, model.classes, "outcomes")
    sections = [given.get(value, OutcomeSection()) for value in model.classes]
    if bands := profile.bands:
        wanted = (label == bands.preferred for label in bands.labels)
        sections = [each.model_copy(update={"preferred": is_it}) for each, is_it in zip(sections, wanted, strict=True)]
    if sum(section.preferred for section in sections) > 1:
        raise SaywhyError("outcomes: only one outcome can be preferred.")
    target, unit = target_label_and_unit(profile.target or "y")
    target = "" if target in _NAMELESS_TARGETS or bands else target
    outcomes = tuple(_outcome(*each, target, model) for each in zip(model.classes, sections, strict=True))
    output, unit = profile.output, None if bands else unit
    label = output.label or target or ("score" if bands else "class" if model.classes else "result")
    catalogue = catalogue_of(profile, space, terms)
    for code, entry in catalogue.items():
        terms |= {name: replace(terms[name], reason_code=code) for name in entry.inputs if not entry.values}
    return Vocabulary(
        space,
        terms,
        outcomes,
        Output(label, output.unit or unit, output.scale, output.better, tuple(output.synonyms)),
        tuple(profile.concepts),
        profile.subject,
        profile.subject.endswith(_OWN_SUBJECTS) if profile.personal is None else profile.personal,
        None if bands else _risk(outcomes, sections),
        catalogue=catalogue,
        is_banded=bool(bands),
    )


def in_language(vocabulary: Vocabulary, language: Language, *, is_written_in_it: bool) -> Vocabulary:
    """A word that isn't in the language is looked up in its glossary, or else marked so that it is only quoted."""
    if language.folder == ENGLISH.folder:
        return replace(vocabulary, language=language)

    def worded(label: str, is_guess: bool = False) -> dict[str, Any]:
        is_foreign = is_guess or not is_written_in_it or all(map(english_uses, re.findall(r"\w+", label)))
        translated = language.translated(label) if is_foreign else None
        return {"label": translated or label, "is_foreign": is_foreign and not translated}

    def term(each: Term) -> Term:
        is_guess = each.name in vocabulary.space.position and each.label == label_and_unit(each.name)[0]
        return replace(each, **worded(each.label, is_guess), phrases=each.phrases if is_written_in_it else {})

    def outcome(each: Outcome) -> Outcome:
        words = worded(each.label, each.is_code)
        if words["label"] == each.label and not words["is_foreign"]:
            return each
        if each.is_code and not words["label"][-1].isdigit():
            words["label"] = each.label
        elif each.is_code:
            words["label"] = re.sub("^class ", f"{language.translated('class')} ", each.label)
        event = language.translated(each.event) if each.event else None
        return replace(each, **words, event=event, form=None, noun=None)

    subject = worded(vocabulary.subject)
    return replace(
        vocabulary,
        language=language,
        catalogue={c: e if is_written_in_it else replace(e, statement=None) for c, e in vocabulary.catalogue.items()},
        terms={name: term(each) for name, each in vocabulary.terms.items()},
        outcomes=tuple(map(outcome, vocabulary.outcomes)),
        output=replace(vocabulary.output, **worded(vocabulary.output.label)),
        subject=(language.translated("case") or "") if subject["is_foreign"] else subject["label"],
    )


def reworded(vocabulary: Vocabulary, section: Words, where: str) -> Vocabulary:
    """With an audience's or a translation's words in place of those that it gives anew."""
    terms, output = dict(vocabulary.terms), vocabulary.output
    for name, label in keyed_by(section.labels, list(terms), f"{where}.labels").items():
        terms[name] = replace(terms[name], label=label, is_foreign=False)
    for name, words in keyed_by(section.features, vocabulary.space.names, f"{where}.features").items():
        terms[name] = _with_words(terms[name], words, vocabulary.space, f"{where}.features.{name}")
    outcomes = {outcome.value: outcome for outcome in vocabulary.outcomes}
    for value, naming in keyed_by(section.outcomes, list(outcomes), f"{where}.outcomes").items():
        outcomes[value] = _renamed(outcomes[value], naming)
    statements = keyed_by(getattr(section, "reasons", {}), list(vocabulary.catalogue), f"{where}.reasons")
    if section.output.label:
        output = replace(output, label=section.output.label, is_foreign=False)
    return replace(
        vocabulary,
        terms=terms,
        outcomes=tuple(outcomes.values()),
        output=replace(output, unit=section.output.unit or output.unit),
        subject=section.subject or vocabulary.subject,
        catalogue={c: replace(e, statement=statements.get(c, e.statement)) for c, e in vocabulary.catalogue.items()},
    )


def _term(name: str, section: FeatureSection, space: Space) -> Term:
    protected = looks_protected(name) if section.protected is None else section.protected
    described = space[name]
    if section.expect and described.is_category and not (described.ordered or described.is_flag):
        raise SaywhyError(f"features.{name}.expect needs an `order` for its categories, from least to most.")
    term = Term(
        name,
        *label_and_unit(name),
        section.scale,
        protected=protected,
        change=section.change or ("never" if protected else "any"),
        reason_code=section.reason_code,
        expect=section.expect,
    )
    return _with_words(term, section, space, f"features.{name}")


def _with_words(term: Term, words: FeatureWords, space: Space, where: str) -> Term:
    described = space[term.name]
    phrases = {value: Phrase(each.held, each.stated, each.supposed) for value, each in words.phrases.items()}
    missing = {None: phrases.pop(None)} if None in phrases else {}
    if described.is_category:
        phrases = keyed_by(phrases, described.categories, f"{where}.phrases")
    elif odd := [value for value in phrases if not isinstance(value, int | float)]:
        raise SaywhyError(f"{where}.phrases: {odd[0]!r} is not a number, and the values of {term.name} are.")
    return replace(
        term,
        label=words.label or term.label,
        is_foreign=term.is_foreign and not words.label,
        unit=term.unit if words.unit is None else words.unit,
        synonyms=(*term.synonyms, *words.synonyms),
        description=words.description or term.description,
        values={
            **term.values,
            **keyed_by(words.values, described.categories, f"{where}.values"),
            **{code: text for code, text in (words.special or {}).items() if text},
        },
        phrases={**term.phrases, **phrases, **missing},
    )


def _outcome(value: Any, section: OutcomeSection, target: str, model: Model) -> Outcome:
    label, is_code = value_label(value), False
    answers = [_YES_OR_NO.get(value_label(each).lower()) for each in model.classes]
    if target and sorted(map(str, answers)) == ["False", "True"]:
        is_yes = answers[model.classes.index(value)]
        label, is_code = (target if is_yes else f"{'not' if target.endswith('ed') else 'no'} {target}"), True
    elif not isinstance(value, str):
        # Of two codes, "default 1" would read as a yes, whichever it stands for.
        label, is_code = f"{target if target and len(model.classes) > 2 else 'class'} {label}", True
    return _renamed(Outcome(value, label, preferred=section.preferred, is_code=is_code), section)


def _renamed(outcome: Outcome, words: OutcomeWords) -> Outcome:
    if words.label:
        outcome = replace(outcome, label=words.label, is_code=False, form=None, noun=None, is_foreign=False)
    return replace(
        outcome,
        synonyms=(*outcome.synonyms, *words.synonyms),
        event=words.event or outcome.event,
        form=words.form or ("noun" if words.noun is True else outcome.form),
        noun=words.noun if isinstance(words.noun, str) else outcome.noun,
    )


def _risk(outcomes: tuple[Outcome, ...], sections: list[OutcomeSection]) -> int | None:
    """The unwanted one of two outcomes, if that is the one whose probability the owner thinks in."""
    unwanted = [place for place, each in enumerate(outcomes) if not each.preferred]
    if len(outcomes) != 2 or len(unwanted) != 1:
        if any(section.risk for section in sections):
            raise SaywhyError("outcomes: `risk` goes on one of two outcomes, where the other is `preferred`.")
        return None
    (place,) = unwanted
    feared, hoped = sections[place], sections[1 - place]
    if hoped.risk:
        raise SaywhyError("outcomes: the preferred outcome can't be a `risk`.")
    if feared.risk is not None or feared.threshold is not None:
        return None if feared.risk is False else place
    if hoped.event or hoped.threshold is not None:
        return None
    label = outcomes[place].label.lower()
    is_the_yes = _YES_OR_NO.get(value_label(outcomes[place].value).lower()) and label not in LEXICON["decisions"]
    return place if feared.event or is_the_yes or label in LEXICON["harms"] else None
