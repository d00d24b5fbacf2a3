"""The blur of a Dask array, chunk by chunk. This module is imported only when one is passed."""

import functools
import math
from typing import Any

import numpy as np
from dask.array.core import Array, asanyarray
from dask.array.overlap import map_overlap

from . import _native
from ._blur import NATIVE_MASK_TYPES, mask_aware_blur
from ._types import Image


def blur_chunk(src: Image, *planes: Image, plane_names: list[str], options: dict[str, Any]) -> Image:
    result: Image = mask_aware_blur(src, **{**options, **dict(zip(plane_names, planes))})
    return result.astype(src.dtype, copy=False)  # restores the byte order that the Dask array declares


def scale_integer_mask(mask: Array) -> Array:
    """Whether an integer mask is binary depends on all of it, so a chunk cannot decide that alone."""
    if mask.dtype.kind not in "iu" or mask.dtype.type not in NATIVE_MASK_TYPES:
        return mask
    values = mask.map_blocks(np.ma.filled, 0, meta=np.empty((0,) * mask.ndim, mask.dtype))
    scales = [np.float32(_native.get_mask_scale(mask.dtype, is_binary)) for is_binary in (True, False)]
    soft_mask: Array = values.astype(np.float32) * np.where(((values == 0) | (values == 1)).all(), *scales)
    return soft_mask


def align_plane(plane: Any, name: str, src: Array) -> Array:
    """Return mask or valid with the chunks and dimension count of src, as map_overlap requires."""
    array: Array = asanyarray(plane)
    if array.shape not in (src.shape[:2], (*src.shape[:2], 1)):
        raise ValueError(
            f"{name} has shape {array.shape}; it must be {src.shape[:2]}, the image's rows and columns"
        )
    array = (array[:, :, 0] if array.ndim == 3 else array).rechunk(src.chunks[:2])
    if name == "mask":
        array = scale_integer_mask(array)
    aligned: Array = array[:, :, np.newaxis] if src.ndim == 3 else array
    return aligned


def blur_chunks(src: Array, mask: Any, valid: Any, **options: Any) -> Array:
    """Return the lazy mask_aware_blur(src, mask, valid=valid, **options)."""
    if src.ndim not in (2, 3) or any(math.isnan(length) for length in src.shape):
        raise ValueError(
            f"src has shape {src.shape}; it must be a known (rows, columns) or (rows, columns, channels)"
        )
    planes = {name: plane for name, plane in {"mask": mask, "valid": valid}.items() if plane is not None}
    # Blurring one pixel reports a bad type or option now, and not from a worker.
    mask_aware_blur(
        np.zeros([min(length, 1) for length in src.shape[:2]] + list(src.shape[2:]), src.dtype), **options
    )

    sigma = options["sigma"]
    iterations = options["iterations"] if sigma is None else math.ceil(1.5 * float(sigma) ** 2)
    radius = _native.get_blur_radius(iterations, src.dtype)
    # An axis is one chunk if it is the channel axis or too short to divide. It then needs no overlap.
    src = src.rechunk({axis: -1 for axis in range(src.ndim) if axis == 2 or src.shape[axis] < 2 * radius})
    depth = {axis: radius if chunk_count > 1 else 0 for axis, chunk_count in enumerate(src.numblocks)}
    # With wrap, each chunk wraps too: that is exact along an undivided axis, and else alters only overlap.
    boundary = {axis: "periodic" if options["wrap"] and depth[axis] else "none" for axis in depth}
    blurred: Array = map_overlap(
        functools.partial(blur_chunk, plane_names=list(planes), options=options),
        src,
        *(align_plane(plane, name, src) for name, plane in planes.items()),
        depth=depth,
        boundary=boundary,
        meta=src._meta,
    )
    return blurred
