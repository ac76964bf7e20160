"""What the server accepts. Anything past these limits is refused before the model is called."""

import math
import time
from collections import OrderedDict, deque
from collections.abc import Callable

from ciu.errors import SaywhyError

BODY_BYTES = 256 * 1024
QUESTIONS_A_MINUTE = 60
MOST_TURNS = 1_000
MOST_REVIEWS = 20
LINK_DAYS = 90
MOST_LINK_DAYS = 3_650
SHORTEST_TOKEN = 16


class TooFast(SaywhyError):
    def __init__(self, most: int, seconds: int) -> None:
        wait = "a second" if seconds == 1 else f"{seconds} seconds"
        super().__init__(f"A conversation takes {most} questions a minute at most. Please try again in {wait}.")
        self.seconds = seconds


class RateLimit:
    """Counts each conversation's questions over the last minute. Only the event loop's thread uses it."""

    def __init__(self, most: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._most, self._clock = most, clock
        self._asked: OrderedDict[str, deque[float]] = OrderedDict()

    def count(self, conversation: str) -> None:
        now = self._clock()
        while self._asked and next(iter(self._asked.values()))[-1] <= now - 60:
            self._asked.popitem(last=False)
        times = self._asked.setdefault(conversation, deque(maxlen=self._most))
        if len(times) == self._most and times[0] > now - 60:
            raise TooFast(self._most, math.ceil(times[0] + 60 - now))
        times.append(now)
        self._asked.move_to_end(conversation)
