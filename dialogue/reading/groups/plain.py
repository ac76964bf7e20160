"""Forms of words that only a question about many has, and what each asks, whatever the classifiers make of it."""

from dialogue.kinds.cohort.query import Cohort
from dialogue.reading.candidates.dictionary import content
from dialogue.reading.english import cue
from dialogue.reading.groups.clauses import counts_cases, turn_at
from dialogue.reading.groups.earlier import SAME
from dialogue.reading.groups.layouts import (
    Layout,
    is_broken_down,
    ranks_cases,
    seeks_segments,
    sets_truth_against_model,
)
from dialogue.reading.groups.operations import names_a_score, worded_operations
from dialogue.reading.groups.traits import members_at
from dialogue.reading.sentence import Sentence
from dialogue.reading.slots.numbers import rows_in


def is_plainly_of_many(sentence: Sentence) -> bool:
    if sentence.has("groups.the_asker") or rows_in(sentence):
        return False
    is_laid_out = ranks_cases(sentence) or is_broken_down(sentence) or seeks_segments(sentence)
    is_a_rate = any({*sentence.words[each.end :][:1]} & {"rate"} for each in sentence.of("outcome"))
    return is_laid_out or is_a_rate or _changes_everyone(sentence) or bool(_by_form(sentence))


def implied_operations(sentence: Sentence, layout: Layout, detail: str) -> tuple[str, ...]:
    """None, where the classifier's choice stands."""
    worded = worded_operations(layout.rest, [])
    if names_a_score(sentence):
        return ("score",)
    if layout.top:
        return tuple(each for each in worded if each not in ("likelihood", "predict")) or ("show",)
    if found := _by_form(sentence):
        return found
    if _changes_everyone(sentence) and not worded:
        return ("predict",)
    if detail == SAME and sentence.has("groups.truth_and_model") and not worded and not sentence.mentions:
        return ("label",)
    if not (layout.by or layout.end) or (detail == SAME and not worded):
        return ()
    is_of_inputs = bool(layout.rest.of("input")) and (
        detail == "statistic" or "statistic" in worded or layout.is_of_an_input
    )
    asked = [each for each in worded if each not in ("statistic", "show", "describe")] + ["statistic"] * is_of_inputs
    return tuple(asked) or (("label",) if _speaks_of_truth(sentence) else ("likelihood",))


def _by_form(sentence: Sentence) -> tuple[str, ...]:
    words, worded = sentence.words, {*worded_operations(sentence, [])}
    averaged = {words[at + 1] for at in sentence.places_of(cue("groups.averaging")) if at + 1 < len(words)}
    is_of_results = sentence.of("outcome", "output") or sentence.has("groups.risk", "groups.turned")
    if sets_truth_against_model(sentence):
        return ("label", "predict")
    if turn_at(sentence) < len(words):
        return ("count",)
    if counts_cases(sentence) and is_of_results and worded <= {"count", "predict", "likelihood"}:
        return ("count",)
    if sentence.has("groups.share_of") and counts_cases(sentence) and members_at(sentence) and not worded - {"count"}:
        return ("count",)
    if sentence.has("groups.missed") and not names_a_score(sentence) and len(sentence.vocabulary.outcomes) == 2:
        return ("count",) if counts_cases(sentence) else ("show",) if sentence.has("groups.choosing_cases") else ()
    if averaged & cue("groups.risk", "groups.scores") and len(worded) < 2:
        return ("likelihood",)
    if is_totalled(sentence) and len(worded) < 2:
        return ("statistic",)
    return ("mistakes",) if sentence.has("groups.worst_mistakes") else ()


def is_totalled(sentence: Sentence) -> bool:
    """The network may take "total" for part of a name, which it is of "total charges"."""
    for mention in (each for each in sentence.of("input") if each.name in sentence.scales):
        lead = {*sentence.words[max(0, mention.start - 2) : mention.start + 1]} - {
            *sentence.scales[mention.name].name_words
        }
        if lead & cue("groups.totalling") and sentence.has("groups.split_by", "groups.at_risk", "groups.members"):
            return True
    return False


def _changes_everyone(sentence: Sentence) -> bool:
    """As in "what if every car was lighter?", and after a question about many, "what if we cut the price?"."""
    is_every = any({*sentence.words[: each.start][-1:]} & {"every", "each"} for each in sentence.of("case"))
    is_ours = sentence.follows(Cohort) and "we" in sentence.words
    return sentence.has("groups.opening") and (is_every or is_ours)


def _speaks_of_truth(sentence: Sentence) -> bool:
    """Where the model's word for the class "defaulted" is "declined", the default rate is what really happened."""
    outcomes, named = sentence.vocabulary.outcomes, [content(sentence.text(each)) for each in sentence.of("outcome")]
    own = (content(str(each.value)) - content(each.label) for each in outcomes if isinstance(each.value, str))
    return sentence.has("groups.truth_and_model") or any(words in named for words in own)
