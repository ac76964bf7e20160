"""A conversation's case as the API and the page show it: the decision on record, and the values in force."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from dialogue.answer import Answer
from dialogue.conversation import Dialogue
from dialogue.layout import blocks_in
from dialogue.state import State
from nlg.lexicon.language import ENGLISH, capitalised
from nlg.lexicon.vocabulary import Vocabulary
from nlg.viewpoint import Viewpoint
from saywhy.letters.issued import Issued, result_of
from saywhy.web import notices, responses
from saywhy.web.decisions import Decisions, Standing
from saywhy.web.letter_layout import laid_out
from saywhy.web.storage.reviews import Correction
from saywhy.web.turn_views import told

# An input with more values than this is more like a name or a code, and its values aren't offered.
MOST_CHOICES = 100
_LETTER, _APPEAL = ["Put that in writing."], "How do I appeal?"


class CaseViews:
    def __init__(self, dialogue: Dialogue, decisions: Decisions, *, shows_score: bool) -> None:
        self._dialogue, self._decisions, self._shows_score = dialogue, decisions, shows_score

    def case(self, standing: Standing, *, for_owner: bool) -> responses.Case:
        record, state = standing.record, standing.state
        issued, summary = self._issued(standing, for_owner), self.summary(standing, for_owner=for_owner)
        is_live = state is not None and not (record.link_expires and (record.is_held or standing.change == "result"))
        vocabulary = self._dialogue.audiences.default.vocabulary
        title = capitalised(self._dialogue.audiences[state.audience].realiser.the_case if state else vocabulary.subject)
        row = None if record.latest.values.row is None else self._dialogue.model.position_of(record.latest.values.row)
        supposed = self._supposed(state) if state and is_live else None
        has_figure = self._shows_score and supposed and not supposed.is_value
        return responses.Case(
            title=issued.title if issued else title,
            decision=issued.result if issued else notices.NO_RESULT if record.is_held else notices.NO_COPY,
            summary=responses.Told(**told(record, 0, summary)),
            grounds=laid_out(issued.grounds) if issued and issued.grounds else blocks_in(summary["text"]),
            language=issued.language if issued else ENGLISH.tag,
            supposed=result_of(supposed) if supposed else None,
            supposed_figure=f"{supposed.bare_measure}: {supposed.figure}" if supposed and has_figure else None,
            can_undo=bool(state and is_live and state.earlier),
            id=record.case_id,
            values=list(self._values(state) if state and is_live else _fixed_values(standing)),
            on_record=record.latest.values.case,
            row=row if record.latest.scope == "all" else None,
            audience=(state or record.latest).audience,
        )

    def summary(self, standing: Standing, *, for_owner: bool) -> dict[str, Any]:
        """An Answer with the decision on record. Its picture is today's, and so is left out once that would differ."""
        record, state, issued = standing.record, standing.state, self._issued(standing, for_owner)
        if issued is None:
            return Answer(notices.HELD if record.is_held else notices.LOST, "why").to_dict()
        if state is None or (record.link_expires and standing.change != "none"):
            return Answer(intent="why", follow_ups=[*_LETTER * bool(issued.letter), _APPEAL], **issued.facts).to_dict()
        if not record.link_expires:
            return self._decisions.why(state)[0].to_dict()
        audience = record.start.state.audience
        today = self._decisions.why(
            replace(state, audience=audience) if audience in self._dialogue.audiences else state
        )[0]
        return replace(today, picture=today.picture if self._shows_score else None, **issued.facts).to_dict()

    def corrections(self, standing: Standing) -> tuple[Correction, ...]:
        return tuple(
            Correction(each.input, each.label, each.on_record.text, each.present.text, each.present.value)
            for each in self.case(standing, for_owner=False).values
            if each.corrected
        )

    def _issued(self, standing: Standing, for_owner: bool) -> Issued | None:
        record = standing.record
        if not record.link_expires:
            return self._decisions.today(standing.state) if standing.state else None
        return None if record.is_held and not for_owner else record.issued

    def _supposed(self, state: State) -> Viewpoint | None:
        stated = state.values.corrections | state.supposed
        if all(value == state.values.case[name] for name, value in stated.items()):
            return None
        study = self._dialogue.study(replace(state, values=replace(state.values, corrections=stated)))
        audience = self._dialogue.audiences[state.audience]
        return Viewpoint.of(audience, study.model.background, study.prediction)

    def _values(self, state: State) -> Iterator[responses.InputValue]:
        vocabulary = self._dialogue.audiences[state.audience].vocabulary
        space, present = vocabulary.space, self._dialogue.study(state).prediction.values
        for described in (space[name] for name in space.used):
            name, term = described.name, vocabulary.terms[described.name]
            is_listed = len(described.categories) <= MOST_CHOICES and not described.is_like_names
            yield responses.InputValue(
                input=name,
                label=capitalised(term.label),
                kind="derived" if described.formula else described.kind.value,
                unit=term.unit,
                scale=term.scale,
                choices=[_choice(vocabulary, name, value) for value in described.categories if is_listed],
                present=_choice(vocabulary, name, present[name]),
                trial=_choice(vocabulary, name, state.supposed[name]) if name in state.supposed else None,
                corrected=name in state.values.corrections,
                on_record=_choice(vocabulary, name, state.values.case[name]),
            )


def _choice(vocabulary: Vocabulary, name: str, value: Any) -> responses.Choice:
    index = vocabulary.space.position[name]
    return responses.Choice(value=value, text=vocabulary.code_text(index, vocabulary.space.code(index, value)))


def _fixed_values(standing: Standing) -> Iterator[responses.InputValue]:
    """As they were issued. Like a derived input's, they can't be changed."""
    issued, case = standing.record.issued, standing.record.latest.values.case
    bare = (
        (name, capitalised(name.replace("_", " ")), "" if value is None else str(value)) for name, value in case.items()
    )
    for name, label, text in issued.values if issued else bare:
        value = responses.Choice(value=case.get(name), text=text)
        yield responses.InputValue(
            input=name,
            label=label,
            kind="derived",
            unit=None,
            scale=1,
            choices=[],
            present=value,
            trial=None,
            corrected=False,
            on_record=value,
        )
