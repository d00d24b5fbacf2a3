"""The progress argument of the blur functions."""

from collections.abc import Callable
from typing import Any, Protocol


class ProgressBar(Protocol):
    """The part of tqdm's interface that a blur uses."""

    total: Any

    def update(self, increment: int, /) -> object:
        """Advance the bar by increment."""


ProgressCallback = Callable[[float], object]
Progress = ProgressCallback | ProgressBar


def make_progress_callback(progress: Progress) -> ProgressCallback:
    """Return a function of the fraction done. For a bar, it advances the bar by its total over one blur."""
    if callable(progress):
        return progress
    if not (hasattr(progress, "update") and hasattr(progress, "total")):
        raise TypeError(f"progress is {progress!r}; it must be a callable or a tqdm progress bar")
    bar = progress
    bar.total = bar.total or 100
    reported_count = 0

    def update_bar(fraction: float) -> None:
        nonlocal reported_count
        count = int(fraction * bar.total)
        bar.update(count - reported_count)
        reported_count = count

    return update_bar
