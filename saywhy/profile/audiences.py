"""Builds each audience's vocabulary, word scales and template folders from a profile, in one language."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ciu.errors import SaywhyError, nearest
from ciu.inputs.space import Space
from ciu.model import Model
from nlg.audiences.audience import DEFAULT_AUDIENCE, Audience, Audiences, built_in_audiences
from nlg.lexicon.language import ENGLISH, Language, language_named
from nlg.lexicon.levels import WordScales
from nlg.render import TEMPLATES_VERSION, VERSION_FILE
from saywhy.profile.schema import LetterSection, Profile, ScalesSection, TranslationSection, Words
from saywhy.profile.vocabulary import in_language, reworded, vocabulary_of

# A section with one of these names adds to the built-in audience. Any other is by default like a layperson.
_EXTENDED = ("layperson", "expert", "analyst")


def audiences_of(profile: Profile, folder: Path, space: Space, model: Model, language: Language) -> Audiences:
    translation, where = translation_of(profile, language), f"translations.{language.tag}"
    is_own = _written_in(profile).folder == language.folder
    roots = _template_folder(folder, profile.templates, "templates")
    if roots and not any(
        (roots[0] / each).is_dir() for each in (ENGLISH.folder, language.folder, _own(profile).folder)
    ):
        raise SaywhyError(f"templates: there is no folder {roots[0] / _own(profile).folder}.")
    own_folders = {
        name: _template_folder(folder, section.templates, f"audiences.{name}.templates")
        for name, section in profile.audiences.items()
    }
    vocabulary = in_language(vocabulary_of(profile, space, model), language, is_written_in_it=is_own)
    if 1 in {_version(each) for folders in (roots, *own_folders.values()) for each in folders}:
        vocabulary = replace(vocabulary, risk=None)
    built_in = built_in_audiences(reworded(vocabulary, translation, where), roots)

    def with_words(audience: Audience, words: Words, place: str, *, are_apt: bool = True) -> Audience:
        vocabulary = reworded(audience.vocabulary, words, place) if are_apt else audience.vocabulary
        return replace(audience, vocabulary=vocabulary, scales=_rescaled(audience.scales, words.scales, are_apt))

    audiences = Audiences()
    for name, each in built_in.items():
        scales = _rescaled(_rescaled(each.scales, profile.scales, is_own), translation.scales, True)
        audiences[name] = replace(each, scales=scales)
    waiting = dict(profile.audiences)
    while waiting:
        likes = {name: each.like or (name if name in _EXTENDED else DEFAULT_AUDIENCE) for name, each in waiting.items()}
        ready = [n for n, like in likes.items() if like in audiences and (like == n or like not in waiting)]
        if not ready:
            name, like = next(iter(likes.items()))
            raise SaywhyError(f"audiences.{name}.like: {like!r} is no other audience. {nearest(like, audiences)}")
        for name in ready:
            section, parent = waiting.pop(name), audiences[likes[name]]
            concepts = parent.vocabulary.concepts if section.concepts is None else tuple(section.concepts)
            own = (*(own_folders[name] if is_own else ()), *(root / language.folder / name for root in roots))
            vocabulary = replace(parent.vocabulary, concepts=concepts)
            child = replace(parent, name=name, vocabulary=vocabulary, folders=(*dict.fromkeys(own + parent.folders),))
            audiences[name] = with_words(child, section, f"audiences.{name}", are_apt=is_own)
    for name, words in translation.audiences.items():
        if name not in audiences:
            raise SaywhyError(f"{where}.audiences: {name!r} is no audience. {nearest(name, audiences)}")
        audiences[name] = with_words(audiences[name], words, f"{where}.audiences.{name}")
    return audiences


def translation_of(profile: Profile, language: Language) -> TranslationSection:
    return _translations(profile).get(language) or TranslationSection()


def letter_section(profile: Profile, language: Language) -> LetterSection:
    """With the translation's words, and the paper that is usual for the language unless the profile names one."""
    paper = {} if "paper" in profile.letter.model_fields_set else {"paper": language.words["paper"]}
    words = translation_of(profile, language).letter.model_dump(exclude_defaults=True)
    return profile.letter.model_copy(update=paper | words)


def languages_of(profile: Profile) -> list[Language]:
    """Its own, and those that it is translated into."""
    return list(dict.fromkeys((_own(profile), *_translations(profile))))


def _own(profile: Profile) -> Language:
    return _named(profile.language, "language")


def _translations(profile: Profile) -> dict[Language, TranslationSection]:
    return {_named(tag, "translations"): section for tag, section in profile.translations.items()}


def _named(tag: str, key: str) -> Language:
    try:
        return language_named(tag)
    except SaywhyError as error:
        raise SaywhyError(f"{key}: {error}") from None


def _written_in(profile: Profile) -> Language:
    """A profile that has a translation into its own `language` is itself in English."""
    return ENGLISH if _own(profile) in _translations(profile) else _own(profile)


def _rescaled(scales: WordScales, section: ScalesSection, with_words: bool) -> WordScales:
    given = section.model_dump(exclude_none=True, include=None if with_words else {"mode"})
    changed: dict[str, Any] = {key: value if key == "mode" else tuple(value) for key, value in given.items()}
    return replace(scales, **changed)


def _template_folder(folder: Path, relative: str | None, key: str) -> list[Path]:
    if relative is None:
        return []
    if not (folder / relative).is_dir():
        raise SaywhyError(f"{key}: there is no folder {folder / relative}.")
    return [folder / relative]


def _version(folder: Path) -> int:
    stamp = folder / VERSION_FILE
    written = stamp.read_bytes().strip() if stamp.is_file() else b"1"
    if not written.isdigit() or not 1 <= int(written) <= TEMPLATES_VERSION:
        raise SaywhyError(f"{stamp} names a version past {TEMPLATES_VERSION}, which this saywhy reads. Upgrade saywhy.")
    return int(written)
