"""Writes a file or a folder so that a failure leaves what was there."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ciu.errors import SaywhyError


@contextmanager
def replacing(path: Path, *, sources: Iterable[Path] = ()) -> Iterator[Path]:
    """Gives a draft beside `path`, with the same ending. `sources` are what it is made from."""
    if path.is_dir():
        raise SaywhyError(f"{path} is a folder. Name the file to write.")
    if path.exists() and any(each.exists() and path.samefile(each) for each in sources):
        raise SaywhyError(f"{path} is one of the files that this reads, and would be lost. Name another.")
    draft = path.with_name(f".partial-{os.getpid()}{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise SaywhyError(f"Can't write {path}: {error.strerror or error}.") from None


def require_unused(path: Path) -> None:
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise SaywhyError(f"{path} exists, and nothing in it may be lost. Name a new or an empty folder.")


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Gives a draft, that takes the name only once it is whole."""
    require_unused(path)
    path = path.resolve()
    draft = path.with_name(f".partial-{os.getpid()}")
    try:
        draft.mkdir(parents=True)
        try:
            yield draft
            draft.replace(path)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        raise SaywhyError(f"Can't write {path}: {error.strerror or error}.") from None
