import pytest

from saywhy.asking.requests import LONGEST_TEXT
from saywhy.web.limits import BODY_BYTES, RateLimit, TooFast


def test_a_message_may_be_as_long_as_the_limit_and_no_longer(site):
    conversation, longest = site.start(), "why? " + "x" * (LONGEST_TEXT - 5)
    site.ask(conversation, longest)
    refusal = site.post(f"conversations/{conversation}/messages", json={"text": longest + "x"})
    assert (refusal.status_code, str(LONGEST_TEXT) in refusal.text) == (422, True)
    assert site.questions(conversation) == [longest]


@pytest.mark.parametrize("is_declared", [True, False])
def test_a_body_over_the_limit_is_refused_whether_or_not_its_size_is_declared(site, is_declared):
    body = b"{" + b" " * BODY_BYTES + b"}"
    content = body if is_declared else iter([body])
    refusal = site.post("explain", content=content, headers={"Content-Type": "application/json"})
    assert refusal.status_code == 413
    assert "Too Large" in refusal.text


def test_questions_that_come_too_fast_are_refused_for_that_conversation_only(open_site):
    site = open_site(questions_a_minute=2)
    hasty, other = site.start(), site.start()
    replies = [site.post(f"conversations/{hasty}/messages", json={"text": "thanks"}) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert 1 <= int(replies[2].headers["retry-after"]) <= 60
    assert site.get(f"conversations/{hasty}/letter").status_code == 429
    assert len(site.questions(hasty)) == 2
    assert site.ask(other, "thanks")["number"] == 1


def test_the_rate_is_over_the_last_minute_and_refusals_do_not_count():
    rate = RateLimit(2, iter([0, 30, 45, 60, 61]).__next__)
    rate.count("a")
    rate.count("a")
    with pytest.raises(TooFast, match="in 15 seconds"):
        rate.count("a")
    rate.count("a")
    with pytest.raises(TooFast, match="in 29 seconds"):
        rate.count("a")


def test_a_full_conversation_takes_no_more_but_can_be_read(site, monkeypatch):
    monkeypatch.setattr("saywhy.web.conversations.MOST_TURNS", 1)
    conversation = site.start()
    site.ask(conversation, "thanks")
    refusal = site.post(f"conversations/{conversation}/messages", json={"text": "why?"})
    assert "reached its limit" in refusal.json()["detail"]
    assert site.questions(conversation) == ["thanks"]
