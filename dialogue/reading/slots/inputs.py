"""The inputs and concepts that a question is about, and those that the asker rules out."""

from collections import Counter
from dataclasses import replace

from dialogue.reading.candidates.amounts import ordinal
from dialogue.reading.candidates.lexicon import Sense, Strength
from dialogue.reading.english import cue
from dialogue.reading.network.mentions import Mention, Tie
from dialogue.reading.sentence import NAMING, Doubt, Sentence, Unreadable
from dialogue.reading.words import stem
from nlg.plans.questions import QuestionProblem
from nlg.realisers.english.inflection import around_head

SURE_OF_A_NAME = 0.55
"""The share that a tie needs for a question about its input. To change the input takes more."""
MORE_FOR_A_GUESS = 0.2
"""What it needs besides, where none of the words is a known name for the input."""
CLEARLY_MEANT = 0.8
"""The weight from which a mention can't be passed over for another."""
MOST_OFFERED = 4
_LONGEST_FRAGMENT, _UNSEEN, _FOR_THE_DISCUSSED = 5, 0.04, 10


def settled(sentence: Sentence, mention: Mention, sure: float = SURE_OF_A_NAME) -> Tie:
    """The input that a mention means, by itself or by what is being discussed. Raises Doubt or Unreadable."""
    ties = {tie.name: tie for tie in mention.ties if tie.kind == "input"}
    shares = Counter({name: tie.share for name, tie in ties.items()})
    discussed = [name for name in sentence.discussed if could_be(sentence, mention, name)]
    pointing = sum(tie.share for tie in mention.ties if tie.kind == "it")
    shares.update(dict.fromkeys(discussed, pointing / max(len(discussed), 1)) if pointing else {})
    if len(quoted := _quoted(sentence, mention, sure)) == 1:
        return Tie("input", quoted[0])
    if len(discussed) == 1 and _leans_on_the_last_turn(sentence, mention, discussed[0]):
        return Tie("input", discussed[0])
    if (unnamed := discussed_amount(sentence, mention)) and shares[unnamed] < 1:
        # The network sees one message at a time, and so knows nothing of what is being discussed.
        odds = {**shares, unnamed: max(shares[unnamed], _UNSEEN) * _FOR_THE_DISCUSSED}
        shares = Counter({name: each / (sum(odds.values()) + 1 - shares.total()) for name, each in odds.items()})
    if not shares or (pointing > 0.5 and not discussed):
        shares.update(dict.fromkeys(_fitting(sentence, mention), 0))
    likely = [name for name, _ in shares.most_common()]
    # Between inputs that fit alike, the one is meant that the sentence names anyway, or else that is being discussed.
    named = [each.name for each in sentence.of(*NAMING) if each != mention and each.ties[0].share >= CLEARLY_MEANT]
    families = [each for each in sentence.vocabulary.space.concepts.values() if set(each) & set(sentence.state.focus)]
    hints = ([*named] * (not mention.amount), discussed, [name for family in families for name in family])
    favoured = next((found for hint in hints if len(found := [name for name in likely if name in hint]) == 1), [])
    if likely and shares[likely[0]] >= sure and not _is_ambiguous(sentence, likely):
        favoured = likely[:1]
    is_a_guess = (
        favoured and not pointing and mention.is_guessed(favoured[0]) and shares[favoured[0]] < sure + MORE_FOR_A_GUESS
    )
    if favoured and not is_a_guess and shares.total() >= sure and shares[favoured[0]] >= shares[likely[0]] / 3:
        return ties.get(favoured[0], Tie("input", favoured[0]))
    # "The petals" are the concept that holds every input that they could be.
    concepts = sentence.vocabulary.space.concepts
    whole = [name for name in likely if name in concepts and {*likely} <= {name, *concepts[name]}]
    if whole and not mention.amount and shares.total() >= sure and shares[whole[0]] >= shares[likely[0]] / 3:
        return ties[whole[0]]
    if not 0 < len(likely) <= MOST_OFFERED:
        raise Unreadable(QuestionProblem("which_input", among=tuple(likely)))
    in_order = [name for name in sentence.vocabulary.terms if name in likely]
    raise Doubt([sentence.tying(mention, name) for name in in_order], QuestionProblem("which_reading"))


