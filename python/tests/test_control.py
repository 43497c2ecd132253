"""Stopping, progress and checkpoints. A search of 79 x 79 with no limit ends only if it is stopped."""

import threading

import numpy as np
import pytest

import douse


class Enough(Exception):
    pass


def enough(*_):
    raise Enough


def test_the_time_limit_gives_true_bounds():
    result = douse.solve("79x79", time_limit="100ms")
    assert result.status == "unproven" and result.lower_bound < result.presses and douse.verify(result)


@pytest.mark.parametrize("board", ["79x79", np.ones((3, 79, 79), int)], ids=["one", "batch"])
def test_ctrl_c_stops_a_search_and_other_threads_run_meanwhile(board, interrupt):
    threading.Timer(0.3, interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        douse.solve(board, time_limit=None)


def test_progress_is_reported_on_the_calling_thread():
    steps = []
    douse.solve("79x79", time_limit=0.5, progress=lambda *step: steps.append((*step, threading.current_thread())))
    assert steps
    assert all(task and thread is threading.current_thread() for task, _done, _total, thread in steps)


def test_an_exception_from_progress_stops_the_search_and_saves_its_checkpoint(tmp_path):
    for _ in range(2):
        with pytest.raises(Enough):
            douse.solve("79x79", checkpoint=tmp_path / "state", progress=enough)
    with pytest.raises(ValueError, match="checkpoint"):
        douse.solve("61x61", checkpoint=tmp_path / "state")
