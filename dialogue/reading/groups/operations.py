"""What is asked about a group. The classifier knows one thing a sentence; the words tell where there are more."""

import itertools
from collections.abc import Sequence
from functools import cache

from dialogue.reading.english import cue, listed, load
from dialogue.reading.sentence import Sentence


def worded_operations(sentence: Sentence, names_at: Sequence[int]) -> list[str]:
    """The one that each stretch of the sentence names. `names_at` is where the group's traits begin."""
    words = sentence.free_words
    cuts = [0, *sentence.places_of(cue("groups.asking_again")), len(words)]
    places = {name: sentence.places_of(listed(cues)) for name, cues in load("groups")["operations"].items()}
    found: list[str] = []
    for start, end in itertools.pairwise(cuts):
        # After "and", a trait goes on with the description of the group, unless a question follows it.
        trait = min((at for at in names_at if start <= at < end), default=end)
        is_asked = not found or not cue("question_words").isdisjoint(words[start:end])
        within = range(start, end if is_asked else trait)
        found += [name for name, starts in places.items() if any(at in within for at in starts)][:1]
    return list(dict.fromkeys(found))


def metrics_in(sentence: Sentence, operations: Sequence[str]) -> tuple[str, ...]:
    """Scores in the order typed, and of any other operation's metrics only the first."""
    metrics = load("groups")["metrics"]
    named = (
        name
        for operation in operations
        for name, cues in metrics.get(operation, {}).items()
        if operation != "score" and sentence.places_of(listed(cues))
    )
    return ("score" in operations and tuple(scores_in(sentence))) or tuple(itertools.islice(named, 1))


def scores_in(sentence: Sentence) -> dict[str, str]:
    """Each score that is named, with the words for it. The longest name wins: "balanced accuracy" is not accuracy."""
    known, words, found, at = _score_names(), sentence.words, dict[str, str](), 0
    own = {at for each in sentence.of("input", "value") if each.senses for at in range(each.start, each.end)}
    while at < len(words):
        spans = (range(at, end) for end in range(min(len(words), at + 5), at, -1))
        span = next((s for s in spans if " ".join(words[at : s.stop]) in known and not own >= {*s}), range(0))
        if span:
            found.setdefault(known[phrase := " ".join(words[at : span.stop])], phrase)
        at += len(span) or 1
    return found


def names_a_score(sentence: Sentence) -> bool:
    """A name with an everyday sense counts only in a terse message about nothing else: "recall for renters"."""
    named, words = scores_in(sentence), sentence.words
    if named.keys() == {"confusion"} and sentence.has("groups.choosing_cases") and "confusion" not in words:
        return False  # "show the false positives" asks for cases
    is_terse = words[0] in ("precision", "recall", "sensitivity") and len(words) <= 4 and not sentence.of("input")
    return len(named) > 1 or is_terse or any(each not in cue("groups.also_everyday") for each in named.values())


@cache
def _score_names() -> dict[str, str]:
    return {phrase: name for name, cues in load("groups")["metrics"]["score"].items() for phrase in listed(cues)}
