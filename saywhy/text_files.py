"""Opens a text file in whichever encoding an editor or a spreadsheet saved it."""

import codecs
import logging
import re
from functools import lru_cache
from pathlib import Path
from typing import TextIO

import chardet

from ciu.errors import SaywhyError

# No detector tells the old code pages apart reliably, so this one is assumed, aloud, unless the user names another.
USUAL_CODE_PAGE = "windows-1252"
MAX_BYTES = 2_000_000_000
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]

logger = logging.getLogger(__name__)


def open_text(path: Path, code_page: str | None = None) -> TextIO:
    """`code_page` is the encoding to take if the file isn't Unicode."""
    state = path.stat()
    if state.st_size > MAX_BYTES:
        raise SaywhyError(f"{path} is over the limit of {MAX_BYTES // 10**9} GB for a text file. Split it.")
    encoding = _encoding_of(path, code_page and known_encoding(code_page), (state.st_size, state.st_mtime_ns))
    return path.open(encoding=encoding, errors="replace", newline="")


def known_encoding(name: str) -> str:
    try:
        "".encode(name), b"a".decode(name, "replace")
    except (LookupError, ValueError):
        raise SaywhyError(f"There is no encoding called {name!r}. Examples are windows-1250 and shift_jis.") from None
    return codecs.lookup(name).name


@lru_cache(maxsize=16)
def _encoding_of(path: Path, code_page: str | None, version: tuple[int, int]) -> str:
    """A run opens its file several times, and should say once how it read it."""
    content = path.read_bytes()
    candidates = [*_UNICODE, USUAL_CODE_PAGE]
    found = chardet.detect(content, max_bytes=len(content) or 1, include_encodings=candidates, no_match_encoding=None)
    encoding = (found["encoding"] or "").lower()
    if encoding in _UNICODE or code_page:
        return encoding if encoding in _UNICODE else str(code_page)
    if not encoding:
        raise SaywhyError(f"{path} is neither Unicode nor Windows-1252. Save it as UTF-8, or name its --encoding.")
    word = re.search(rb"[^\s,;|\"]{0,20}[\x80-\xff][^\s,;|\"]{0,20}", content[: _first_accent(content) + 30][-60:])
    logger.warning(
        "%s is not Unicode, so it was read as Windows-1252, which gives “%s”. If that is wrong, name the right one, as "
        "in --encoding windows-1250, or `encoding: windows-1250` in the profile.",
        path,
        word[0].decode(encoding, "replace") if word else "",
    )
    return encoding


def _first_accent(content: bytes) -> int:
    """Where the first letter stands that code pages read differently, or else the first sign."""
    found = re.search(rb"[\x81-\xff][A-Za-z]|[A-Za-z][\x81-\xff]", content) or re.search(rb"[\x80-\xff]", content)
    return found.start() if found else 0
