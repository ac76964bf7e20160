"""Finds the reference row that a question names."""

from typing import Any

from dialogue.answering.turn import Reply, Turn


def find_row(turn: Turn, row: Any) -> int | Reply:
    """Its position, or the reply that says why there is none."""
    if turn.state.scope != "all":
        return Reply([turn.say("private")])
    ids, position = turn.model.row_ids, None if row is None else turn.model.position_of(row)
    if position is None:
        asked = None if row is None else str(row).removesuffix(".0")
        return Reply([turn.say("no_such_row", row=asked, first=ids[0], last=ids[-1], rows=len(ids))])
    return position
