"""The derivative, edge and corner functions, against their definitions. None of these tests needs cv2."""

import functools

import numpy as np
import pytest
from array_layouts import for_each_layout, for_each_writable_layout
from support import compute_reference_sobel, make_random_image

import ftdsp

IMAGE = make_random_image((40, 90), np.uint8)
PAD_MODES = {"reflect_101": "reflect", "reflect": "symmetric", "replicate": "edge", "constant": "constant"}


def correlate(image, kernel, border="reflect_101"):
    padded = np.pad(image.astype(float), len(kernel) // 2, PAD_MODES[border])
    return np.einsum(
        "yxij,ij->yx", np.lib.stride_tricks.sliding_window_view(padded, np.shape(kernel)), kernel
    )


@for_each_layout
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.int16, np.float32, np.float64])
def test_first_derivatives(make_layout, dtype):
    image = IMAGE.astype(dtype)
    dx, dy = compute_reference_sobel(image)
    image = make_layout(image)
    result = ftdsp.sobel(image, 1, 0)
    assert result.dtype == (np.float64 if dtype is np.float64 else np.float32)
    np.testing.assert_array_equal(result, dx)
    np.testing.assert_array_equal(ftdsp.sobel_gradient(image), (dx, dy))
    np.testing.assert_allclose(ftdsp.sobel_magnitude(image), np.hypot(dx, dy), rtol=1e-6)
    np.testing.assert_array_equal(ftdsp.sobel_magnitude(image, norm="l1"), abs(dx) + abs(dy))
    np.testing.assert_allclose(ftdsp.sobel_direction(image), np.arctan2(dy, dx) % (2 * np.pi), atol=2e-5)
    np.testing.assert_array_equal(ftdsp.sobel_edges(image, 400), 255 * (abs(dx) + abs(dy) > 400))


@pytest.mark.parametrize("border", PAD_MODES)
def test_options(border):
    expected = correlate(IMAGE, np.outer([-1, -2, 0, 2, 1], [1, 4, 6, 4, 1]), border)
    result = ftdsp.sobel(IMAGE, 0, 1, ksize=5, scale=2, delta=7, border=border, dtype=np.int16)
    assert result.dtype == np.int16
    np.testing.assert_array_equal(result, 2 * expected + 7)
    np.testing.assert_array_equal(ftdsp.sobel_gradient(IMAGE, ksize=5, border=border)[1], expected)
    expected = correlate(IMAGE, np.outer([3, 10, 3], [-1, 0, 1]), border)
    np.testing.assert_array_equal(
        ftdsp.scharr(IMAGE, 1, 0, scale=2, delta=7, border=border), 2 * expected + 7
    )


@pytest.mark.parametrize("channel_count", [1, 3])
def test_result_keeps_the_channel_axis(channel_count):
    image = make_random_image((9, 11, channel_count), np.uint8)
    expected = np.dstack(
        [compute_reference_sobel(image[..., channel])[0] for channel in range(channel_count)]
    )
    np.testing.assert_array_equal(ftdsp.sobel(image, 1, 0), expected)


@for_each_writable_layout
def test_out_sets_the_dtype_and_is_returned(make_layout):
    dx, dy = (make_layout(np.zeros(IMAGE.shape, np.int16)) for _ in range(2))
    assert ftdsp.sobel(IMAGE, 0, 1, out=dx) is dx
    np.testing.assert_array_equal(dx, compute_reference_sobel(IMAGE)[1])
    result = ftdsp.sobel_gradient(IMAGE, out=(dx, dy))
    assert result[0] is dx and result[1] is dy
    np.testing.assert_array_equal(result, compute_reference_sobel(IMAGE))


def test_in_place():
    image = IMAGE.astype(np.float32)
    ftdsp.sobel(image, 1, 0, out=image)
    np.testing.assert_array_equal(image, compute_reference_sobel(IMAGE)[0])


@pytest.mark.parametrize(
    "ksize, kernel", [(1, [[0, 1, 0], [1, -4, 1], [0, 1, 0]]), (3, [[2, 0, 2], [0, -8, 0], [2, 0, 2]])]
)
def test_laplacian(ksize, kernel):
    result = ftdsp.laplacian(IMAGE, ksize=ksize, scale=2, delta=1, border="replicate")
    np.testing.assert_array_equal(result, 2 * correlate(IMAGE, kernel, "replicate") + 1)


def test_canny_finds_the_steepest_column_of_a_ramp():
    image = np.tile(np.uint8([0, 0, 0, 10, 50, 90, 100, 100, 100]), (6, 1))  # dx peaks at 4 * 80
    expected = np.tile([0, 0, 0, 0, 255, 0, 0, 0, 0], (6, 1))
    np.testing.assert_array_equal(ftdsp.canny(image, 100, 319), expected)
    assert not ftdsp.canny(image, 100, 320).any()
    np.testing.assert_array_equal(ftdsp.canny(image, 100, 320, ksize=5), expected)


