"""How an answer about many is laid out: as a ranking, broken down by an input, or against what really happened."""

from dataclasses import dataclass

from ciu.facts.groups.records import DECISION, TARGET, End, Top
from dialogue.kinds.cohort.query import Cohort
from dialogue.reading.candidates.amounts import PERCENT
from dialogue.reading.candidates.dictionary import content
from dialogue.reading.english import cue
from dialogue.reading.groups.operations import worded_operations
from dialogue.reading.groups.superlatives import end_and_outcome, ends_at, is_measured, named_by, names_a_figure
from dialogue.reading.groups.traits import members_at
from dialogue.reading.network.mentions import Mention
from dialogue.reading.sentence import Sentence, Unreadable, amount_of
from dialogue.reading.slots.inputs import settled
from dialogue.reading.slots.outcomes import class_of
from dialogue.reading.words import is_grammar, is_mark
from nlg.plans.questions import QuestionProblem

USUAL_COUNT = 10
_NOT_RANKINGS = {"mistakes", "important", "interact"}


@dataclass(frozen=True)
class Layout:
    rest: Sentence
    """Without the words that gave it."""
    top: Top | None = None
    by: str | None = None
    also_by: str | None = None
    end: End | None = None
    outcome: int | None = None
    is_of_an_input: bool = False
    """As in "which campus has the worst attendance?"."""


def layout_of(sentence: Sentence) -> Layout:
    if split := split_in(sentence):
        name = settled(sentence, split).name
        rest = sentence.without([split]).spending({split.start - 1})
        joined = (each for each in rest.of("input") if rest.words[split.end : each.start] in (("and",), ("and", "by")))
        if second := next((each for each in joined if each.name in rest.scales and each.name != name), None):
            rest = rest.without([second]).spending(range(split.end, second.start))
        if any(each.start - 1 in ends_at(rest) for each in rest.of("input")):
            first: End = "lowest" if rest.has("groups.lowest", "groups.worst") else "highest"
            return Layout(rest.spending(ends_at(rest)), by=name, end=first, is_of_an_input=True)
        end, outcome = end_and_outcome(rest) if ends_at(rest) else (None, None)
        is_counted = "count" in worded_operations(rest, [])
        for mention in (each for each in rest.of("outcome") if each.end == split.start - 1 and not is_counted):
            rest, outcome = rest.without([mention]), outcome if end else class_of(mention)
        return Layout(
            rest.spending(ends_at(rest)), by=name, also_by=second.name if second else None, end=end, outcome=outcome
        )
    if (at := _last_by(sentence)) is not None and not ranks_cases(sentence):
        return Layout(sentence.spending(range(at, len(sentence.words))), by=_class_named(sentence, at))
    if seeks_segments(sentence):
        end, outcome = end_and_outcome(sentence)
        rest = sentence.spending(ends_at(sentence)).without(sentence.of("outcome"))
        return Layout(rest, end=end, outcome=outcome)
    return _ranking(sentence) if ranks_cases(sentence) else Layout(sentence)


def _last_by(sentence: Sentence) -> int | None:
    """Where "by" stands before a last few words that are no input: "the average by species"."""
    words = [word for word in sentence.words if not is_mark(word)]
    at = max((at for at, word in enumerate(sentence.free_words) if word == "by"), default=0)
    rest = sentence.words[at + 1 : len(words)]
    is_named = any(
        each.start > at and (each.amount or each.kind not in ("none", "output")) for each in sentence.mentions
    )
    is_a_figure = sentence.has("groups.of_many") and not sentence.has("groups.supposing")
    return at if at and is_a_figure and 0 < len(rest) <= 3 and not is_named and not is_grammar(rest[0]) else None


def _class_named(sentence: Sentence, by: int) -> str:
    """To pass over any other words would answer for everyone at once."""
    words = " ".join(word for word in sentence.words[by + 1 :] if not is_mark(word))
    called = content(sentence.vocabulary.output.label)
    if sentence.vocabulary.outcomes and (words in cue("groups.true_class") or content(words) == called):
        return DECISION if sentence.model.truth is None else TARGET
    if sentence.vocabulary.outcomes and (words in cue("groups.decided_class") or content(words) >= called):
        return DECISION
    raise Unreadable(QuestionProblem("unknown_name", words=words))


def split_in(sentence: Sentence) -> Mention | None:
    """The input in "the rate by region" and "which region has the highest rate?"."""
    if ranks_cases(sentence):
        return None
    skipped = cue("determiners", "groups.before_a_name") - {"each"}
    for mention in sentence.of("input", "value"):
        is_named = any(each.kind == "input" and each.name == mention.name for each in mention.senses)
        is_given = any(each.name == mention.name for each in sentence.of("amount"))
        if not is_named or is_given or mention.name not in sentence.scales or mention.end in members_at(sentence):
            continue
        before = [each for each in sentence.words[: mention.start] if each not in skipped][-2:]
        last = {*before[-1:]}
        is_varied = last == {"with"} and {*before} & cue("groups.varying")
        is_picked = (
            last & {"which", "what"}
            and ends_at(sentence)
            and (names_a_figure(sentence) or sentence.of("input")[1:])
            and not sentence.has("groups.not_cases")
            and "important" not in worded_operations(sentence, [])
        )
        if last & cue("groups.split_by") or is_picked or is_varied or last & cue("groups.loosely_split_by"):
            return mention
    return None


