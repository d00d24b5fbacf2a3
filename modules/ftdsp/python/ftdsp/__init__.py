"""Fast gradients, edge detection and mask-aware blur for NumPy arrays. It needs no cv2, and works beside any.

Images have the shape (rows, columns) or (rows, columns, channels), in any memory layout and byte order.
Every function releases the GIL and may be called from many threads.
"""

from . import _native
from ._blur import blur_mask, mask_aware_blur
from ._corners import corner_eigen_vals_and_vecs, corner_harris, corner_min_eigen_val
from ._derivatives import laplacian, scharr, sobel, sobel_gradient
from ._edges import canny, canny_from_gradient, sobel_direction, sobel_edges, sobel_magnitude
from ._patch import patch_cv2, unpatch_cv2
from ._runtime import Stats, get_num_threads, get_stats, reset_stats, set_num_threads

__version__ = _native.VERSION
__all__ = [
    "Stats",
    "blur_mask",
    "canny",
    "canny_from_gradient",
    "corner_eigen_vals_and_vecs",
    "corner_harris",
    "corner_min_eigen_val",
    "get_num_threads",
    "get_stats",
    "laplacian",
    "mask_aware_blur",
    "patch_cv2",
    "reset_stats",
    "scharr",
    "set_num_threads",
    "sobel",
    "sobel_direction",
    "sobel_edges",
    "sobel_gradient",
    "sobel_magnitude",
    "unpatch_cv2",
]
