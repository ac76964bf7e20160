"""Draws pictures in a process of their own, and keeps the latest.

A picture costs several times what an answer does, and in a thread it would hold every answer up.
"""

import asyncio
from concurrent.futures import BrokenExecutor, Future
from functools import cache, lru_cache

from ciu.extras import require
from saywhy.letters.source import Source
from saywhy.loading.project import Project
from saywhy.pictures.drawing import PAGE_WIDTH, PHONE_WIDTH, draw
from saywhy.processes import worker_pool
from saywhy.web.storage.records import PICTURE

PICTURES_KEPT = 512


class PictureWorker:
    """The process starts at `prepare`, or else at the first picture."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._pool = worker_pool(1)
        self._started = lru_cache(PICTURES_KEPT)(self._start)

    def prepare(self) -> None:
        self._pool.submit(_prepare, self._source)

    async def get(self, picture: bytes, is_narrow: bool) -> tuple[str, str]:
        """SVG, and its text alternative."""
        try:
            # Others may be waiting for the same picture, so a reader who leaves mustn't cancel it.
            return await asyncio.shield(asyncio.wrap_future(self._started(picture, is_narrow)))
        except Exception:
            self._started.cache_clear()
            raise

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _start(self, picture: bytes, is_narrow: bool) -> Future[tuple[str, str]]:
        order = (self._source, picture, PHONE_WIDTH if is_narrow else PAGE_WIDTH)
        try:
            return self._pool.submit(_draw, *order)
        except BrokenExecutor:
            self._pool = worker_pool(1)
            return self._pool.submit(_draw, *order)


@cache
def _project(source: Source) -> Project:
    return source.open()


def _prepare(source: Source) -> None:
    require("matplotlib.figure", "web", "The web chat")  # it takes a second to import
    _project(source)


def _draw(source: Source, picture: bytes, width: float) -> tuple[str, str]:
    drawing = draw(_project(source), PICTURE.validate_json(picture), width=width)
    return drawing.figure.to_bytes("svg").decode(), drawing.alt
