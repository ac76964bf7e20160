"""Says so when the model is slow to answer. Its call can't be stopped from outside, so the user decides."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

PATIENCE_SECONDS = 20.0

logger = logging.getLogger(__name__)
_calls: dict[object, tuple[float, int]] = {}


@contextmanager
def watched(rows: int) -> Iterator[None]:
    _start_watching(os.getpid())
    _calls[key := object()] = time.monotonic(), rows
    try:
        yield
    finally:
        del _calls[key]


@cache
def _start_watching(process: int) -> None:
    """Once in each process, since a fork doesn't inherit threads."""
    threading.Thread(target=_watch, name="saywhy watch", daemon=True).start()


def _watch() -> None:
    reported: dict[object, float] = {}
    while True:
        time.sleep(1)
        calls = _calls.copy()
        reported = {key: reported.get(key, 0) for key in calls}
        for key, (began, rows) in calls.items():
            if (waited := time.monotonic() - began) >= max(PATIENCE_SECONDS, 3 * reported[key]):
                reported[key] = waited
                logger.warning(
                    "The model has not answered for %.0f seconds, on %s rows. It may be stuck; Ctrl+C stops it.",
                    waited,
                    f"{rows:,}",
                )