def _fitting(sentence: Sentence, mention: Mention) -> list[str]:
    """The inputs that an amount could be of. Those known to be in its kind of unit come before those with none."""
    names = [name for name in sentence.scales if mention.amount and could_be(sentence, mention, name)]
    has_unit = mention.amount and mention.amount.unit and not mention.amount.is_relative
    return [name for name in names if has_unit and sentence.scales[name].unit] or names


def discussed_amount(sentence: Sentence, mention: Mention) -> str | None:
    """The input under discussion, if this amount could be of it and the sentence speaks of nothing else."""
    named = [each for each in sentence.mentions if each != mention and each.kind in (*NAMING, "none")]
    if len(sentence.discussed) != 1 or named or not mention.amount or not sentence.state.last:
        return None
    scale, unit = sentence.scales.get(sentence.discussed[0]), mention.amount.unit
    if not scale or scale.input.is_category or not could_be(sentence, mention, scale.input.name):
        return None
    fits = unit is None or mention.amount.is_relative or (scale.unit and scale.accepts(mention.amount))
    return scale.input.name if fits else None


def _quoted(sentence: Sentence, mention: Mention, sure: float) -> list[str]:
    """The inputs whose present value is quoted, in "was it the 42,000?" or, with no name, in "24 instead of 48"."""
    old = [each for each in sentence.of("amount") if each.plays("from") > 0.5 and not sentence.of("input")]
    is_quoting = mention.plays("", "from") > 0.5 and mention.ties[0].share * bool(mention.name) < sure
    amount = mention.amount and (old[0].amount if len(old) == 1 else mention.amount if is_quoting else None)
    return [name for name in sentence.scales if amount and sentence.is_own(name, amount)]


def _leans_on_the_last_turn(sentence: Sentence, mention: Mention, discussed: str) -> bool:
    """As "20% bigger" and "and smaller" do, which have a direction but no name."""
    scale, is_bare = sentence.scales.get(discussed), not mention.amount or mention.amount.is_relative
    named = {word for each in sentence.of("input", "value") for word in sentence.words[each.start : each.end]}
    is_step = len(sentence.words) <= _LONGEST_FRAGMENT and is_bare and sentence.leanings(mention)
    return bool(is_step and named <= cue("higher", "lower") and scale and not scale.input.is_category)


def _is_ambiguous(sentence: Sentence, likely: list[str]) -> bool:
    """Whether the one word that is typed names the two likeliest inputs alike, as "width" may, and both would fit."""
    names = sentence.of("input")
    if len(names) != 1 or names[0].end - names[0].start > 1 or len(likely) < 2:
        return False
    best = max((each.strength for each in names[0].senses), default=0)
    alike = {each.name for each in names[0].senses if each.strength == best >= Strength.PART}
    amounts = sentence.of("amount")
    return all(name in alike and all(could_be(sentence, each, name) for each in amounts) for name in likely[:2])


def could_be(sentence: Sentence, mention: Mention, name: str) -> bool:
    """Whether an amount with no name is fit to be a value or a step of this input."""
    amount, scale = mention.amount, sentence.scales.get(name)
    if amount is None or amount.is_relative:
        return True
    value = scale.value(amount) if scale else None
    if scale is None or not isinstance(value, int | float) or scale.input.is_category:
        return value is not None
    low, high = scale.input.low, scale.input.high
    is_step = mention.plays("up", "down", "times") > 0.5
    return abs(value) <= high - low if is_step else min(low, low / 3) - 1e-9 <= value <= high + (high - low) / 2


def pointers(sentence: Sentence) -> list[Mention]:
    """The mentions of inputs, but for those that are set aside, and faint ones where there are clear ones."""
    found = [each for each in sentence.of(*NAMING) if not _is_aside(sentence, each)]
    return [each for each in found if each.weight >= CLEARLY_MEANT and not each.is_vague] or found


def _is_aside(sentence: Sentence, mention: Mention) -> bool:
    beside = {" ".join(sentence.before(mention, length)) for length in (1, 2)} & cue("aside_before")
    return mention.plays("aside") > 0.5 or bool(beside or {*sentence.after(mention, 1)} & cue("aside_after"))


