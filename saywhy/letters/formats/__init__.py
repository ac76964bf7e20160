"""The file formats of a letter. The module for each has a function from a Page to bytes."""

from collections.abc import Callable
from importlib import import_module

from ciu.errors import SaywhyError, nearest
from saywhy.letters.formats.page import Page

_WRITERS = {"txt": "plain", "md": "plain", "html": "html", "docx": "word", "pdf": "pdf"}


def writer_for(format: str) -> Callable[[Page], bytes]:
    """Raises if the format's library is not installed."""
    if format not in _WRITERS:
        raise SaywhyError(f"There is no format called {format!r}. {nearest(format, _WRITERS)}")
    return getattr(import_module(f"{__name__}.{_WRITERS[format]}"), f"as_{format}")
