"""Joins a project to the dialogue that answers questions about it."""

from functools import cached_property, partial
from pathlib import Path

from ciu.errors import SaywhyError
from ciu.extras import extra
from dialogue.answering.turn import Sender
from dialogue.conversation import Dialogue
from dialogue.embedded import EmbeddedEngine
from saywhy.asking.own_examples import own_examples
from saywhy.chat import Engine
from saywhy.letters.writing.one_letter import chat_letter
from saywhy.loading.project import Project


class Answerer:
    def __init__(self, project: Project) -> None:
        self.project, section = project, project.profile.letter
        sender = Sender(section.sender, section.contact, partial(chat_letter, project))
        self.dialogue = Dialogue(
            project.model, project.audiences, sender, project.language.words.get("chat_notice", "")
        )

    def dialogue_in(self, language: str | None) -> Dialogue:
        """For explanations, which every language has."""
        return self.dialogue.speaking(self.project.audiences_in(language))

    @cached_property
    def embedded(self) -> EmbeddedEngine:
        return EmbeddedEngine(self.dialogue, own_examples(self.project))

    def engine(self, name: str | None, rasa_project: Path | None = None) -> Engine:
        """The caller closes it. Without a name, it is Rasa where there is a project."""
        name = name or ("rasa" if rasa_project else "embedded")
        if name == "embedded" and rasa_project:
            raise SaywhyError("--project is for the Rasa engine. Leave out --engine embedded.")
        if name == "embedded":
            return self.embedded
        if name != "rasa":
            raise SaywhyError(f"The engine is 'embedded' or 'rasa', not {name!r}.")
        with extra("rasa", "The Rasa engine"):
            from dialogue.rasa.engine import RasaEngine  # noqa: PLC0415
        return RasaEngine(self.embedded, rasa_project)
