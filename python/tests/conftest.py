import os
import signal
import threading

import pytest


@pytest.fixture
def interrupt():
    """Calling it sends this process SIGINT from another thread, as Ctrl-C does."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda *_: threading.Thread(target=os.kill, args=(os.getpid(), signal.SIGINT)).start()
    signal.signal(signal.SIGINT, previous)