def is_broken_down(sentence: Sentence) -> bool:
    """Not "was it decided by age?", and not "does the risk vary with age?", which may be of the case at hand."""
    if not (split := split_in(sentence)) or sentence.places_of(["mean by"]):
        return False
    if sentence.has("groups.of_many", "groups.splitting") or members_at(sentence) or ends_at(sentence):
        return True
    is_led = split.start > 1 and sentence.words[split.start - 1] in cue("groups.split_by")
    return is_led and not sentence.has("being", "question_words", "groups.supposing", "drawing")


def seeks_segments(sentence: Sentence) -> bool:
    is_of_the_model = not _NOT_RANKINGS.isdisjoint(worded_operations(sentence, []))
    is_asked = sentence.has("groups.segments") and bool(ends_at(sentence)) and names_a_figure(sentence)
    return is_asked and not is_of_the_model and not sentence.has("groups.not_cases")


def ranks_cases(sentence: Sentence) -> bool:
    ends, words = ends_at(sentence), sentence.words
    if not ends or sentence.has("groups.not_cases") or (sentence.has("groups.segments") and not _count(sentence)):
        return False
    if not _NOT_RANKINGS.isdisjoint(worded_operations(sentence, [])):
        return False
    picked = [each.start for each in sentence.of("case") if {*words[: each.start][-1:]} & {"which"}]
    cases = sorted({*members_at(sentence), *picked})
    if _count(sentence):
        last = sentence.state.last
        goes_on = isinstance(last, Cohort) and _NOT_RANKINGS.isdisjoint(last.group.operations)
        return bool(cases) or goes_on or sentence.has("groups.scoring", "groups.risk") or bool(sentence.of("output"))
    inputs = [each.start for each in sentence.of("input")]
    # "The riskiest renters" are cases, and "the highest income of renters" is a figure.
    is_their_trait = any(0 < at - ends[0] <= 4 and not any(ends[0] < each < at for each in inputs) for at in cases)
    is_chosen = bool(cases) and cases[0] < ends[0] and (sentence.has("groups.choosing_cases") or cases[0] <= 1)
    is_who = words[0] in ("who", "whom") and (names_a_figure(sentence) or bool(inputs))
    is_who |= words[0] == "which" and sentence.has("groups.the_same_group") and names_a_figure(sentence)
    return is_chosen or is_who or (is_their_trait and (words[ends[0]] != "most" or names_a_figure(sentence)))


def sets_truth_against_model(sentence: Sentence) -> bool:
    """As in "actual versus predicted", and not "labelled repaid and predicted declined"."""
    has_both = sentence.has("groups.truth_and_model") and sentence.has("groups.the_models")
    is_of_one_outcome = len({class_of(each) for each in sentence.of("outcome")}) < 2
    is_listed = not {"count", "show", "mistakes"}.isdisjoint(worded_operations(sentence, []))
    return (
        has_both and is_of_one_outcome and sentence.has("groups.set_against" if not is_listed else "groups.comparing")
    )


def _count(sentence: Sentence) -> Mention | None:
    """A whole number or a percentage, that is called a count or stands next to the superlative."""
    ends = ends_at(sentence)
    for mention in (each for each in sentence.mentions if each.amount):
        amount = amount_of(mention)
        is_fit = 0 < amount.number < 100 if amount.unit == PERCENT else amount.unit is None and amount.number % 1 == 0
        is_beside = mention.end in ends or sentence.words[: mention.start][-1:] in (("top",), ("bottom",))
        is_beside = is_beside or (mention.end in members_at(sentence) and mention.start < min(ends, default=0))
        if is_fit and amount.number > 0 and (mention.kind == "count" or is_beside):
            return mention
    return None


def _ranking(sentence: Sentence) -> Layout:
    ends, counted, last = ends_at(sentence), _count(sentence), sentence.state.group and sentence.state.group.top
    if counted:
        count = amount_of(counted).number / (100 if amount_of(counted).unit == PERCENT else 1)
    else:
        count = 1 if sentence.of("case") and not members_at(sentence) else USUAL_COUNT
    rest = sentence.without([counted] if counted else [])
    end: End = "lowest" if rest.has("groups.lowest") else "highest"
    if named := next(filter(None, (named_by(rest, at) for at in ends)), None):
        return Layout(rest.spending(ends), Top(named[1], count, named[0]))
    if key := _ranked_by(rest, ends):
        return Layout(rest.spending(ends).without([key]), Top(end, count, settled(rest, key).name))
    if last and sentence.follows(Cohort) and not names_a_figure(rest):
        return Layout(rest.spending(ends), Top(end, count, last.input, last.output), outcome=last.output)
    if not names_a_figure(rest) and not {"top", "bottom"} & {*rest.words}:
        raise Unreadable(QuestionProblem("unknown_name", words=" ".join(rest.words[ends[0] : ends[0] + 2])))
    end, outcome = end_and_outcome(rest)
    measured = [each for each in rest.of("outcome") if is_measured(rest, each, ends)]
    output = rest.vocabulary.usual_output if outcome is None else outcome
    return Layout(rest.spending(ends).without(measured), Top(end, count, None, output), outcome=outcome)


def _ranked_by(sentence: Sentence, ends: list[int]) -> Mention | None:
    """The input in "the highest income", "top five by income" and "who borrows the most?"."""
    ordered = [
        each
        for each in sentence.of("input")
        if (scale := sentence.scales.get(each.name)) and (not scale.input.is_category or scale.input.ordered)
    ]
    led = (each for each in ordered if each.start - 1 in ends or sentence.words[each.start - 1] == "by")
    is_bare = not names_a_figure(sentence) and not {"top", "bottom"} & {*sentence.words}
    return next(led, ordered[0] if is_bare and len(ordered) == 1 else None)
