"""The thread count and the call counters."""

import os
from typing import NamedTuple

from . import _native


class Stats(NamedTuple):
    """Totals over all threads since reset_stats()."""

    handled: int
    """Calls that ftdsp computed."""
    declined: int
    """Calls on supported arrays whose other arguments ftdsp does not support."""


def get_stats() -> Stats:
    """Return the call counters."""
    return Stats(*_native.get_call_counts())


def reset_stats() -> None:
    """Set the call counters to zero."""
    _native.reset_stats()


def set_num_threads(count: int) -> None:
    """Set the number of threads per call. 0 means 1, and a negative count restores the default: all CPUs."""
    _native.set_num_threads(count)


def get_num_threads() -> int:
    """Return the number of threads per call."""
    return _native.get_num_threads()


# A forked child inherits OpenCV's thread pool without its threads, and deadlocks if it then shrinks the pool.
# So the threads are stopped before each fork. Both processes start new ones when they next need them.
_saved_thread_counts: list[int] = []


def stop_threads() -> None:
    _saved_thread_counts.append(get_num_threads())
    set_num_threads(1)


def restore_thread_count() -> None:
    set_num_threads(_saved_thread_counts.pop())


os.register_at_fork(
    before=stop_threads, after_in_parent=restore_thread_count, after_in_child=restore_thread_count
)
