"""Waits for native work in short naps, so that signals, progress and notices are handled in ordinary Python."""

import contextlib
import os
import sys
import time
import warnings
from collections.abc import Callable, Generator
from typing import Any

from ._native import Job
from ._options import Progress

NAP_MILLISECONDS = 50
PROGRESS_SECONDS = 0.1

# A stopped search saves its checkpoint and lets go of it in far less. Only a read that blocks takes longer.
WIND_DOWN_SECONDS = 5.0


def items(
    job: Job, progress: Progress | None = None, is_wanted: Callable[[], bool] = lambda: True
) -> Generator[Any, None, None]:
    """Yields what the job makes. However this ends, the job is stopped.

    Once `is_wanted` says no, the job stops searching and gives the best that it has.
    """
    # A step can be long, so the last is repeated: the callback may be what stops the search.
    reported, step = time.monotonic(), ("working", 0, 0)
    try:
        while job.ending is None:
            item = job.take(NAP_MILLISECONDS)
            for notice in job.take_notices():
                warn(notice)
            if time.monotonic() - reported >= PROGRESS_SECONDS:
                if not is_wanted():
                    job.stop()
                if progress is not None:
                    step = job.take_progress() or step
                    progress(*step)
                reported = time.monotonic()
            if item is not None:
                yield item
    finally:
        _wind_down(job)


def _wind_down(job: Job) -> None:
    job.stop()
    deadline = time.monotonic() + WIND_DOWN_SECONDS
    while job.ending is None and time.monotonic() < deadline:
        # Being stopped is itself an error to some work, and no news to whoever stopped it.
        with contextlib.suppress(Exception):
            job.take(NAP_MILLISECONDS)


def warn(message: str) -> None:
    """Issues a RuntimeWarning at the nearest line that is not in this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back is not None and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, RuntimeWarning, stacklevel=level)
