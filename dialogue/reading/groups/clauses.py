"""Whether a clause chooses cases, as "those who were unemployed" does, or changes them: "if they were unemployed"."""

from dialogue.reading.english import cue
from dialogue.reading.sentence import NAMING, Sentence

_REACH = 9


def with_roles_by_clause(sentence: Sentence) -> Sentence:
    for mention in sentence.of(*NAMING):
        lead = [
            word for word in sentence.words[: mention.start][-_REACH:] if word not in cue("negations", "determiners")
        ]
        opening = max((at for at, w in enumerate(lead) if w in cue("groups.opening", "groups.choosing")), default=None)
        if opening is None or {*lead[opening + 1 :]} & cue("breaks"):
            continue
        is_state = mention.kind == "value" or ((scale := sentence.scales.get(mention.name)) and scale.is_yes_or_no)
        if lead[opening] in cue("groups.choosing"):
            if mention.plays("to") > 0.5 and len(lead) - opening <= 4 and not {*lead[opening:]} & cue("setting"):
                sentence = sentence.changing(mention, roles={"where": 1.0})
        elif is_state and lead[-1] in cue("groups.supposed") and mention.plays("where") > 0.5:
            role = "to" if mention.kind == "value" else "without" if sentence.is_negated(mention) else "with"
            sentence = sentence.changing(mention, roles={role: 1.0})
    return sentence
