"""From what was typed to its answer, in this process. Through Rasa, the pipeline reads and an action answers."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from dialogue.answer import Answer
from dialogue.conversation import Dialogue
from dialogue.example_files import Example
from dialogue.question import Question
from dialogue.reading.intents.classifier import Ranking, classifier
from dialogue.reading.reader import Reader
from dialogue.reading.words import is_grammar, words_in
from dialogue.state import State

Rank = Callable[[str], Ranking]


class EmbeddedEngine:
    def __init__(self, dialogue: Dialogue, examples: Sequence[Example] = ()) -> None:
        """`examples` are the owner's own."""
        self.dialogue, self.reader = dialogue, Reader(dialogue.model, dialogue.audiences, examples)
        self._examples, self._lessons = tuple(examples), tuple[Example, ...]()

    def teach(self, lessons: Sequence[Example]) -> None:
        """Adds to the owner's examples while it runs, in place of the last lessons."""
        if tuple(lessons) != self._lessons:
            self.reader = Reader(self.dialogue.model, self.dialogue.audiences, (*self._examples, *lessons))
            self._lessons = tuple(lessons)

    def turn(self, state: State, text: str, rank: Rank | None = None) -> tuple[Answer, State]:
        """`rank` gives the likely intents of a question, in place of the embedded classifier."""
        return self.answer(state, self.read(state, text, rank))

    def read(self, state: State, text: str, rank: Rank | None = None) -> list[Question]:
        """The questions in a message. Each is read in the state that the one before leaves."""
        if tapped := _picked(text, self.dialogue.choices(state)):
            return [tapped]
        questions: list[Question] = []
        for part in self.reader.split(text) or [text]:
            state = self.dialogue.answer(state, questions[-1])[1] if questions else state
            ranking = rank(part) if rank else classifier().rank(self.reader.tokens(part))
            questions.append(self.reader.read(part, ranking, state, self.dialogue.study(state).prediction.chosen))
        return questions

    def answer(self, state: State, questions: Sequence[Question]) -> tuple[Answer, State]:
        answers = []
        for question in questions:
            answer, state = self.dialogue.answer(state, question)
            answers.append(answer)
        if len(answers) == 1:
            return answers[0], state
        text = "\n\n".join(dict.fromkeys(answer.text for answer in answers))
        return replace(answers[0], text=text, parts=answers), state

    def close(self) -> None:
        """There is nothing to stop."""


def _picked(text: str, choices: dict[str, Question]) -> Question | None:
    """The reading that was tapped, or the only one of several that has the word which was typed."""
    words = words_in(text)
    is_word = len(words) == 1 and words[0].isalpha() and not is_grammar(words[0]) and len(choices) > 1
    having = [question for worded, question in choices.items() if is_word and words[0] in words_in(worded)]
    return choices.get(text.strip()) or (having[0] if len(having) == 1 else None)
