"""Functions that return an array's values in another memory layout."""

import numpy as np
import pytest


def make_row_slice(array):
    padded = np.zeros((array.shape[0] + 3, array.shape[1] + 5, *array.shape[2:]), array.dtype)
    padded[2:-1, 3:-2] = array
    return padded[2:-1, 3:-2]


def make_unaligned(array):
    unaligned = np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    unaligned[...] = array
    return unaligned


def make_read_only(array):
    copy = array.copy()
    copy.flags.writeable = False
    return copy


WRITABLE_LAYOUTS = {
    "contiguous": np.copy,
    "slice": make_row_slice,
    "strided": lambda array: np.repeat(array, 2, axis=1)[:, ::2],
    "reversed": lambda array: array[::-1].copy()[::-1],
    "fortran": lambda array: np.array(array, order="F"),
    "big_endian": lambda array: array.astype(array.dtype.newbyteorder(">")),
    "unaligned": make_unaligned,
}
LAYOUTS = {**WRITABLE_LAYOUTS, "read_only": make_read_only}

for_each_layout = pytest.mark.parametrize("make_layout", LAYOUTS.values(), ids=LAYOUTS)
for_each_writable_layout = pytest.mark.parametrize(
    "make_layout", WRITABLE_LAYOUTS.values(), ids=WRITABLE_LAYOUTS
)
