"""One handler for each kind of question."""

from dataclasses import replace

from dialogue.handlers import about_model, advice, cases, changes, courtesy, inputs, reasons, similar, style, tipping
from dialogue.handlers.clarify import answer_clarify
from dialogue.handlers.more import answer_more
from dialogue.handlers.turn import Handler, Reply, Turn


def _answer_group(turn: Turn) -> Reply:
    from dialogue.groups.handler import answer_group  # it imports this package for Turn and Reply

    return answer_group(turn)


def _retell(turn: Turn) -> Reply:
    return replace(HANDLERS[turn.question.intent](turn), question=None)


HANDLERS: dict[str, Handler] = {
    "verdict": reasons.answer_verdict,
    "why": reasons.answer_why,
    "why_not": reasons.answer_why_not,
    "top_factors": reasons.answer_top_factors,
    "confidence": reasons.answer_confidence,
    "feature": inputs.answer_feature,
    "compare_features": inputs.answer_comparison,
    "value": inputs.answer_value,
    "what_if": changes.answer_what_if,
    "how_to_change": advice.answer_how_to_change,
    "tipping_point": tipping.answer_tipping_point,
    "more": answer_more,
    "set_case": cases.answer_set_case,
    "undo": cases.answer_undo,
    "similar": similar.answer_similar,
    "cohort": _answer_group,
    "about_model": about_model.answer_about_model,
    "restyle": lambda turn: style.answer_restyle(turn, _retell),
    "letter": courtesy.answer_letter,
    "contest": courtesy.answer_contest,
    "help": courtesy.answer_help,
    "social": courtesy.answer_social,
    "out_of_scope": courtesy.answer_out_of_scope,
    "clarify": answer_clarify,
}
