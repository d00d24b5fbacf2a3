"""ftdsp.mask_aware_blur and ftdsp.blur_mask on NumPy arrays."""

import io
import signal
import tracemalloc

import numpy as np
import pytest
from array_layouts import for_each_layout, for_each_writable_layout
from support import assert_blurred, compute_reference_blur, make_random_image
from tqdm import tqdm

import ftdsp

SHAPE = (40, 50)
IMAGE = make_random_image(SHAPE, np.float32)
SOFT_MASK = abs(make_random_image(SHAPE, np.float32, 1)) / 1000
BINARY_MASK = SOFT_MASK > 0.3


@for_each_layout
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.int16, np.float32, np.float64])
def test_input_layouts(make_layout, dtype):
    image, valid = make_random_image(SHAPE, dtype), make_random_image(SHAPE, np.uint8, 2) > 30
    result = ftdsp.mask_aware_blur(
        make_layout(image), make_layout(SOFT_MASK), iterations=30, valid=make_layout(valid)
    )
    assert result.dtype == dtype and result.flags.owndata and result.flags.c_contiguous
    assert_blurred(result, compute_reference_blur(image, SOFT_MASK, 30, valid))


@pytest.mark.parametrize("channel_count", [1, 3])
def test_channels_and_sigma(channel_count):
    image = make_random_image((*SHAPE, channel_count), np.float32)
    result = ftdsp.mask_aware_blur(image, SOFT_MASK, sigma=4)
    assert result.shape == image.shape
    for channel in range(channel_count):
        assert_blurred(result[..., channel], compute_reference_blur(image[..., channel], SOFT_MASK, 24))


def test_wrap_equals_a_tiled_image():
    expected = compute_reference_blur(np.tile(IMAGE, (3, 3)), np.tile(SOFT_MASK, (3, 3)), 20)[40:80, 50:100]
    assert_blurred(ftdsp.mask_aware_blur(IMAGE, SOFT_MASK, iterations=20, wrap=True), expected)


@pytest.mark.parametrize("dtype", ["?", "u1", "i1", "u2", ">u2", "i2", "i4", "u4", "i8", "f2", ">f4", "f8"])
def test_mask_and_valid_of_zeros_and_ones_are_binary(dtype):
    mask = BINARY_MASK.astype(dtype)
    assert_blurred(
        ftdsp.mask_aware_blur(IMAGE, mask, iterations=9), compute_reference_blur(IMAGE, BINARY_MASK, 9)
    )
    assert_blurred(
        ftdsp.mask_aware_blur(IMAGE, iterations=9, valid=mask),
        compute_reference_blur(IMAGE, 1, 9, BINARY_MASK),
    )


@pytest.mark.parametrize("dtype, maximum", [("u1", 255), ("u2", 65535), (">u2", 65535), ("i2", 32767)])
def test_other_integer_masks_are_scaled_by_the_type_maximum(dtype, maximum):
    mask = (SOFT_MASK * maximum).astype(dtype)
    assert_blurred(
        ftdsp.mask_aware_blur(IMAGE, mask, iterations=9), compute_reference_blur(IMAGE, mask / maximum, 9)
    )


def test_nested_lists():
    result = ftdsp.mask_aware_blur([[0.0, 3.0, 9.0]], [[0, 1, 0]], iterations=1)
    np.testing.assert_allclose(result, [[0, 4, 9]])


def test_masked_pixels_are_invalid_and_stay_masked():
    is_masked, valid = ~BINARY_MASK, make_random_image(SHAPE, np.uint8, 2) // 30
    image = np.ma.masked_equal(np.where(is_masked, np.float32(-9999), IMAGE), -9999)
    result = ftdsp.mask_aware_blur(image, iterations=9, valid=valid)
    assert_blurred(result.data, compute_reference_blur(image.data, 1, 9, BINARY_MASK & (valid > 0)))
    np.testing.assert_array_equal(result.mask, is_masked)
    assert result.fill_value == -9999 and not np.shares_memory(result.mask, image.mask)


