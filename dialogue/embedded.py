"""From what was typed to its answer, in this process. The Rasa engine brings its own classifier and does the same."""

from collections.abc import Callable
from dataclasses import replace

from dialogue.answer import Answer
from dialogue.conversation import Dialogue
from dialogue.reading import classifier
from dialogue.reading.reader import Reader
from dialogue.state import State


class EmbeddedEngine:
    def __init__(self, dialogue: Dialogue) -> None:
        self.dialogue, self.reader = dialogue, Reader(dialogue.model, dialogue.audiences)

    def turn(
        self, state: State, text: str, rank: Callable[[str], classifier.Ranking] | None = None
    ) -> tuple[Answer, State]:
        """`rank` gives the likely intents of a question, in place of the embedded classifier."""
        answers = []
        for part in self.reader.split(text) or [text]:
            ranking = rank(part) if rank else classifier.rank(self.reader.tokens(part))
            question = self.reader.read(part, ranking, state, self.dialogue.study(state).prediction.chosen)
            answer, state = self.dialogue.answer(state, question)
            answers.append(answer)
        if len(answers) == 1:
            return answers[0], state
        text = "\n\n".join(dict.fromkeys(answer.text for answer in answers))
        return replace(answers[0], text=text, parts=answers), state

    def close(self) -> None:
        """There is nothing to stop."""
