"""Image derivatives."""

from numpy.ma import MaskedArray
from numpy.typing import ArrayLike, DTypeLike

from . import _native
from ._masked import propagate_mask
from ._types import BORDER_TYPES, SCHARR_KSIZE, Border, Image


def sobel(
    src: ArrayLike,
    dx: int,
    dy: int,
    *,
    ksize: int = 3,
    scale: float = 1.0,
    delta: float = 0.0,
    border: Border = "reflect_101",
    dtype: DTypeLike | None = None,
    out: Image | None = None,
) -> Image:
    """Return scale * derivative + delta for each channel, as cv2.Sobel does.

    Args:
        src: uint8, uint16, int16, float32 or float64. If it is a masked array, the result is masked wherever
            the kernel covers a masked element.
        dx, dy: The order of the derivative along the columns (x) and along the rows (y).
        ksize: The kernel's width, which is odd, or -1 for Scharr's 3x3 kernel.
        border: How pixels outside the image are extrapolated. "constant" is 0.
        dtype: The result's type. Integers are rounded and saturate. The default is the type of out if that is
            given, float64 for a float64 src, and otherwise float32.
        out: An array of the result's shape and type, which is filled and returned. It may be src.
    """
    result = _native.sobel(src, dx, dy, ksize, scale, delta, BORDER_TYPES[border], dtype, out)
    return propagate_mask(src, result, ksize) if isinstance(src, MaskedArray) else result


def scharr(
    src: ArrayLike,
    dx: int,
    dy: int,
    *,
    scale: float = 1.0,
    delta: float = 0.0,
    border: Border = "reflect_101",
    dtype: DTypeLike | None = None,
    out: Image | None = None,
) -> Image:
    """Return a first derivative with Scharr's kernel, as cv2.Scharr does. See sobel() for the arguments."""
    return sobel(
        src, dx, dy, ksize=SCHARR_KSIZE, scale=scale, delta=delta, border=border, dtype=dtype, out=out
    )


def laplacian(
    src: ArrayLike,
    *,
    ksize: int = 1,
    scale: float = 1.0,
    delta: float = 0.0,
    border: Border = "reflect_101",
    dtype: DTypeLike | None = None,
    out: Image | None = None,
) -> Image:
    """Return the sum of the second derivatives, as cv2.Laplacian does.

    ksize 1 is the five-point stencil. See sobel() for the other arguments.
    """
    result = _native.laplacian(src, ksize, scale, delta, BORDER_TYPES[border], dtype, out)
    return propagate_mask(src, result, ksize) if isinstance(src, MaskedArray) else result


def sobel_gradient(
    src: ArrayLike,
    *,
    ksize: int = 3,
    border: Border = "reflect_101",
    out: tuple[Image | None, Image | None] | None = None,
) -> tuple[Image, Image]:
    """Return both first derivatives, (dx, dy), from one pass over src.

    They are int16 for uint8 below ksize 7, float64 for float64, and otherwise float32. ksize is 3, 5, 7, or
    -1 for Scharr. out is a pair of arrays. See sobel() for the other arguments.
    """
    if out is None:
        out = None, None
    elif not isinstance(out, (tuple, list)) or len(out) != 2:
        raise TypeError("out must be a pair of arrays, (dx, dy)")
    dx, dy = _native.sobel_gradient(src, ksize, BORDER_TYPES[border], out[0], out[1])
    if isinstance(src, MaskedArray):
        return propagate_mask(src, dx, ksize), propagate_mask(src, dy, ksize)
    return dx, dy