def named_inputs(sentence: Sentence) -> tuple[str, ...]:
    """A quoted amount names its input only where no words do."""
    found = pointers(sentence)
    names = [settled(sentence, each).name for each in found if not each.amount]
    sure = [each for each in found if each.amount and (not names or each.ties[0].share >= CLEARLY_MEANT)]
    first = {name: each.start for each in reversed(found) if (name := each.name)}
    names += [settled(sentence, each).name for each in sure if not names or each.name]
    # In "how long must the petal be?", the petal only says which length.
    space = sentence.vocabulary.space
    is_listed = sentence.has("listing")
    names = [name for name in names if is_listed or not set(space.concepts.get(name, ())) & set(names)]
    return tuple(sorted(dict.fromkeys(names), key=lambda name: first.get(name, 0)))


def discussed_inputs(sentence: Sentence, wanted: int = 1) -> tuple[str, ...]:
    """Those named, or else those pointed to by "it", "the second one" or "the other one"."""
    state = sentence.state
    is_clear = any(each.weight >= CLEARLY_MEANT and each.name for each in pointers(sentence))
    if not is_clear and (pointed := _pointed_to(sentence)):
        return pointed
    named = named_inputs(sentence)
    if len(named) < wanted and (unknown := unknown_words(sentence)):
        raise Unreadable(QuestionProblem("unknown_name", words=unknown))
    if named:
        return named if len(named) >= wanted else tuple(dict.fromkeys((*state.focus[:1], *named)))
    latest = tuple(dict.fromkeys((*state.earlier_focus, *state.focus)))
    listed = state.listed[:wanted] if wanted > 1 else ()
    return next((each for each in (state.focus, latest, listed) if len(each) >= wanted), ())


def guesses(sentence: Sentence, names: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    """The words taken for each of these inputs that nothing in the sentence is known to mean."""
    known = {sense.name for each in sentence.mentions for sense in each.senses if _names_it(sentence, sense)}
    guessed = {each.name: each for each in pointers(sentence) if each.name in {*names} - known and not each.amount}
    return tuple((sentence.text(each), name) for name, each in guessed.items() if not each.is_confirmed)


def _names_it(sentence: Sentence, sense: Sense) -> bool:
    """Part of a label names its input only with the label's own noun: "notes" does so for vet notes, and "vet" not."""
    if sense.strength is not Strength.PART or sense.kind != "input" or sense.name not in sentence.scales:
        return True
    noun = around_head(sentence.vocabulary.label(sense.name))[1]
    return stem(noun.lower()) in map(stem, sentence.words) or sentence.is_fragment()


def unknown_words(sentence: Sentence) -> str:
    """What is spoken of as an input, though the model has no such thing. Raises Doubt where it may have."""
    unknown = [each for each in sentence.of("none") if not each.amount]
    for mention in unknown:
        if mention.ties[0].share < SURE_OF_A_NAME and (names := [tie.name for tie in mention.ties if tie.name]):
            raise Doubt([sentence.tying(mention, name) for name in names], QuestionProblem("which_reading"))
    return sentence.text(*unknown[:1])


def kept_inputs(sentence: Sentence) -> tuple[str, ...]:
    """In "what can I do, without a guarantor or a shorter term?"."""
    kept = [
        each
        for each in sentence.of(*NAMING, "it")
        if each.plays("keep", "without", "aside") > 0.5
        or (each.plays("keep") > 0.1 and sentence.is_negated(each))
        or (each.name and {*sentence.before(each, 1)} & cue("keeping"))
    ]
    is_named = any(each.name for each in kept)
    return tuple(dict.fromkeys(settled(sentence, each).name for each in kept if each.name or not is_named))


def _pointed_to(sentence: Sentence) -> tuple[str, ...]:
    state, whole = sentence.state, replace(sentence, mentions=())
    if whole.has("the_last"):
        return state.listed[-1:]
    if whole.has("the_other"):
        concepts = sentence.vocabulary.space.concepts
        pairs = (state.listed, *concepts.values(), tuple(concepts))
        among = next((each for each in pairs if len(each) == 2 and set(state.focus) < set(each)), state.listed)
        return tuple(name for name in among if name not in state.focus)[:1]
    places = [place for word in sentence.words if word not in cue("determiners") and (place := ordinal(word))]
    return tuple(state.listed[place - 1] for place in places if 0 < place <= len(state.listed))
