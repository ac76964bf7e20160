"""The sender's logo."""

from functools import lru_cache
from pathlib import Path

from ciu.errors import SaywhyError
from saywhy.letters.formats.page import Image
from saywhy.loading.project import Project

MOST_BYTES = 2_000_000
_MEDIA_TYPES = {b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg"}


def logo_of(project: Project) -> Image | None:
    letter = project.profile.letter
    if letter.logo is None:
        return None
    path = project.folder / letter.logo
    if not path.is_file():
        raise SaywhyError(f"letter.logo: there is no file {path}.")
    if path.stat().st_size > MOST_BYTES:
        raise SaywhyError(f"letter.logo: {path} is over {MOST_BYTES // 10**6} MB, and would go into every letter.")
    return _read(path, path.stat().st_mtime_ns, letter.sender or "")


@lru_cache(maxsize=4)
def _read(path: Path, _changed: int, alt: str) -> Image:
    content = path.read_bytes()
    for start, media_type in _MEDIA_TYPES.items():
        if content.startswith(start):
            return Image(content, alt, media_type)
    raise SaywhyError(f"letter.logo: {path} is neither a PNG nor a JPEG file. Save it as one of those.")
