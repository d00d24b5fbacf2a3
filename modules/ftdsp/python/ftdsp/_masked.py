"""Support for numpy.ma: masked pixels are invalid, and stay masked in the result."""

from typing import Any

import numpy as np
from numpy.ma import MaskedArray

from ._types import Image


def attach_mask(result: Image, is_masked: Image, src: "MaskedArray[Any, Any]") -> Image:
    """Return a masked view of result, or result itself if it is a masked array that was passed as out."""
    if isinstance(result, MaskedArray):
        result.mask = is_masked
        return result
    fill_value = src.fill_value if result.dtype.type is src.dtype.type else None
    return MaskedArray(result, is_masked.copy(), fill_value=fill_value)


def propagate_mask(src: "MaskedArray[Any, Any]", result: Image, ksize: int, block_size: int = 1) -> Image:
    """Mask each element of a filter's result whose window contains a masked element of src."""
    is_masked = np.ma.getmaskarray(src).copy()
    radius = max(ksize // 2, 1) + block_size // 2  # ksize 1 and -1 (Scharr) have 3 taps
    for view in is_masked, is_masked.swapaxes(0, 1):
        for _ in range(radius):
            view[1:] |= view[:-1]
            view[:-1] |= view[1:]
    if is_masked.ndim < result.ndim:
        is_masked = is_masked[..., np.newaxis]
    return attach_mask(result, np.broadcast_to(is_masked, result.shape), src)
