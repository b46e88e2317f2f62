"""The first thing that a worker runs. It imports little, because nothing is done until it has."""

import gc
import multiprocessing
import os
import sys
import threading

NICENESS = 3
"""The event loop, which has 3 seconds to acknowledge a tap, gets a busy core before a worker does."""


def prepare() -> None:
    # Imports and turns make many objects and hardly any cycles. At Python's own setting, looking for them is slow.
    gc.set_threshold(250_000)
    if sys.platform != "win32":
        os.nice(NICENESS)
    threading.Thread(target=_end_with_bot, daemon=True).start()


def _end_with_bot() -> None:
    """A bot that is killed stops no job, and no longer holds one to its time limit."""
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(1)
