"""Corner responses, from the covariance matrix M of the gradient over a block around each pixel."""

from numpy.ma import MaskedArray
from numpy.typing import ArrayLike

from . import _native
from ._masked import propagate_mask
from ._types import BORDER_TYPES, Border, Image


def corner_harris(
    src: ArrayLike,
    *,
    block_size: int = 3,
    ksize: int = 3,
    k: float = 0.04,
    border: Border = "reflect_101",
    out: Image | None = None,
) -> Image:
    """Return det(M) - k * trace(M)^2 as float32, as cv2.cornerHarris does.

    Args:
        src: One channel of uint8 or float32.
        block_size: The width of the block over which the gradient's covariance matrix M is summed.
        ksize, border, out: As for sobel().
    """
    result = _native.corner_harris(src, block_size, ksize, k, BORDER_TYPES[border], out)
    return propagate_mask(src, result, ksize, block_size) if isinstance(src, MaskedArray) else result


def corner_min_eigen_val(
    src: ArrayLike,
    *,
    block_size: int = 3,
    ksize: int = 3,
    border: Border = "reflect_101",
    out: Image | None = None,
) -> Image:
    """Return the smaller eigenvalue of M as float32, as cv2.cornerMinEigenVal does. See corner_harris()."""
    result = _native.corner_min_eigen_val(src, block_size, ksize, BORDER_TYPES[border], out)
    return propagate_mask(src, result, ksize, block_size) if isinstance(src, MaskedArray) else result


def corner_eigen_vals_and_vecs(
    src: ArrayLike,
    *,
    block_size: int = 3,
    ksize: int = 3,
    border: Border = "reflect_101",
    out: Image | None = None,
) -> Image:
    """Return six float32 channels, as cv2.cornerEigenValsAndVecs does. See corner_harris().

    The channels are the two eigenvalues of M, the first eigenvector's x and y, and the second's x and y.
    """
    result = _native.corner_eigen_vals_and_vecs(src, block_size, ksize, BORDER_TYPES[border], out)
    return propagate_mask(src, result, ksize, block_size) if isinstance(src, MaskedArray) else result
