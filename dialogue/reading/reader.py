"""From a message to a typed question: candidates, the network, the likely readings, and the choice among them."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ciu.facts.model import ExplainedModel
from dialogue.catalogue import kind_of
from dialogue.example_files import Example
from dialogue.kinds.clarify import Clarify
from dialogue.kinds.help import Help
from dialogue.kinds.out_of_scope import OutOfScope
from dialogue.kinds.restyle import Restyle
from dialogue.question import Question
from dialogue.reading.candidates.finder import Finder
from dialogue.reading.choosing import Heard, choose, readings_of
from dialogue.reading.context import in_context
from dialogue.reading.cut_offs import about_the_cut_off
from dialogue.reading.english import cue
from dialogue.reading.intents.classifier import Ranking, classifier
from dialogue.reading.intents.taught import Taught, with_marked_names
from dialogue.reading.intents.terms import masked
from dialogue.reading.network.evidence import OpenCase
from dialogue.reading.network.linker import Linked, Linker
from dialogue.reading.network.mentions import Mention
from dialogue.reading.parts import MOST_PARTS, parts_of
from dialogue.reading.reason_codes import about_a_code
from dialogue.reading.sentence import Sentence
from dialogue.reading.slots.numbers import RowNames, row_of, with_named_rows
from dialogue.reading.special_values import about_a_special_value
from dialogue.reading.words import words_in
from dialogue.state import State
from nlg.audiences.audience import Audiences
from nlg.lexicon.labels import english_uses
from nlg.plans.questions import QuestionProblem

LONGEST_MESSAGE = 2000
# A word of no more letters may be one that people type and dictionaries lack.
SHORTHAND = 3


class Reader:
    def __init__(self, model: ExplainedModel, audiences: Audiences, examples: Sequence[Example] = ()) -> None:
        """`examples` are the owner's own."""
        first, *others = {id(each.vocabulary): each.vocabulary for each in audiences.values()}.values()
        self._model, self._audiences = model, audiences
        self.finder = Finder([with_marked_names(first, examples), *others])
        self._linker = Linker(self.finder)
        self._taught = Taught(examples, self._linker)
        self._row_names = RowNames(model.row_ids)

    def split(self, text: str) -> list[str]:
        """The separate questions in a message. One that is too long stays whole, for `read` to refuse."""
        parts = parts_of(text, self._guess) if self._can_take(text) else []
        return parts if 0 < len(parts) <= MOST_PARTS else [text]

    def tokens(self, text: str) -> list[str]:
        """What a word classifier is given."""
        return masked(linked) if (linked := self.linked(text)) else []

    def linked(self, text: str) -> Linked | None:
        """Out of context. None for a message that is too long."""
        return self._linker.link(text) if self._can_take(text) else None

    def read(self, text: str, ranking: Ranking, state: State, chosen: int | None) -> Question:
        """`ranking` is a word classifier's intents with their confidences, best first."""
        if not self._can_take(text) or len(parts_of(text, self._guess)) > MOST_PARTS:
            return Clarify(problem=QuestionProblem("too_long"))
        sentence, heard = self.hear(text, ranking, state, chosen)
        if not any(map(str.isalnum, "".join(sentence.words))):
            return Help() if "?" in sentence.words else OutOfScope()
        question = in_context(sentence) or (
            OutOfScope() if _has_no_english(sentence) else choose(sentence, readings_of(sentence, heard))
        )
        if isinstance(question, Restyle):
            line = f" {' '.join(sentence.words)} "
            named = (
                name
                for name in sorted(self._audiences, key=len, reverse=True)
                if f" {' '.join(words_in(name))} " in line
            )
            return replace(question, audience=next(named, None))
        question = about_the_cut_off(sentence, about_a_special_value(sentence, question))
        return about_a_code(text, sentence.vocabulary, question)

    def replies_to_saywhy(self, text: str, state: State) -> bool:
        """Whether it picks what the last answer offered, or is a fragment that goes on from it."""
        if not self._can_take(text):
            return False
        found = in_context(self.hear(text, [], state, None)[0])
        return found is not None and (found.is_offered or state.pending is not None)

    def hear(self, text: str, ranking: Ranking, state: State, chosen: int | None) -> tuple[Sentence, Heard]:
        linked, finder = self._linker.link(text, OpenCase(state.values.in_force, chosen)), self.finder
        mentions = with_named_rows(linked.words, _without_idle_guesses(linked), self._row_names.for_text(text))
        sentence = Sentence(linked.words, mentions, finder.scales, finder.vocabularies[0], self._model, state, chosen)
        if state.scope == "case":  # a person may well give their own id
            sentence = sentence.without([each for each in sentence.of("row") if row_of(each) == state.values.row])
        return sentence, Heard(masked(linked), ranking, linked.intents, self._taught.pulls(linked))

    def _can_take(self, text: str) -> bool:
        return len(text) <= LONGEST_MESSAGE and self._linker.can_take(text)

    def _guess(self, text: str) -> tuple[Linked, type[Question], float]:
        linked, shares = self._linker.link(text), Counter[type[Question]]()
        for label, share in classifier().rank(masked(linked)):
            shares[kind_of(label)] += math.sqrt(share * linked.intents.get(label, share))  # type: ignore[assignment]
        ((kind, share),) = shares.most_common(1)
        return linked, kind, share / shares.total()


def _without_idle_guesses(linked: Linked) -> list[Mention]:
    """The words "risk" and "missing" have a sense of their own, though the network may guess at an input for them."""
    return [
        each
        for each in linked.mentions
        if not (each.kind == "input" and each.is_guessed(each.name))
        or " ".join(linked.words[each.start : each.end]) not in cue("groups.risk", "groups.missing")
    ]


def _has_no_english(sentence: Sentence) -> bool:
    """Several words, none of which is known. The classifiers would make something of them all the same."""
    words = [word for word in sentence.words if word.isalnum()]
    is_named = any(each.senses or each.amount for each in sentence.mentions)
    return len(words) > 1 and not is_named and all(len(word) > SHORTHAND and not english_uses(word) for word in words)