def test_one_masked_channel_makes_the_pixel_invalid():
    image = np.ma.masked_array(np.dstack([IMAGE, -IMAGE]), np.dstack([~BINARY_MASK, np.zeros(SHAPE, bool)]))
    expected = compute_reference_blur(-IMAGE, 1, 9, BINARY_MASK)
    assert ftdsp.mask_aware_blur(image, iterations=9, out=image) is image
    assert_blurred(image.data[..., 1], expected)
    assert np.ma.count_masked(image) == np.count_nonzero(~BINARY_MASK)


def test_masked_elements_of_mask_and_valid_are_zero():
    plane = np.ma.masked_array(np.where(BINARY_MASK, 1, 255).astype(np.uint8), ~BINARY_MASK)
    assert_blurred(
        ftdsp.mask_aware_blur(IMAGE, plane, iterations=9), compute_reference_blur(IMAGE, BINARY_MASK, 9)
    )
    assert_blurred(
        ftdsp.mask_aware_blur(IMAGE, iterations=9, valid=plane),
        compute_reference_blur(IMAGE, 1, 9, BINARY_MASK),
    )


@for_each_writable_layout
@pytest.mark.parametrize("is_in_place", [False, True])
def test_out_layouts(make_layout, is_in_place):
    out = make_layout(IMAGE if is_in_place else np.zeros_like(IMAGE))
    assert ftdsp.mask_aware_blur(out if is_in_place else IMAGE, SOFT_MASK, iterations=7, out=out) is out
    assert_blurred(out, compute_reference_blur(IMAGE, SOFT_MASK, 7))


def test_contiguous_rows_are_not_copied():
    image = make_random_image((600, 700), np.float32)[50:-50, 50:-50]
    mask, out = image > 0, np.empty_like(image)
    tracemalloc.start()
    try:
        ftdsp.mask_aware_blur(image, mask, iterations=2, valid=mask, out=out)
        assert tracemalloc.get_traced_memory()[1] < mask.nbytes / 4
        ftdsp.mask_aware_blur(image.T, iterations=2)  # shows that a copy would be traced
        assert tracemalloc.get_traced_memory()[1] >= 2 * image.nbytes
        assert tracemalloc.get_traced_memory()[0] < mask.nbytes / 4
    finally:
        tracemalloc.stop()


def test_progress_function_receives_increasing_fractions():
    fractions = []
    ftdsp.mask_aware_blur(IMAGE, SOFT_MASK, iterations=100_000, progress=fractions.append)
    assert fractions[0] == 0 and fractions[-1] == 1 and np.all(np.diff(fractions) > 0)


@pytest.mark.parametrize("total, expected_count", [(None, 100), (7, 7)])
def test_progress_bar_advances_by_its_total(total, expected_count):
    with tqdm(total=total, file=io.StringIO()) as bar:
        ftdsp.mask_aware_blur(IMAGE, iterations=100, progress=bar)
        assert bar.n == bar.total == expected_count


def make_slow_arguments():
    """A blur that would take minutes."""
    image = make_random_image((1000, 1000), np.float64)
    return {"src": image, "mask": abs(image) / 1000, "iterations": 10_000_000, "out": np.zeros_like(image)}


def test_exception_from_progress_cancels_the_blur():
    def fail_after_start(fraction):
        if fraction > 0:
            raise LookupError(fraction)

    arguments = make_slow_arguments()
    with pytest.raises(LookupError):
        ftdsp.mask_aware_blur(**arguments, progress=fail_after_start)
    assert not arguments["out"].any()


def test_keyboard_interrupt_cancels_the_blur():
    """The timer's signal runs the handler that Ctrl-C runs."""
    arguments = make_slow_arguments()
    previous_handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            ftdsp.mask_aware_blur(**arguments)
    finally:
        signal.signal(signal.SIGALRM, previous_handler)
    assert not arguments["out"].any()


