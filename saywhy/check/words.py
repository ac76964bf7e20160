"""Names that a reader wouldn't understand, and names that mean two things."""

import re
from collections import defaultdict
from collections.abc import Iterator

from dialogue.reading.english import cue
from dialogue.reading.words import stem, words_in
from nlg.lexicon.labels import english_uses, is_abbreviation, label_and_unit, value_label
from nlg.lexicon.language import listed
from nlg.lexicon.vocabulary import Vocabulary
from saywhy.check.findings import Finding, Level, some
from saywhy.loading.project import Project

LONGEST_LABEL = 60
# A word this short is shorthand unless the dictionary has it. A longer one may be a term of the trade.
SHORTHAND = 5
# The dictionary also lists words that hardly anyone uses, which a clipped name may spell by chance.
RARE_WORD = 100

_NUMBERED = re.compile(r"(?:[a-z]|col|column|feat|feature|var|variable|attr|attribute|field|input|pc)? ?\d+", re.I)
# The dictionary lacks names and terms of art, so a word passes if it has a vowel and starts as English words do.
_PRONOUNCEABLE = re.compile(
    r"(?:[^aeiou]|[bcfgps]l|[bcdfgptw]r|[cgkprstw]h|s[cfkmnpqtw]|[dt]w|[gkp]n|ps|s[cpt]r|spl|[cst]h[rl]|s[cp]h)?[aeiouy].*"
)
_SHORT_WORDS = {"a", "am", "an", "as", "at", "be", "by", "do", "go", "if", "in", "is", "it", "my", "no", "of", "on"}
_SHORT_WORDS |= {"or", "to", "up", "us", "co", "ph", "tv", "uk", "id", "st", "nd", "rd", "th"}


def unreadable_labels(project: Project) -> Iterator[Finding]:
    """Only what the profile leaves to saywhy is judged: an owner's own label stands."""
    vocabulary = project.audiences.default.vocabulary
    names = vocabulary.space.names
    guessed = {name: label for name in names if (label := vocabulary.label(name)) == label_and_unit(name)[0]}
    if poor := [name for name, label in guessed.items() if _is_cryptic(label) or _is_clipped(label)]:
        shown = [f"“{guessed[name]}”" + f" (for {name})" * (guessed[name].lower() != name.lower()) for name in poor]
        yield Finding(
            "unreadable_label",
            Level.NOTE,
            f"Readers would see {some(shown)}.",
            "Give each a `label` under `features`, in the words that a reader would use.",
            tuple(poor),
        )
    if coded := {name: found for name in names if (found := _cryptic_values(vocabulary, name))}:
        shown = [f"{name} ({', '.join(each[:2])}{', ...' * (len(each) > 2)})" for name, each in coded.items()]
        yield Finding(
            "unreadable_values",
            Level.NOTE,
            f"Readers would see codes for the values of {some(shown)}.",
            "Name them under each input's `values`.",
            tuple(coded),
        )
    outcomes = [each.label for each in vocabulary.outcomes if each.label.endswith(value_label(each.value))]
    codes = [each for each in outcomes if each[-1:].isdigit() or _is_cryptic(each) or _is_clipped(each.lower())]
    if unnamed := [f"“{label}”" for label in codes]:
        yield Finding(
            "unreadable_outcomes",
            Level.NOTE,
            f"Readers would be told that the result is {listed(unnamed[:8], 'or')}.",
            "Give each class a `label` under `outcomes`, and mark the one that people hope for as `preferred`.",
        )


def clashing_names(project: Project) -> Iterator[Finding]:
    """The chat knows every audience's words at once, and reads all forms of a word alike."""
    meanings: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
    for audience in project.audiences.values():
        for meaning, phrase in _phrases(audience.vocabulary):
            words = words_in(phrase)
            key = tuple(stem(word) for word in words if word not in cue("determiners") or len(words) == 1)
            meanings[key or (phrase,)].setdefault(meaning, phrase)
    for found in meanings.values():
        if len(found) > 1:
            yield Finding(
                "clashing_names",
                Level.WARNING,
                f"“{next(iter(found.values()))}” could mean {listed(list(found)[:6], 'or')}, so the chat can't tell "
                "which one a question is about.",
                "Keep it as the label or synonym of one of them, and give the rest other words.",
            )
    vocabulary = project.audiences.default.vocabulary
    for described in vocabulary.space.inputs:
        alike = defaultdict(list)
        for category in described.categories:
            alike[" ".join(vocabulary.value_text(described.name, category).casefold().split())].append(repr(category))
        if clashes := [f"{listed(values)} read as “{text}”" for text, values in alike.items() if len(values) > 1]:
            yield Finding(
                "clashing_values",
                Level.WARNING,
                f"In {described.name}, {some(clashes, 3)}, though the model can tell them apart.",
                "Give them different words under `values`, or merge them in the data and retrain.",
                (described.name,),
            )


def _phrases(vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    for name, term in vocabulary.terms.items():
        kind = "concept" if name in vocabulary.space.concepts else "input"
        yield from ((f"the {kind} {name}", phrase) for phrase in (term.label, *term.synonyms))
    for outcome in vocabulary.outcomes:
        yield from ((f"the outcome {outcome.value}", phrase) for phrase in (outcome.label, *outcome.synonyms))
    if not vocabulary.outcomes:
        yield from (("the output", phrase) for phrase in (vocabulary.output.label, *vocabulary.output.synonyms))


def _cryptic_values(vocabulary: Vocabulary, name: str) -> list[str]:
    """Codes, where they are most of an input's values. Numbers in a declared order are amounts."""
    described = vocabulary.space[name]
    plain = [each for each in described.categories if vocabulary.value_text(name, each) == value_label(each)]
    codes = [
        text
        for text in map(value_label, plain)
        if (not described.ordered if text.isdecimal() else _is_cryptic(text) or re.fullmatch(r"\S*[a-z][A-Z]\S*", text))
    ]
    return codes if len(codes) * 2 > len(described.categories) and not described.is_like_names else []


def _is_cryptic(label: str) -> bool:
    if len(label) > LONGEST_LABEL or _NUMBERED.fullmatch(label):
        return True
    # A unit after a number, as in "100 DM", is no abbreviation to spell out.
    words = re.findall(r"[^\W\d_]+", re.sub(r"\d ?[^\W\d_]+", "", label))
    return any(
        word.lower() not in _SHORT_WORDS and (len(word) < 3 or not _PRONOUNCEABLE.fullmatch(word.lower()))
        for word in words
        if word.isascii() and not (word.isupper() and (len(words) > 1 or is_abbreviation(word)))
    )


def _is_clipped(label: str) -> bool:
    """Shorthand that can be pronounced, such as "unacc", "med inc" or "FamSz"."""
    if re.search("[a-z]{2}[A-Z]", label):
        return True
    words = re.findall(r"\b[a-z]+\b", label)
    least = RARE_WORD if label.isalpha() else 1
    return any(len(word) <= SHORTHAND and english_uses(word) < least for word in words)
