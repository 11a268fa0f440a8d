"""Times several contestants in turns, so that noise falls on all of them alike."""

import math
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from library import ONCE, Repeats, Timer

BATCH_SECONDS = 150e-6
# A turn has several batches, because the first finds the caches and workers as the previous
# contestant left them. Calls that are long enough not to care get fewer.
TURN_SECONDS = 4e-3
MOST_BATCHES = 4


@dataclass
class Contestant:
    timer: Timer
    count: int
    threads: int = 1
    seconds: float = math.inf

    @property
    def speed(self) -> float:
        """G elements a second."""
        return self.count / self.seconds / 1e9

    def take_turn(self) -> None:
        if math.isinf(self.seconds):
            repeats = ONCE
        else:
            batches = min(MOST_BATCHES, math.ceil(TURN_SECONDS / self.seconds))
            repeats = Repeats(math.ceil(BATCH_SECONDS / self.seconds), batches)
        self.seconds = min(self.seconds, self.timer(repeats))
        if self.threads > 1:
            wait_for_workers_to_sleep()


def wait_for_workers_to_sleep() -> None:
    """A pool's threads spin for a while after a call, and would slow the next contestant."""
    deadline = time.monotonic() + 0.2
    for task in Path("/proc/self/task").iterdir():
        if int(task.name) == threading.get_native_id():
            continue
        with suppress(FileNotFoundError, ProcessLookupError):  # the thread has ended
            while ") R " in (task / "stat").read_text() and time.monotonic() < deadline:
                pass


def race(contestants: list[Contestant], rounds: int) -> None:
    """The first round only finds how many calls fill a batch, unless one call does."""
    for _ in range(1 + rounds):
        for contestant in contestants:
            contestant.take_turn()