@pytest.mark.parametrize(
    "arguments, error_type, message",
    [
        ({"src": None}, TypeError, "src is None"),
        ({"src": IMAGE.astype(np.int64)}, TypeError, "src has dtype int64; it must be uint8, "),
        ({"src": IMAGE[0]}, ValueError, r"src has shape \(50,\)"),
        ({"src": IMAGE[:0]}, ValueError, "at least one element"),
        ({"src": np.zeros((4, 4, 5))}, ValueError, "src has 5 channels"),
        ({"src": np.broadcast_to(np.uint8(0), (2, 1 << 40))}, ValueError, r"fewer than 2\^31"),
        ({"src": np.broadcast_to(np.float32(0), (1 << 29, 1 << 29))}, MemoryError, "allocate"),
        ({"mask": SOFT_MASK.T}, ValueError, r"mask has shape \(50, 40\); it must be \(40, 50\)"),
        ({"mask": np.zeros((0, 0))}, ValueError, "mask has shape"),
        ({"mask": BINARY_MASK * 255}, ValueError, "mask has dtype int64 and values other than 0 and 1"),
        ({"mask": SOFT_MASK + 1j}, TypeError, "mask has dtype complex64"),
        ({"valid": np.ones((*SHAPE, 3))}, ValueError, "valid has shape"),
        ({"src": np.ma.masked_array(IMAGE), "valid": np.ones(50)}, ValueError, "valid has shape"),
        ({"valid": "all"}, TypeError, "valid has dtype"),
        ({"sigma": 1}, TypeError, "exactly one of sigma and iterations"),
        ({"iterations": None}, TypeError, "exactly one of sigma and iterations"),
        ({"iterations": 1.5}, TypeError, "iterations is 1.5; it must be an integer"),
        ({"iterations": -1}, ValueError, "iterations is -1"),
        ({"iterations": 1 << 70}, ValueError, "iterations is 1180591620717411303424"),
        ({"iterations": None, "sigma": "3"}, TypeError, "sigma is '3'"),
        ({"iterations": None, "sigma": np.nan}, ValueError, "sigma is nan"),
        ({"progress": True}, TypeError, "progress is True"),
        ({"out": [[0.0]]}, TypeError, "out is a list"),
        ({"out": np.zeros(SHAPE)}, TypeError, "out has dtype float64; it must be float32"),
        ({"out": IMAGE.T.copy()}, ValueError, r"out has shape \(50, 40\); it must be \(40, 50\)"),
        ({"out": np.broadcast_to(IMAGE, SHAPE)}, ValueError, "out is read-only"),
    ],
)
def test_error_names_the_argument(arguments, error_type, message):
    with pytest.raises(error_type, match=message) as error:
        ftdsp.mask_aware_blur(**{"src": IMAGE, "iterations": 1, **arguments})
    assert "CV_" not in str(error.value) and "cv::" not in str(error.value)


def test_options_are_keyword_only():
    with pytest.raises(TypeError, match="positional"):
        ftdsp.mask_aware_blur(IMAGE, None, 3)


def test_blur_mask_averages_the_nonzero_pixels():
    layer = SOFT_MASK * BINARY_MASK
    result = ftdsp.blur_mask(layer, sigma=4, feather=0)
    np.testing.assert_allclose(result, compute_reference_blur(layer, 1, 24, BINARY_MASK), atol=1e-5)


@pytest.mark.parametrize(
    "dtype, expected_dtype, maximum", [("?", "f4", 1), ("i8", "f4", 1), ("u1", "u1", 255), ("f8", "f8", 1)]
)
def test_blur_mask_feathers_a_binary_layer_inward(dtype, expected_dtype, maximum):
    layer = np.zeros(SHAPE, dtype)
    layer[:, 10:] = 1
    result = ftdsp.blur_mask(layer, sigma=5)
    profile = result[20] / maximum
    assert result.dtype == expected_dtype and not result[:, :10].any()
    assert 0 < profile[10] < profile[11] < profile[12] < 1 and profile[-1] == pytest.approx(1)


def test_blur_mask_does_not_fade_at_masked_pixels():
    layer = np.ma.masked_array(np.full(SHAPE, 0.5), ~BINARY_MASK)
    result = ftdsp.blur_mask(layer, sigma=3)
    np.testing.assert_array_equal(result.mask, layer.mask)
    np.testing.assert_allclose(result.compressed(), 0.5)
