"""The mask-aware blur, and the blur of a mask layer."""

import sys
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy import ndarray
from numpy.ma import MaskedArray
from numpy.typing import ArrayLike

from . import _native
from ._masked import attach_mask
from ._progress import Progress, make_progress_callback
from ._types import Image

if TYPE_CHECKING:
    from dask.array.core import Array

NATIVE_MASK_TYPES = frozenset([np.bool_, np.uint8, np.uint16, np.int16, np.float32, np.float64])


def is_dask_array(value: object) -> bool:
    """Does not import Dask: if no module has imported it, value is not a Dask array."""
    module = sys.modules.get("dask.array.core")
    return module is not None and isinstance(value, module.Array)


def has_only_zero_and_one(integers: Image) -> bool:
    return bool(integers.min(initial=0) >= 0 and integers.max(initial=0) <= 1)


def convert_mask(mask: ArrayLike, name: str) -> Image:
    """Return an ndarray of one of NATIVE_MASK_TYPES, in which masked elements are 0."""
    if type(mask) is ndarray and mask.dtype.type in NATIVE_MASK_TYPES:
        return mask
    array: Image = np.asarray(mask.filled(0) if isinstance(mask, MaskedArray) else mask)
    if array.dtype.type in NATIVE_MASK_TYPES:
        return array
    if array.dtype.kind == "f":
        return array.astype(np.float32)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} has dtype {array.dtype}; it must be bool, an integer or a float")
    # NumPy chose this type, often int64, so the type's maximum does not say what full strength is.
    if not has_only_zero_and_one(array):
        raise ValueError(
            f"{name} has dtype {array.dtype} and values other than 0 and 1; "
            f"pass {name} != 0 for a binary mask, or divide it into floats from 0 to 1"
        )
    return array.astype(bool)


def convert_valid(valid: ArrayLike) -> Image:
    """Return a bool or uint8 ndarray, which is 0 where valid is 0, NaN or masked."""
    array: Image = np.asarray(valid.filled(0) if isinstance(valid, MaskedArray) else valid)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"valid has dtype {array.dtype}; it must be bool, an integer or a float")
    return array if array.dtype.char in "?B" else (array > 0) | (array < 0)


def exclude_masked_pixels(is_masked: Image, valid: Image | None) -> Image | None:
    """Return valid, with False for each pixel that has a masked channel."""
    is_valid: Image = ~(is_masked.any(axis=2) if is_masked.ndim == 3 else is_masked)
    if valid is None:
        return is_valid
    if valid.shape not in (is_valid.shape, (*is_valid.shape, 1)):
        return valid  # the binding reports the shape
    is_valid &= valid.reshape(is_valid.shape) != 0
    return is_valid


@overload
def mask_aware_blur(  # type: ignore[misc]  # a Dask array is also an ArrayLike
    src: "Array",
    mask: ArrayLike | None = None,
    *,
    sigma: float | None = None,
    iterations: int | None = None,
    valid: ArrayLike | None = None,
    wrap: bool = False,
) -> "Array":
    """With a Dask array, the result is a lazy Dask array."""


@overload
def mask_aware_blur(
    src: ArrayLike,
    mask: ArrayLike | None = None,
    *,
    sigma: float | None = None,
    iterations: int | None = None,
    valid: ArrayLike | None = None,
    wrap: bool = False,
    progress: Progress | None = None,
    out: Image | None = None,
) -> Image:
    """With any other array, the result is a NumPy array."""


