"""Replaces functions of the cv2 module with wrappers that try ftdsp first."""

import functools
import importlib
import threading
from collections.abc import Callable
from typing import Any

from . import _native

Function = Callable[..., Any]

_lock = threading.Lock()
_originals: dict[str, Function] = {}


def wrap_with_dropin(original: Function, dropin: Function) -> Function:
    def call_dropin_or_original(*args: Any, **kwargs: Any) -> Any:
        result = dropin(*args, **kwargs)
        return original(*args, **kwargs) if result is None else result

    return call_dropin_or_original


def patch_cv2() -> None:
    """Route cv2's derivative, Canny and corner functions through ftdsp, until unpatch_cv2().

    The functions are Sobel, Scharr, Laplacian, spatialGradient, Canny, cornerHarris, cornerMinEigenVal and
    cornerEigenValsAndVecs. Their signatures do not change, and any call that ftdsp does not support goes to
    the original. ftdsp takes its thread count from cv2, now and on each cv2.setNumThreads().

    A name that was bound earlier by `from cv2 import ...` still refers to the original. A second call does
    nothing. Raises ImportError if cv2 is not installed.
    """
    cv2 = importlib.import_module("cv2")
    with _lock:
        if _originals:
            return
        set_cv2_thread_count = cv2.setNumThreads

        def set_both_thread_counts(nthreads: int) -> None:
            set_cv2_thread_count(nthreads)
            # After 0, which disables threading, a cv2 that uses TBB still reports its previous count.
            _native.set_num_threads(cv2.getNumThreads() if nthreads else 1)

        wrappers: dict[str, Function] = {"setNumThreads": set_both_thread_counts}
        for name, dropin in _native.CV2_DROPINS.items():
            wrappers[name] = wrap_with_dropin(getattr(cv2, name), dropin)
        for name, wrapper in wrappers.items():
            _originals[name] = getattr(cv2, name)
            functools.update_wrapper(wrapper, _originals[name])
            wrapper.__module__ = "cv2"  # pickle looks a function up by its module and name
            setattr(cv2, name, wrapper)
        _native.set_num_threads(cv2.getNumThreads())


def unpatch_cv2() -> None:
    """Restore the functions that patch_cv2() replaced. Does nothing if cv2 is not patched."""
    with _lock:
        while _originals:
            setattr(importlib.import_module("cv2"), *_originals.popitem())
