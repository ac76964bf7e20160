"""What the conversation so far, and a message's few words, say about its kind. `training/calibrate.py` weighs them."""

from collections.abc import Sequence

from dialogue.kinds.cohort.query import Cohort
from dialogue.kinds.set_case import SetCase
from dialogue.kinds.verdict import Verdict
from dialogue.kinds.what_if import WhatIf
from dialogue.reading.english import cue, meanings
from dialogue.reading.groups.question import goes_on_about_a_group
from dialogue.reading.sentence import Sentence
from dialogue.reading.words import stem

_SHORT, _MOST_WORDS = 4, 12


class Setting:
    """A message that can stand alone is judged by its words. One that can't is also judged by what it follows."""

    def __init__(self, sentence: Sentence, words: Sequence[str], first_guess: str) -> None:
        """`words` have placeholders for the model's names, and `first_guess` is the likeliest label out of context."""
        last, alike = sentence.state.last, meanings("grammar", "alike")
        self._last = None if isinstance(last, Verdict) and not sentence.state.earlier else last
        stems = [word if word.isupper() else alike.get(word) or stem(word) for word in words[:_MOST_WORDS]]
        self._leaning = _leaning(sentence, words)
        self._traits = [""]
        if self._leaning:
            self._traits += [*stems, f"{self._leaning[0]} {first_guess}"]
        if self._last and self._leaning:
            after = "change" if isinstance(last, WhatIf | SetCase) else self._last.intent
            self._traits += [f"{each}@{self._last.intent}" for each in self._leaning]
            self._traits += [f"{each}@{after}" for each in ("", f"as {first_guess}", *stems)]

    def signs(self, label: str, by_words: float, by_network: float) -> dict[str, float]:
        """For a reading with this label, given the two classifiers' log probabilities for it."""
        intent, last = label.partition("__")[0], self._last
        signs = {"words": by_words, "network": by_network}
        signs |= {f"{name}, {each}": signs[name] for name in ("words", "network") for each in self._leaning[:1]}
        signs |= {f"{each}>{kind}": 1.0 for kind in (intent, f"{label}.") for each in self._traits}
        if last and last.intent == intent:
            likeness = ("same kind", *["same label"] * (last.label == label))
            signs |= {f"{like}, {each}": 1.0 for like in likeness for each in ("", *self._leaning)}
        return signs


def _leaning(sentence: Sentence, words: Sequence[str]) -> list[str]:
    """The ways in which a message leans on the one before."""
    is_bare = all(word.isupper() or word in cue("follow_up", "above", "below") for word in words)
    names = sorted({word for word in words if word.isupper()})
    found = {
        "short": len(words) <= _SHORT,
        f"only {' '.join(names)}": is_bare,
        "going on": bool({" ".join(words[:length]) for length in (1, 2)} & cue("going_on")),
        "pointing": bool({*words} & cue("pronouns")) and not {*names} & {"INPUT", "VALUE", "OUTCOME"},
        "at the case": sentence.follows(Cohort) and bool(sentence.has("groups.the_asker") or sentence.of("case")),
        "at the group": goes_on_about_a_group(sentence),
    }
    return [name for name, holds in found.items() if holds]
