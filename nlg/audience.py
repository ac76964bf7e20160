"""Who is being told."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from nlg.levels import Scales
from nlg.vocabulary import Vocabulary

Style = Literal["layperson", "expert", "analyst"]

# Where each built-in audience looks for a template that it lacks.
FALLBACKS: dict[Style, tuple[str, ...]] = {
    "layperson": ("layperson",),
    "expert": ("expert", "layperson"),
    "analyst": ("analyst", "expert", "layperson"),
}


@dataclass(frozen=True)
class Audience:
    name: str
    style: Style
    """The built-in audience that this one is like, which decides what it is told."""
    vocabulary: Vocabulary
    scales: Scales
    folders: tuple[Path, ...]
    """Template folders, its own first."""

    @property
    def is_addressed(self) -> bool:
        """Whether the reader is the person whom the case is about, and so is called "you"."""
        return self.vocabulary.personal and self.style == "layperson"
