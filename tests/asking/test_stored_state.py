import pytest

from saywhy.web.storage.records import STATE, as_json


@pytest.mark.parametrize(
    "typed",
    [
        "what if I borrowed 20% less and owned my home",
        "what can I do without changing my savings?",
        "what was the second most important factor?",
        "how many people under 25 who rent were declined?",
        "what if my housing were a boat",
    ],
)
def test_a_state_comes_back_from_the_store_as_it_was(loan, application, typed):
    answerer = loan._answerer
    _, state = answerer.embedded.turn(answerer.dialogue.start(application, "layperson", "all"), typed)
    assert state.last or state.pending
    assert STATE.validate_json(as_json(STATE, state)) == state
