"""Questions worth asking next."""

from collections.abc import Iterator

from dialogue.handlers.reasons import runner_up
from dialogue.handlers.turn import Reply, Turn
from dialogue.memory import gist
from dialogue.question import Question
from nlg.plans.questions import phrase_question

MOST = 3


def follow_ups(turn: Turn, reply: Reply) -> list[str]:
    if turn.question.intent == "clarify" and reply.follow_ups:
        candidates, most = iter(reply.follow_ups), len(reply.follow_ups)
    else:
        every = (*reply.follow_ups, *_general(turn))
        candidates = (each for each in every if isinstance(each, str) or gist(each) not in turn.state.asked)
        most = MOST
    phrased: dict[str, None] = {}
    for candidate in candidates:
        if len(phrased) == most:
            break
        phrased[candidate if isinstance(candidate, str) else phrase(turn, candidate)] = None
    return list(phrased) or [phrase(turn, Question("help"))]


def phrase(turn: Turn, question: Question) -> str:
    """A question in words that the reader takes back to the same question."""
    return phrase_question(turn.view(), question).text()


def _general(turn: Turn) -> Iterator[Question]:
    view, vocabulary = turn.view(), turn.audience.vocabulary
    yield Question("why")
    is_unwelcome = view.liking and view.is_high != (view.liking > 0)
    if is_unwelcome:
        yield Question("how_to_change")
    elif not view.is_value and not view.liking:
        yield Question("why_not", outcome=runner_up(turn))
    for name in (*turn.state.listed[:1], *vocabulary.concepts[:1]):
        yield Question("feature", features=(name,))
    yield Question("top_factors")
    if not view.is_value:
        yield Question("confidence")
    if turn.state.scope == "all":
        yield Question("similar")
    if turn.setting.sender and turn.setting.contact:
        yield Question("letter")
    yield Question("about_model", "how")
