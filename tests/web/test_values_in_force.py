"""The card, the next answer and a reload agree on the values in force."""

import pytest


@pytest.fixture
def talk(site):
    """Sends a message, checks that a reload shows the same, and gives the reply with what is tried and corrected."""
    holder, own = site.invite()

    def talk(text=None, **message):
        reply = holder.post(f"conversations/{own}/messages", json=message | {"text": text}).raise_for_status().json()
        assert holder.get(f"conversations/{own}").json()["case"] == reply["case"]
        values = reply["case"]["values"]
        return reply | {
            "tried": {each["input"]: each["trial"]["value"] for each in values if each["trial"]},
            "corrected": {each["input"]: each["present"]["value"] for each in values if each["corrected"]},
        }

    return talk


@pytest.mark.parametrize("ending", [{"action": "clear"}, {"action": "undo"}, {"text": "why?"}])
def test_a_what_if_that_has_left_the_card_enters_no_later_answer(talk, ending):
    assert talk(changes={"loan_amount": 8000, "savings": 9000})["tried"] == {"loan_amount": 8000, "savings": 9000}
    ended = talk(**ending)
    assert (ended["tried"], ended["case"]["supposed"], ended["case"]["can_undo"], ended["supposed"]) == (
        {},
        None,
        False,
        False,
    )
    assert talk("and what if I also had a guarantor?")["answer"]["changes"] == {"has_guarantor": True}


def test_undo_goes_back_one_what_if_and_tells_it_again(talk):
    first = talk(changes={"loan_amount": 8000})
    talk(changes={"loan_amount": 8000, "savings": 9000})
    undone = talk(action="undo")
    assert undone["tried"] == undone["answer"]["changes"] == {"loan_amount": 8000}
    assert undone["answer"]["decision"] == first["answer"]["decision"]
    assert talk("why?")["answer"]["text"].startswith("Back to your actual values")


def test_clearing_keeps_the_corrections_and_a_reset_drops_them(talk):
    talk(corrections={"credit_score": 760})
    talk(changes={"savings": 9000})
    cleared = talk(action="clear")
    assert (cleared["tried"], cleared["corrected"]) == ({}, {"credit_score": 760})
    assert talk(action="reset")["corrected"] == {}


def test_an_impossible_value_changes_nothing_and_is_no_misread_question(talk, site):
    talk(changes={"savings": 9000})
    refused = talk(changes={"savings": 9000, "age": 900})
    assert (refused["answer"]["intent"], refused["tried"]) == ("clarify", {"savings": 9000})
    assert site.get("misunderstood").json() == []


def test_a_message_sent_again_with_its_key_is_asked_once(talk):
    assert [talk("why?", key=key)["number"] for key in ("a", "a", "b")] == [1, 1, 2]


def test_the_owner_changes_the_audience_without_losing_the_conversation(site):
    conversation = site.start()
    site.ask(conversation, "explain row 250")
    case = site.post(f"conversations/{conversation}/messages", json={"audience": "expert"}).json()["case"]
    assert (case["audience"], case["row"], len(site.questions(conversation))) == ("expert", 250, 2)
    holder, own = site.invite()
    assert holder.post(f"conversations/{own}/messages", json={"audience": "expert"}).status_code == 403


def test_asking_whether_a_what_if_is_enough_keeps_it(talk):
    talk(changes={"loan_amount": 8000})
    reply = talk("would I be approved now?")
    assert (reply["tried"], reply["supposed"]) == ({"loan_amount": 8000}, True)


@pytest.mark.parametrize("before", ["why?", "what about my savings"])
def test_the_right_value_after_saying_that_one_is_wrong_is_a_correction(talk, before):
    for text in (before, "my loan amount is wrong"):
        talk(text)
    assert talk("3000")["corrected"] == {"loan_amount": 3000}
