"""Gradient magnitude and direction, and edge detection."""

from numpy.ma import MaskedArray, is_masked
from numpy.typing import ArrayLike

from . import _native
from ._masked import propagate_mask
from ._types import BORDER_TYPES, NORM_TYPES, Border, Image, Norm


def sobel_magnitude(
    src: ArrayLike,
    *,
    ksize: int = 3,
    norm: Norm = "l2",
    border: Border = "reflect_101",
    out: Image | None = None,
) -> Image:
    """Return the gradient's magnitude as float32: |dx| + |dy| for norm "l1", or hypot(dx, dy) for "l2".

    ksize is 3, 5, 7, or -1 for Scharr. See sobel() for the other arguments.
    """
    result = _native.sobel_magnitude(src, ksize, NORM_TYPES[norm], BORDER_TYPES[border], out)
    return propagate_mask(src, result, ksize) if isinstance(src, MaskedArray) else result


def sobel_direction(
    src: ArrayLike, *, ksize: int = 3, border: Border = "reflect_101", out: Image | None = None
) -> Image:
    """Return atan2(dy, dx) as float32 radians from 0 to 2 pi, within 2e-5. It is 0 where src is flat.

    See sobel_magnitude() for the arguments.
    """
    result = _native.sobel_direction(src, ksize, BORDER_TYPES[border], out)
    return propagate_mask(src, result, ksize) if isinstance(src, MaskedArray) else result


def sobel_edges(
    src: ArrayLike,
    threshold: float,
    *,
    ksize: int = 3,
    norm: Norm = "l1",
    border: Border = "reflect_101",
    out: Image | None = None,
) -> Image:
    """Return uint8: 255 where the gradient's magnitude is above threshold, and 0 elsewhere.

    See sobel_magnitude() for the other arguments.
    """
    result = _native.sobel_edges(src, threshold, ksize, NORM_TYPES[norm], BORDER_TYPES[border], out)
    return propagate_mask(src, result, ksize) if isinstance(src, MaskedArray) else result


def reject_masked_pixels(image: ArrayLike, name: str) -> None:
    """Hysteresis can carry an edge from a masked pixel to any other pixel, so no result would be valid."""
    if isinstance(image, MaskedArray) and is_masked(image):
        raise ValueError(f"{name} has masked pixels, which Canny does not support; pass {name}.filled(value)")


def canny(
    src: ArrayLike, low: float, high: float, *, ksize: int = 3, norm: Norm = "l1", out: Image | None = None
) -> Image:
    """Return Canny's edges as one uint8 channel, 255 on an edge and 0 elsewhere, as cv2.Canny does.

    Args:
        src: uint8. With several channels, each pixel uses the channel whose gradient is largest.
        low, high: The hysteresis thresholds on the gradient's magnitude.
        ksize: The Sobel kernel's width: 3, 5 or 7.
        norm, out: As for sobel_magnitude().
    """
    reject_masked_pixels(src, "src")
    return _native.canny(src, low, high, ksize, NORM_TYPES[norm], out)


def canny_from_gradient(
    dx: ArrayLike, dy: ArrayLike, low: float, high: float, *, norm: Norm = "l1", out: Image | None = None
) -> Image:
    """Return canny() of the image whose int16 derivatives, with 1 or 3 channels, are dx and dy."""
    reject_masked_pixels(dx, "dx")
    reject_masked_pixels(dy, "dy")
    return _native.canny_from_gradient(dx, dy, low, high, NORM_TYPES[norm], out)
