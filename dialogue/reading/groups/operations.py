"""What is asked about a group. The classifier knows one thing a sentence; the words tell where there are more."""

import itertools
from collections.abc import Sequence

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


def metric_in(sentence: Sentence, operations: Sequence[str]) -> str | None:
    metrics = load("groups")["metrics"]
    named = (
        name
        for operation in operations
        for name, cues in metrics.get(operation, {}).items()
        if sentence.places_of(listed(cues))
    )
    return next(named, None)
