"""What the page says of a decision, beside the decision itself."""

from saywhy.web.decisions import Standing

NO_RESULT = "Being checked"
NO_COPY = "See your letter"
HELD = "A person needs to check this before you get a result. The result will be shown here once they have."
LOST = "This page has no copy of the result that you were sent, so please go by your letter."
_CHANGED = {
    "figures": "The model has been updated since this result was given. The result and the reasons here are the ones "
    "on record. Answers to other questions come from today's model, and may differ from them.",
    "result": "The model or its rules have changed since this result was given, and the same details would get a "
    "different result today. The one on record stands until a person changes it. You can ask for a review.",
}
_UNREADABLE = (
    "The model has been replaced since this result was given, so this page can show only what is on record. "
    "You can ask a person about anything else."
)
_REBUILT = (
    "This page kept no copy of your letter, so the result and the letter here were worked out again from the same "
    "details. If they differ from the letter that you were sent, go by that one."
)


def notices_for(standing: Standing) -> list[str]:
    record = standing.record
    if not record.link_expires:
        if standing.state is None:
            return ["The model's inputs have changed since this conversation began, so it can't go on."]
        return ["The model has changed since this conversation began."] * (standing.change != "none")
    if record.is_held:
        return []
    notices = [_REBUILT] if record.issued and record.issued.origin == "rebuilt" else []
    if standing.state is None:
        return [*notices, _UNREADABLE]
    if record.issued is None and standing.change == "figures":
        return ["The model has been updated since your result was given. Answers here come from today's model."]
    return [*notices, _CHANGED[standing.change]] if standing.change != "none" else notices