@pytest.mark.parametrize("norm, expected_value", [("l1", 255), ("l2", 0)])
def test_canny_norm(norm, expected_value):
    dx, dy = np.zeros((2, 5, 5), np.int16)
    dx[2, 2], dy[2, 2] = 30, 40
    assert ftdsp.canny_from_gradient(dx, dy, 10, 60, norm=norm)[2, 2] == expected_value
    dx, dy = (
        correlate(IMAGE, kernel, "replicate").astype(np.int16)
        for kernel in (np.outer([1, 2, 1], [-1, 0, 1]), np.outer([-1, 0, 1], [1, 2, 1]))
    )
    np.testing.assert_array_equal(
        ftdsp.canny(IMAGE, 200, 600, norm=norm), ftdsp.canny_from_gradient(dx, dy, 200, 600, norm=norm)
    )


def test_corner_responses():
    dx, dy = (derivative / (4 * 5 * 255) for derivative in compute_reference_sobel(IMAGE))
    a, b, c = (correlate(product, np.ones((5, 5))) for product in (dx * dx, dx * dy, dy * dy))
    mean, distance = (a + c) / 2, np.hypot((a - c) / 2, b)
    harris = a * c - b * b - 0.1 * (a + c) ** 2
    np.testing.assert_allclose(ftdsp.corner_harris(IMAGE, block_size=5, k=0.1), harris, atol=1e-7)
    np.testing.assert_allclose(ftdsp.corner_min_eigen_val(IMAGE, block_size=5), mean - distance, atol=1e-6)
    eigen = ftdsp.corner_eigen_vals_and_vecs(IMAGE, block_size=5)
    assert eigen.shape == (*IMAGE.shape, 6)
    np.testing.assert_allclose(eigen[..., :2], np.dstack([mean + distance, mean - distance]), atol=1e-6)


@pytest.mark.parametrize(
    "function, radius",
    [
        (functools.partial(ftdsp.sobel, dx=1, dy=1, ksize=5), 2),
        (functools.partial(ftdsp.scharr, dx=1, dy=0), 1),
        (ftdsp.laplacian, 1),
        (lambda src: ftdsp.sobel_gradient(src, ksize=7)[1], 3),
        (ftdsp.sobel_magnitude, 1),
        (ftdsp.sobel_direction, 1),
        (functools.partial(ftdsp.sobel_edges, threshold=300), 1),
        (ftdsp.corner_harris, 2),
        (functools.partial(ftdsp.corner_min_eigen_val, block_size=5), 3),
        (ftdsp.corner_eigen_vals_and_vecs, 2),
    ],
)
def test_masked_value_does_not_reach_the_unmasked_result(function, radius):
    image = IMAGE.astype(np.float32)
    expected = function(image)
    image[20, 30] = np.nan
    result = function(np.ma.masked_invalid(image))
    expected_mask = np.zeros(expected.shape, bool)
    expected_mask[20 - radius : 21 + radius, 30 - radius : 31 + radius] = True
    np.testing.assert_array_equal(result.mask, expected_mask)
    np.testing.assert_array_equal(result.compressed(), expected[~expected_mask])


@pytest.mark.parametrize(
    "call, error_type, message",
    [
        (lambda: ftdsp.sobel(IMAGE > 0, 1, 0), TypeError, "src has dtype bool"),
        (lambda: ftdsp.sobel(IMAGE, 1.0, 0), TypeError, "dx is 1.0"),
        (lambda: ftdsp.sobel(IMAGE, 1, 0, ksize=4), ValueError, "ksize"),
        (lambda: ftdsp.sobel(IMAGE, 1, 0, dtype=int), TypeError, "dtype is int64"),
        (lambda: ftdsp.sobel(IMAGE, 1, 0, border="wrap"), ValueError, "border is 'wrap'; .* 'reflect_101'"),
        (lambda: ftdsp.sobel_magnitude(IMAGE, norm=2), ValueError, "norm is 2; it must be one of 'l1', 'l2'"),
        (lambda: ftdsp.sobel_magnitude(IMAGE, ksize=9), ValueError, "ksize is 9"),
        (
            lambda: ftdsp.sobel_magnitude(IMAGE, out=IMAGE),
            TypeError,
            "out has dtype uint8; it must be float32",
        ),
        (lambda: ftdsp.sobel_edges(IMAGE, np.nan), ValueError, "threshold is NaN"),
        (lambda: ftdsp.sobel_gradient(IMAGE, out=IMAGE), TypeError, "pair of arrays"),
        (lambda: ftdsp.canny(IMAGE / 255, 1, 2), ValueError, "not uint8"),
        (lambda: ftdsp.canny(np.ma.masked_less(IMAGE, 9), 1, 2), ValueError, "src has masked pixels"),
        (lambda: ftdsp.sobel(IMAGE / 255, 1, 0, dtype=np.float32), ValueError, "dtypes"),
        (lambda: ftdsp.canny(IMAGE, 1, 2, ksize=4), ValueError, "ksize"),
        (lambda: ftdsp.canny_from_gradient(IMAGE, IMAGE, 1, 2), ValueError, "int16"),
        (lambda: ftdsp.corner_harris(IMAGE / 255), ValueError, "1-channel float32"),
        (lambda: ftdsp.corner_harris(IMAGE, block_size=0), ValueError, "block_size"),
    ],
)
def test_error_names_the_argument(call, error_type, message):
    with pytest.raises(error_type, match=message) as error:
        call()
    assert "CV_" not in str(error.value)
