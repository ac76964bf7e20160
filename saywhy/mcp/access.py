"""What an assistant may ask about. It is set when the server starts, and no argument widens it."""

from dataclasses import dataclass
from typing import Any

from ciu.errors import SaywhyError, nearest
from ciu.inputs.cases import Case
from dialogue.state import Scope
from saywhy.loading.project import Project


@dataclass(frozen=True)
class Access:
    project: Project
    scope: Scope
    audience: str
    """For a call that names none."""
    own_case: Case | None
    """For a call that gives none. With the scope `case`, it is the only one."""

    @property
    def takes_rows(self) -> bool:
        return self.scope == "all"

    @property
    def takes_cases(self) -> bool:
        return self.scope == "all" or self.own_case is None

    @property
    def audiences(self) -> list[str]:
        """The profile's own audiences may hold words meant for staff, so the scope `case` gets only the one named."""
        audiences = self.project.audiences
        return [name for name, each in audiences.items() if self.scope == "all" or name in (each.style, self.audience)]

    def categories(self, name: str) -> tuple[Any, ...]:
        """Empty for a quantity, and where the values are so varied that they would name other people."""
        described = self.project.model.space[name]
        return () if described.is_like_names else described.categories

    def check(self, arguments: dict[str, Any]) -> None:
        has_row, has_case = (arguments.get(name) is not None for name in ("row", "case"))
        if (has_row or has_case) and not self.takes_cases:
            raise SaywhyError("This server is about one case. Leave out `case` and `row`; what_if tries other values.")
        if has_row and not self.takes_rows:
            raise SaywhyError("This server shows no rows of the reference data. Give the case's values as `case`.")
        if has_row and has_case:
            raise SaywhyError("Give `row` or `case`, not both. To change some of a row's values, use what_if.")
        if not has_row and not has_case and self.own_case is None:
            or_row = ", or `row` with its number in the reference data" * self.takes_rows
            raise SaywhyError(f"Say which case: give `case` with a value for each input{or_row}.")
        if (audience := arguments["audience"]) not in self.audiences:
            raise SaywhyError(f"There is no audience called {audience!r}. {nearest(audience, self.audiences)}")
