"""What the owner teaches the reader from the desk. Lessons lie in the store, so that every worker learns them."""

import re
import threading
from contextlib import suppress

from ciu.errors import SaywhyError
from dialogue.example_files import Example, parse_example
from saywhy.asking.answerer import Answerer
from saywhy.asking.own_examples import MOST_EXAMPLES, checked_example
from saywhy.letters.formats.blocks import printable
from saywhy.web.storage.store import Store

KINDS_OFFERED = {
    "verdict": "What was decided",
    "why": "Why it was decided",
    "why_not": "Why not another result",
    "top_factors": "What mattered most",
    "top_factors__against": "What counted against it",
    "top_factors__for": "What counted for it",
    "feature": "The part that an input played",
    "feature__objection": "An objection about an input",
    "compare_features": "Which of two inputs matters more",
    "what_if": "What if a value were different",
    "how_to_change": "What would change the result",
    "tipping_point": "The value at which the result changes",
    "value": "The case's value of an input",
    "value__all": "All the values that were used",
    "value__meaning": "What an input means",
    "confidence": "How sure the model is",
    "more": "Tell me more",
    "set_case": "A correction to a value",
    "similar": "Similar cases",
    "about_model__how": "How the model works",
    "about_model__fairness": "Whether the model is fair",
    "restyle__simpler": "Put it more simply",
    "undo": "Undo",
    "contest": "An appeal, or a person to talk to",
    "letter": "The decision in writing",
    "help": "What can be asked",
    "social__thanks": "Thanks",
    "out_of_scope__on_topic": "Something that the model can't answer",
}


class Lessons:
    def __init__(self, answerer: Answerer, store: Store) -> None:
        self._answerer, self._project, self._feedback = answerer, answerer.project, store.feedback
        self._lock = threading.Lock()
        self.lines: tuple[str, ...] | None = None

    def catch_up(self) -> None:
        """Learns what any worker has been taught. A lesson about an input that has since gone is passed over."""
        with self._lock:
            if (lines := tuple(self._feedback.lessons().values())) != self.lines:
                examples = list[Example]()
                for line in lines:
                    with suppress(SaywhyError):
                        examples.append(checked_example(line, self._project, ""))
                self._answerer.embedded.teach(examples)
                self.lines = lines

    def teach_example(self, kind: str, question: str) -> None:
        self._add(f"{kind} | {_cleaned(question)}")

    def teach_synonym(self, name: str, words: str) -> None:
        words, vocabulary = _cleaned(words), self._project.audiences.default.vocabulary
        if any(map(str.isdigit, words)) or not any(map(str.isalpha, words)):
            raise SaywhyError("A synonym is a word or a phrase, with no figures in it.")
        taught = [mark for line in self._feedback.lessons().values() for mark in parse_example(line).stretches]
        for other, term in vocabulary.terms.items():
            names = (term.label, *term.synonyms, *(mark.text for mark in taught if mark.target == other))
            if words.casefold() in map(str.casefold, names):
                raise SaywhyError(f"“{words}” is already a name for {term.label}.")
        line = f"feature | [{words}]({name})"
        if name in vocabulary.terms and parse_example(line).stretches[0].target != name:
            raise SaywhyError(f"The name {name!r} has a bracket, a colon or =, so its `synonyms` go in the profile.")
        self._add(line)

    def _add(self, line: str) -> None:
        checked_example(line, self._project, "This can't be taught")
        lessons = self._feedback.lessons()
        if len(lessons) >= MOST_EXAMPLES:
            raise SaywhyError(f"The desk holds {MOST_EXAMPLES:,} lessons at most. Remove one first.")
        # A new lesson about the same words takes the place of the old one.
        for number, earlier in lessons.items():
            if earlier.partition("|")[2].casefold() == line.partition("|")[2].casefold():
                self._feedback.remove_lesson(number)
        self._feedback.add_lesson(line)
        self.catch_up()


def _cleaned(text: str) -> str:
    """Brackets would be taken for a mark."""
    return " ".join(re.sub(r"[\[\]]", " ", printable(text)).split())
