"""Greetings, help, letters, reaching a person, and what can't be answered."""

from dataclasses import replace

from ciu.errors import SaywhyError
from dialogue.handlers.reasons import runner_up
from dialogue.handlers.turn import Reply, Turn
from dialogue.question import Change, Question
from nlg.plans.questions import phrase_question
from nlg.plans.verdict import plan_verdict
from nlg.reasons import by_influence, reasons_for


def answer_social(turn: Turn) -> Reply:
    is_first = turn.question.detail == "greet" and turn.state.last is None
    greeting = turn.say("social", kind=turn.question.detail, is_first=is_first)
    return Reply([greeting, plan_verdict(turn.view())] if is_first else [greeting])


def answer_help(turn: Turn) -> Reply:
    view, space = turn.view(), turn.setting.probe.space
    names = [reason.input for reason in by_influence(reasons_for(view, turn.study.effects()))]
    questions = [Question("why")]
    if not view.is_value:
        questions.append(Question("why_not", outcome=runner_up(turn)))
    questions += [Question("feature", features=(names[0],)), Question("top_factors")]
    for name in [name for name in names if not space[name].is_category and not space[name].formula][:1]:
        questions.append(Question("what_if", changes=(Change(name, "lower"),)))
        questions += [] if view.is_value else [Question("tipping_point", features=(name,))]
    questions += [Question("how_to_change"), Question("confidence")]
    questions += [Question("similar")] if turn.state.scope == "all" else []
    questions += [Question("letter")] if turn.setting.sender else []
    return Reply([turn.say("help", examples=[phrase_question(view, each).text() for each in questions])])


def answer_letter(turn: Turn) -> Reply:
    """A letter speaks for its sender, so it is always about the values on record, never those typed in."""
    values = turn.state.values
    if not (turn.setting.sender and turn.setting.contact):
        return Reply([turn.say("no_letter", is_owner=turn.state.scope == "all", cause="")])
    on_record = turn.study_of(replace(values, corrections={}))
    try:
        letter, is_held = turn.write_letter(on_record, turn.audience, values.details)
    except SaywhyError as error:
        return Reply([turn.say("no_letter", is_owner=turn.state.scope == "all", cause=str(error))])
    if is_held and turn.state.scope != "all":
        return Reply([turn.say("letter_held", contact=turn.setting.contact)])
    notice = [turn.say("letter_on_record")] if values.corrections else []
    return Reply([*notice, letter], decision=on_record.decision)


def answer_contest(turn: Turn) -> Reply:
    message = turn.say("contest", sender=turn.setting.sender, contact=turn.setting.contact)
    return Reply([message], follow_ups=[Question("letter")] if turn.setting.sender else [])


def answer_out_of_scope(turn: Turn) -> Reply:
    is_on_topic = turn.question.detail == "on_topic"
    return Reply([turn.say("out_of_scope", is_on_topic=is_on_topic, contact=turn.setting.contact)])
