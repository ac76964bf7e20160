"""Turns a message into words and placeholders."""

from typing import Any

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.nlu.tokenizers.tokenizer import Token, Tokenizer
from rasa.shared.nlu.constants import TEXT, TEXT_TOKENS
from rasa.shared.nlu.training_data.message import Message

from .saywhy_link import has_model, read_example, read_message

QUESTION = "saywhy_question"
TERMS = "saywhy_terms"
"""A line for each term. Rasa copies and hashes every example several times, which is slow for a list."""
TYPED = "saywhy_typed"


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_TOKENIZER, is_trainable=False)
class MaskingTokenizer(Tokenizer):
    """Reads "why not Versicolor?" as "why not OUTCOME", followed by tags for the sentence's shape."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"intent_tokenization_flag": False, "intent_split_symbol": "_", "slash_commands": False}

    def tokenize(self, message: Message, attribute: str) -> list[Token]:
        example = read_example(message.get(attribute))
        if attribute == TEXT:
            message.set(TERMS, "\n".join(example["terms"]))
        return _as_tokens(example["tokens"])

    def process(self, messages: list[Message]) -> list[Message]:
        """Each question in a message goes down the pipeline as a message of its own, the first in its place."""
        if not has_model():  # `rasa test`, whose examples are like the training ones
            return super().process(messages)
        return [question for message in messages for question in self._questions(message)]

    def _questions(self, message: Message) -> list[Message]:
        typed = (message.get(TEXT) or "").encode(errors="replace").decode()  # a channel may cut an emoji in half
        message.set(TYPED, typed, add_to_output=True)
        # Rasa's last step lets text that starts with a slash choose its own intent.
        message.set(TEXT, f'"{typed}"' if typed.startswith("/") and not self._config["slash_commands"] else typed)

        questions: list[Message] = []
        for part in read_message(typed):
            question = Message({TEXT: part["text"]}) if questions else message
            question.data.update(
                {QUESTION: part["text"], TEXT_TOKENS: _as_tokens(part["tokens"]), TERMS: "\n".join(part["terms"])}
            )
            questions.append(question)
        return questions or [message]


def _as_tokens(words: list[str]) -> list[Token]:
    """Offsets count through the masked words, since a placeholder has no place in the typed text."""
    tokens, start = [], 0
    for word in words:
        tokens.append(Token(word, start))
        start += len(word) + 1
    return tokens
