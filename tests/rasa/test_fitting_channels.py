import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialogue.answer import Answer
from dialogue.rasa.channels import CHANNELS, WITHOUT_BUTTONS, fitted

LONG = "At what number of late payments in the last twelve months would the result change?"
PIECES = st.sampled_from(
    ["word ", "A sentence ends. ", "\n", "\n\n", "<b>&", "\N{GRINNING FACE}" * 50, "x" * 900, "y " * 400]
)


@pytest.mark.parametrize("channel", CHANNELS)
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(
    pieces=st.lists(PIECES, max_size=25),
    questions=st.lists(st.sampled_from(["Why?", LONG, "Undo.", "é" * 40]), unique=True),
)
def test_every_message_fits_and_nothing_is_lost(channel, pieces, questions):
    limits, text = CHANNELS[channel], f"Start {''.join(pieces)} end"
    messages, offered = fitted(Answer(text, "why", follow_ups=questions), limits, ())
    for message in messages:
        most = limits.text_with_buttons if "buttons" in message else limits.text
        assert message["text"].strip() and len(message["text"].encode("utf-16-le")) // 2 <= most
    buttons = messages[-1].get("buttons", [])
    assert all(len(e["title"]) <= limits.title and len(e["payload"].encode()) <= limits.payload for e in buttons)
    assert "".join(html.unescape("".join(e["text"] for e in messages)).split()).startswith("".join(text.split()))
    replies = [each["payload"] for each in buttons] or map(str, range(1, len(questions) + 1))
    assert [dict(offered)[reply] for reply in replies] == questions


def test_an_old_button_keeps_its_question_and_an_old_number_does_not():
    (message,), offered = fitted(Answer("One.", "why", follow_ups=[LONG]), CHANNELS["telegram"], (("1", "Why?"),))
    later = dict(fitted(Answer("Two.", "why", follow_ups=["Undo."]), CHANNELS["telegram"], offered)[1])
    assert (later[message["buttons"][0]["payload"]], "1" in later) == (LONG, False)


def test_choices_that_the_answer_has_numbered_are_not_listed_again():
    asked = Answer("Which?\n1. Why?\n2. Undo.", "clarify", follow_ups=["Why?", "Undo."])
    assert fitted(asked, WITHOUT_BUTTONS, ())[0] == [{"text": asked.text}]
