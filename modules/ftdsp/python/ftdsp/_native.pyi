# flake8: noqa: E302, E704
# black formats a stub without the blank lines that flake8 expects.
from collections.abc import Callable
from typing import Any

from numpy.typing import ArrayLike, DTypeLike, NDArray

_Image = NDArray[Any]
_Callback = Callable[[float], object]

VERSION: str
BORDER_CONSTANT: int
BORDER_REPLICATE: int
BORDER_REFLECT: int
BORDER_REFLECT_101: int
NORM_L1: int
NORM_L2: int
CV2_DROPINS: dict[str, Callable[..., Any]]

def set_num_threads(count: int, /) -> None: ...
def get_num_threads() -> int: ...
def get_call_counts() -> tuple[int, int]: ...
def reset_stats() -> None: ...
def mask_aware_blur(
    src: ArrayLike,
    mask: _Image | None,
    sigma: float | None,
    iterations: int | None,
    valid: _Image | None,
    wrap: bool,
    callback: _Callback | None,
    out: _Image | None,
    /,
) -> _Image: ...
def blur_mask(
    layer: ArrayLike,
    sigma: float,
    feather: float,
    valid: _Image | None,
    wrap: bool,
    callback: _Callback | None,
    out: _Image | None,
    /,
) -> _Image: ...
def get_blur_radius(iterations: int, dtype: DTypeLike, /) -> int: ...
def get_mask_scale(dtype: DTypeLike, has_only_zero_and_one: bool, /) -> float: ...
def sobel(
    src: ArrayLike,
    dx: int,
    dy: int,
    ksize: int,
    scale: float,
    delta: float,
    border: int,
    dtype: DTypeLike | None,
    out: _Image | None,
    /,
) -> _Image: ...
def laplacian(
    src: ArrayLike,
    ksize: int,
    scale: float,
    delta: float,
    border: int,
    dtype: DTypeLike | None,
    out: _Image | None,
    /,
) -> _Image: ...
def sobel_gradient(
    src: ArrayLike, ksize: int, border: int, dx: _Image | None, dy: _Image | None, /
) -> tuple[_Image, _Image]: ...
def sobel_magnitude(src: ArrayLike, ksize: int, norm: int, border: int, out: _Image | None, /) -> _Image: ...
def sobel_direction(src: ArrayLike, ksize: int, border: int, out: _Image | None, /) -> _Image: ...
def sobel_edges(
    src: ArrayLike, threshold: float, ksize: int, norm: int, border: int, out: _Image | None, /
) -> _Image: ...
def canny(
    src: ArrayLike, low: float, high: float, ksize: int, norm: int, out: _Image | None, /
) -> _Image: ...
def canny_from_gradient(
    dx: ArrayLike, dy: ArrayLike, low: float, high: float, norm: int, out: _Image | None, /
) -> _Image: ...
def corner_harris(
    src: ArrayLike, block_size: int, ksize: int, k: float, border: int, out: _Image | None, /
) -> _Image: ...
def corner_min_eigen_val(
    src: ArrayLike, block_size: int, ksize: int, border: int, out: _Image | None, /
) -> _Image: ...
def corner_eigen_vals_and_vecs(
    src: ArrayLike, block_size: int, ksize: int, border: int, out: _Image | None, /
) -> _Image: ...
