"""Draws pictures apart from the turns that ask for them, one at a time, and keeps the latest."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

from dialogue.setting import Setting
from saywhy.pictures import PAGE_WIDTH, PHONE_WIDTH, draw
from saywhy.web.responses import Drawn
from saywhy.web.views import PICTURE

PICTURES_KEPT = 512


class Gallery:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._easel = ThreadPoolExecutor(1, "pictures")
        self._started = lru_cache(PICTURES_KEPT)(self._start)

    async def get(self, picture: bytes, is_narrow: bool) -> Drawn:
        try:
            # Others may be waiting for the same picture, so a reader who leaves mustn't cancel it.
            return await asyncio.shield(asyncio.wrap_future(self._started(picture, is_narrow)))
        except Exception:
            self._started.cache_clear()
            raise

    def close(self) -> None:
        self._easel.shutdown(cancel_futures=True)

    def _start(self, picture: bytes, is_narrow: bool) -> Future[Drawn]:
        return self._easel.submit(self._draw, picture, PHONE_WIDTH if is_narrow else PAGE_WIDTH)

    def _draw(self, picture: bytes, width: float) -> Drawn:
        drawing = draw(self._setting, PICTURE.validate_json(picture), width=width)
        return Drawn(svg=drawing.figure.to_bytes("svg").decode(), alt=drawing.alt)
