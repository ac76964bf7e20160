"""Fills a lexicon from a model's vocabularies and from general English."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from dialogue.reading.candidates.dictionary import Quantity, content, quantities_called
from dialogue.reading.candidates.lexicon import Lexicon, Sense, Strength
from dialogue.reading.candidates.scales import Scale
from dialogue.reading.english import cue, listed, load
from dialogue.reading.spelling import is_english
from dialogue.reading.words import is_grammar, words_in
from nlg.lexicon.labels import value_label, words_of
from nlg.lexicon.vocabulary import Vocabulary


def describe(vocabularies: Sequence[Vocabulary], *, with_dictionary: bool = True) -> tuple[Lexicon, dict[str, Scale]]:
    """The phrases for one model, whichever audience is asking, and each input's scale.

    The network is also trained without the dictionary, so that it serves the inputs that the dictionary lacks.
    """
    lexicon, scales, main = Lexicon(), {}, vocabularies[0]
    names = {name: _names(name, vocabularies) for name in main.told}
    quantities = {name: quantities_called(names[name] * with_dictionary) for name in main.space.shown}
    closest: dict[Quantity, int] = {}
    for found in quantities.values():
        closest |= {quantity: min(extra, closest.get(quantity, extra)) for quantity, extra in found.items()}
    for name, called in names.items():
        for position, phrase in enumerate(called):
            # One word of a synonym is no name: "income" is not the "share of income".
            is_synonym = position > 1 and any(phrase in each.terms[name].synonyms for each in vocabularies)
            part = Strength.HINT if is_synonym else Strength.PART
            lexicon.add_name(phrase, *(Sense("input", each, name) for each in (Strength.OWN, part, Strength.FAINT)))
        lexicon.add(_words_inside(called[1]), Sense("input", Strength.HINT, name))
        initials = "".join(word[0] for word in words_in(called[0]) if not is_grammar(word))
        lexicon.add([initials] * (len(initials) > 1 and not is_grammar(initials)), Sense("input", Strength.HINT, name))
        lexicon.add(filter(None, [main.terms[name].reason_code]), Sense("input", Strength.OWN, name))
    for name, found in quantities.items():
        scales[name] = scale = Scale(main.space[name], main.terms[name], names[name], found)
        _add_values(lexicon, scale, vocabularies)
        for quantity, extra in found.items():
            _add_quantity(lexicon, scale, quantity, is_closest=extra == closest[quantity])
    _add_outcomes(lexicon, vocabularies, with_dictionary=with_dictionary)
    _add_subjects(lexicon, vocabularies)
    lexicon.add(cue("idioms"), Sense("idiom", Strength.EVERYDAY))
    return lexicon, scales


def _words_inside(name: str) -> Iterator[str]:
    """The longest English word at either end of one that is run together, such as "loanpurpose"."""
    for word in (each for each in words_in(name) if not is_english(each)):
        lengths = range(min(len(word) - 1, 20), 3, -1)
        for ends in ([word[:length] for length in lengths], [word[-length:] for length in lengths]):
            yield from [each for each in ends if is_english(each)][:1]


def _names(name: str, vocabularies: Sequence[Vocabulary]) -> list[str]:
    """The main label and the column come first."""
    terms = [each.terms[name] for each in vocabularies]
    others = [name, *(term.label for term in terms), *(synonym for term in terms for synonym in term.synonyms)]
    first = [terms[0].label, " ".join(words_of(name))]
    return [*first, *(other for other in dict.fromkeys(others) if other not in first)]


def _add_values(lexicon: Lexicon, scale: Scale, vocabularies: Sequence[Vocabulary]) -> None:
    name = scale.input.name
    for category in scale.input.categories:
        labels = {each.terms[name].values.get(category, "") for each in vocabularies}
        if not scale.is_yes_or_no:
            labels |= {value_label(category), str(category), " ".join(words_of(category))}
        whole, part, weak = (
            Sense("value", each, name, category) for each in (Strength.OWN, Strength.PART, Strength.FAINT)
        )
        for label in sorted(labels - {""}):
            if category in scale.bands and any(letter.isdigit() or letter == " " for letter in label):
                continue
            if len(label) < 3:
                lexicon.add([label], weak)
            else:
                lexicon.add_name(label, whole, part, weak)


def _add_quantity(lexicon: Lexicon, scale: Scale, quantity: Quantity, *, is_closest: bool) -> None:
    """Where several inputs are the same quantity, its words mean first the one whose name says least else."""
    sure = Sense("input", Strength.EVERYDAY if is_closest else Strength.HINT, scale.input.name)
    hint = replace(sure, strength=Strength.HINT if is_closest else Strength.FAINT)
    lexicon.add([*quantity.named, *quantity.words], sure)
    lexicon.add(quantity.hints, hint)
    lexicon.add(quantity.faint, replace(hint, strength=Strength.FAINT))
    lexicon.add(quantity.higher, replace(hint, direction="higher"))
    lexicon.add(quantity.lower, replace(hint, direction="lower"))
    for phrases, value in ((quantity.present, scale.present), (quantity.absent, scale.absent)):
        if value is not None:
            lexicon.add(phrases, replace(sure, kind="value", value=value))
    for group in quantity.values:
        for category in _members(group, scale):
            everyday = Sense("value", Strength.EVERYDAY, scale.input.name, category)
            lexicon.add([phrase for phrase in group if len(phrase) > 2 and phrase not in cue("common")], everyday)
            lexicon.add(group, replace(everyday, strength=Strength.HINT))


def _members(group: Sequence[str], scale: Scale) -> list[object]:
    """The categories that a group of everyday names means: those called so, else those whose name holds its first."""
    called = {
        each: {" ".join(words_in(text)) for text in (value_label(each), scale.label(each))}
        for each in scale.input.categories
    }
    exact = [each for each, labels in called.items() if labels & set(group)]
    return exact or [
        each for each, labels in called.items() if any(f" {group[0]} " in f" {label} " for label in labels)
    ]


def _add_outcomes(lexicon: Lexicon, vocabularies: Sequence[Vocabulary], *, with_dictionary: bool) -> None:
    main = vocabularies[0]
    names: dict[int, list[str]] = {}
    for position, outcome in enumerate(main.outcomes):
        own = [each.outcomes[position] for each in vocabularies]
        called = [phrase for each in own for phrase in (each.label, *each.synonyms)]
        called += [outcome.value] if isinstance(outcome.value, str) else []
        names[position] = [
            name for name in called if not set(words_in(name)[:1]) & cue("negations", "affirming", "denying")
        ]
        whole, part, weak = (
            Sense("outcome", each, value=position) for each in (Strength.OWN, Strength.PART, Strength.FAINT)
        )
        for name in names[position]:
            rivals = (
                each for other in main.outcomes if other is not outcome for each in (other.label, *other.synonyms)
            )
            shared = any(content(name) & content(rival) for rival in rivals)
            lexicon.add_name(name, whole, weak if shared or outcome.is_code else part, weak)
        lexicon.add([each.event for each in own if each.event], replace(whole, strength=Strength.PART))
    for pair in load("outcomes").values() if main.outcomes and with_dictionary else ():
        sides = [listed(side) for side in pair["sides"]]
        classes = _classes_of(sides, names, main, is_usual=pair.get("usually", False))
        for side, named in zip(sides, classes or (), strict=False):
            lexicon.add(side, Sense("outcome", Strength.EVERYDAY, value=named))


def _classes_of(
    sides: Sequence[Sequence[str]], names: Mapping[int, Sequence[str]], main: Vocabulary, *, is_usual: bool
) -> list[int | None] | None:
    """The class on each side of a pair of opposites; None if the pair has nothing to do with this model."""
    found: list[int | None] = []
    for side in sides:
        stems = {content(phrase) for phrase in side} - {frozenset()}
        found.append(next((at for at, called in names.items() if stems & {content(name) for name in called}), None))
    if len(names) != 2:
        return found if found != [None, None] else None
    if found == [None, None]:
        if not is_usual:
            return None
        found[0] = main.preferred
    first, second = found
    return [1 - second if first is None and second is not None else first, second if first is None else 1 - first]


def _add_subjects(lexicon: Lexicon, vocabularies: Sequence[Vocabulary]) -> None:
    for vocabulary in vocabularies:
        lexicon.add([vocabulary.subject, vocabulary.subject.split()[-1]], Sense("case", Strength.EVERYDAY))
        for alike in map(listed, load("grammar")["subjects"]):
            lexicon.add(alike * (vocabulary.subject in alike), Sense("case", Strength.PART))
        if not vocabulary.outcomes:
            called = [vocabulary.output.label, *vocabulary.output.synonyms]
            lexicon.add(called, Sense("output", Strength.OWN))
            for quantity in quantities_called(called):
                lexicon.add(quantity.named, Sense("output", Strength.PART))
                lexicon.add(quantity.words, Sense("output", Strength.PART))
