"""Deletes idle conversations while a server runs."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from sqlalchemy.exc import SQLAlchemyError

from saywhy.web.storage.store import Store

SWEEP_SECONDS = 600

logger = logging.getLogger(__name__)


@contextmanager
def keeping_for(store: Store, days: float | None) -> Iterator[None]:
    """With None, they are kept for ever."""
    has_ended = threading.Event()

    def keep_sweeping(days: float) -> None:
        while not has_ended.wait(SWEEP_SECONDS):
            _sweep(store, days)

    if days is not None:
        _sweep(store, days)
        threading.Thread(target=keep_sweeping, args=(days,), name="saywhy retention", daemon=True).start()
    try:
        yield
    finally:
        has_ended.set()


def _sweep(store: Store, days: float) -> None:
    try:
        store.forget_idle(timedelta(days), datetime.now(UTC))
    except SQLAlchemyError as error:
        logger.warning("Old conversations couldn't be deleted this time: %s", error)