def mask_aware_blur(
    src: Any,
    mask: Any = None,
    *,
    sigma: float | None = None,
    iterations: int | None = None,
    valid: Any = None,
    wrap: bool = False,
    progress: Progress | None = None,
    out: Image | None = None,
) -> Any:
    """Blur each pixel of src as strongly as mask says, and return an array of src's shape and type.

    One iteration is x += mask**2 * (mean - x), where mean is over the valid pixels of the 3x3 window. The
    time grows with the square root of the iteration count. Ctrl-C interrupts the call.

    Args:
        src: uint8, uint16, int16, float32 or float64, with 1 to 4 channels. A pixel with a NaN, infinite or
            masked channel is invalid: it is copied unchanged, and excluded from every mean. A masked array
            gives a masked array, and a Dask array gives a lazy Dask array.
        mask: The strength for each pixel, of shape (rows, columns); None is 1 everywhere. Floats are clamped
            to [0, 1]. Integers that are all 0 or 1 are binary, like bool. Other uint8, uint16 and int16 masks
            are divided by their type's maximum. NaN and masked elements are 0.
        sigma: The standard deviation in pixels where mask is 1, from 0 to 2581.
        iterations: The alternative to sigma, from 0 to 10,000,000.
        valid: Of shape (rows, columns); pixels where it is 0 are invalid too.
        wrap: Whether opposite edges are adjacent, as in a tileable terrain.
        progress: A tqdm bar, or a function that receives the fraction done, from 0 to 1, on the calling
            thread. An exception that it raises cancels the blur.
        out: An array of src's shape and type, which is filled and returned. It may be src. A cancelled blur
            does not write to it.
    """
    if (sigma is None) == (iterations is None):
        raise TypeError("mask_aware_blur() requires exactly one of sigma and iterations")
    if type(src) is not ndarray and is_dask_array(src):
        if progress is not None or out is not None:
            raise TypeError("progress and out do not apply to a Dask array, whose blur is lazy")
        from ._dask import blur_chunks

        return blur_chunks(src, mask, valid, sigma=sigma, iterations=iterations, wrap=bool(wrap))
    mask = None if mask is None else convert_mask(mask, "mask")
    valid = None if valid is None else convert_valid(valid)
    callback = None if progress is None else make_progress_callback(progress)
    if not isinstance(src, MaskedArray):
        return _native.mask_aware_blur(src, mask, sigma, iterations, valid, bool(wrap), callback, out)
    is_masked = np.ma.getmaskarray(src)
    valid = exclude_masked_pixels(is_masked, valid)
    result = _native.mask_aware_blur(src, mask, sigma, iterations, valid, bool(wrap), callback, out)
    return attach_mask(result, is_masked, src)


def blur_mask(
    layer: ArrayLike,
    *,
    sigma: float,
    feather: float = 2,
    valid: ArrayLike | None = None,
    wrap: bool = False,
    progress: Progress | None = None,
    out: Image | None = None,
) -> Image:
    """Blur a mask layer without growing it: a pixel that is 0 stays 0.

    Args:
        layer: Of shape (rows, columns), and of any type that mask_aware_blur() takes as a mask. The result
            is float32, unless layer is uint8, uint16, int16 or float64, whose type it keeps. In an integer
            result, the type's maximum is full strength, even if layer holds only 0 and 1.
        sigma: The non-zero pixels are averaged among themselves, with this standard deviation in pixels.
        feather: The values then fade to 0 over this many pixels inside their boundary.
        valid, wrap, progress, out: As for mask_aware_blur().
    """
    pixels = convert_mask(layer, "layer")
    if pixels.dtype.kind == "b":
        pixels = pixels.astype(np.float32)
    elif pixels.dtype.kind != "f" and has_only_zero_and_one(pixels):
        pixels = pixels * pixels.dtype.type(np.iinfo(pixels.dtype).max)  # the same mask, with room for a fade
    is_valid = None if valid is None else convert_valid(valid)
    callback = None if progress is None else make_progress_callback(progress)
    if not isinstance(layer, MaskedArray):
        return _native.blur_mask(pixels, sigma, feather, is_valid, bool(wrap), callback, out)
    is_masked = np.ma.getmaskarray(layer)
    is_valid = exclude_masked_pixels(is_masked, is_valid)
    return attach_mask(
        _native.blur_mask(pixels, sigma, feather, is_valid, bool(wrap), callback, out), is_masked, layer
    )
