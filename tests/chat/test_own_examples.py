import pandas as pd
import pytest

from saywhy import Explainer, SaywhyError
from saywhy.asking.own_examples import as_unlabelled

TABLE = pd.DataFrame({"volatile acidity": range(40), "sugar": range(40, 0, -1)})


@pytest.fixture
def chat_with(tmp_path):
    def chat(examples, encoding="utf-8"):
        (tmp_path / "examples.txt").write_text(examples, encoding=encoding)
        explainer = Explainer(
            lambda rows: rows.sum(axis=1) + rows["sugar"], TABLE, {"examples": str(tmp_path / "examples.txt")}
        )
        return explainer.chat(TABLE.iloc[3])

    return chat


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_example_teaches_its_kind_to_messages_like_it(encoding, chat_with):
    question = "could you take this to the tasting panel"
    assert chat_with("").ask(question).intent != "contest"
    assert chat_with("contest | take it to the tasting panel\r\n", encoding).ask(question).intent == "contest"


def test_a_marked_word_becomes_a_name_in_other_kinds_of_question(chat_with):
    chat = chat_with("feature | did the [zing](volatile acidity) matter")
    assert chat.ask("what if the zing were 12").changes == {"volatile acidity": 12}


def test_an_export_can_be_used_before_it_is_filled_in(chat_with):
    assert chat_with(as_unlabelled(["zing\nplease", "a | b"])).ask("why?").intent == "why"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("how come", "line 2: write the kind of question, a bar and the text"),
        ("whyy | how come", "line 2: there is no kind of question called 'whyy'. Did you mean 'why'?"),
        ("feature | the [zing](suger)", "Did you mean 'sugar'?"),
        ("why | " + "so " * 200, "at most 300 characters"),
    ],
)
def test_a_mistake_is_named_with_its_line(line, message, chat_with):
    with pytest.raises(SaywhyError, match=message):
        chat_with(f"# ours\n{line}").ask("why?")
