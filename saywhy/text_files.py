"""Opens a text file in whichever encoding an editor or a spreadsheet saved it."""

from pathlib import Path
from typing import TextIO

from charset_normalizer import from_bytes

from ciu.errors import SaywhyError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_BLOCK = 1 << 18


def open_text(path: Path) -> TextIO:
    found = from_bytes(_sample(path), cp_isolation=_ENCODINGS).best()
    if found is None:
        raise SaywhyError(f"{path} is not text in a known encoding. Save it as UTF-8.")
    encoding = "utf_8_sig" if found.encoding == "utf_8" else found.encoding
    return path.open(encoding=encoding, errors="replace", newline="")


def _sample(path: Path) -> bytes:
    """A file may not fit in memory, and plain ASCII shows no encoding: this is the first stretch with more in it."""
    with path.open("rb") as file:
        blocks = iter(lambda: file.read(_BLOCK), b"")
        sample = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
    is_cut = len(sample) == _BLOCK and b"\0" not in sample
    return sample.rstrip(bytes(range(128, 256))) if is_cut else sample
