"""The --mask file of blur, and the blur-mask subcommand."""

import numpy as np
import pytest
from rasters import (
    SHAPE,
    assert_close,
    make_terrain,
    make_validity,
    read_raster,
    read_validity,
    run_ftdsp,
    run_without_warning,
    write_raster,
)
from support import compute_reference_blur, make_random_image

GRAY = make_random_image(SHAPE, np.uint8, 1)
WHITE = np.full_like(GRAY, 255)
BINARY = GRAY // 128


@pytest.mark.parametrize(
    "name, stored, properties, weights",
    [
        ("mask.png", GRAY, {}, GRAY / 255),
        ("mask.r16", GRAY * np.uint16(257), {}, GRAY / 255),
        ("mask.exr", GRAY / np.float32(255), {}, GRAY / 255),
        ("mask.png", BINARY, {}, BINARY),
        ("mask.tif", BINARY.astype(np.int64), {}, BINARY),
        ("mask.tif", (GRAY // 2).astype(np.int8), {}, GRAY // 2 / 127),
        ("mask.tif", GRAY * np.uint32(0x01010101), {}, GRAY / 255),
        ("mask.tif", np.uint16(GRAY) * 16, {"options": "NBITS=12"}, GRAY * 16.0 / 4095),
        ("mask.tif", BINARY, {"options": "NBITS=1 COMPRESS=CCITTFAX4"}, BINARY),
        ("mask.tif", 1 - BINARY, {"options": "NBITS=1 PHOTOMETRIC=MINISWHITE"}, BINARY),
        ("mask.tif", ~GRAY * np.uint16(257), {"options": "PHOTOMETRIC=MINISWHITE"}, GRAY / 255),
        ("mask.png", BINARY, {"palette": [(255, 255, 255), (51, 51, 51)]}, 1 - 0.8 * BINARY),
        ("mask.png", np.stack([GRAY] * 3), {}, GRAY / 255),
        ("mask.png", np.stack([GRAY] * 3 + [WHITE]), {}, GRAY / 255),
        ("mask.png", np.stack([WHITE, GRAY]), {}, GRAY / 255),
        ("mask.tif", np.where(BINARY, 1, 255).astype(np.uint8), {"nodata": 255}, BINARY),
        ("mask.tif", np.where(BINARY, 1, -9999).astype(np.int16), {"nodata": -9999}, BINARY),
        (
            "mask.tif",
            np.float32([GRAY / 255, 255 * BINARY]),
            {"colors": ["Gray", "Alpha"]},
            GRAY / 255 * BINARY,
        ),
        ("mask.tif", WHITE, {"mask": BINARY}, BINARY),
    ],
)
def test_mask_encodings(name, stored, properties, weights):
    heights = write_raster("in.tif", make_terrain(SHAPE))
    write_raster(name, stored, **properties)
    run_without_warning(f"blur in.tif out.tif --iterations 50 --mask {name}")
    assert_close(read_raster("out.tif"), compute_reference_blur(heights, weights, 50))


def test_no_bleed():
    heights = write_raster("in.tif", make_terrain(SHAPE))
    weights = write_raster("mask.png", GRAY * BINARY) / 255
    run_without_warning("blur in.tif out.tif --iterations 50 --mask mask.png --no-bleed")
    assert_close(read_raster("out.tif"), compute_reference_blur(heights, weights, 50, weights > 0))


@pytest.mark.parametrize("stored", [np.uint16(BINARY) * 255, 0 * GRAY, np.float32(GRAY)])
def test_mask_of_the_wrong_scale_gets_a_warning(stored):
    write_raster("in.tif", make_terrain(SHAPE))
    write_raster("mask.tif", stored)
    assert (
        "warning: mask.tif: the mask's highest value"
        in run_ftdsp("blur in.tif out.tif --sigma 1 --mask mask.tif").stderr
    )


def test_mask_is_binary_only_if_every_window_is():
    stored = np.ones((200, 40), np.uint8)
    stored[-1, -1] = 255
    heights = write_raster("in.tif", make_terrain(stored.shape))
    write_raster("mask.png", stored)
    run_without_warning("blur in.tif out.tif --iterations 2 --mask mask.png --memory 100K")
    assert_close(read_raster("out.tif"), compute_reference_blur(heights, stored / 255, 2))


@pytest.mark.parametrize(
    "white, dtype, output_white", [(1, np.uint8, 255), (65535, np.uint16, 65535), (1, np.float32, 1)]
)
def test_blur_mask_keeps_zeros_and_thin_lines(white, dtype, output_white):
    layer = np.zeros((80, 120), dtype)
    layer[:, 10:15] = layer[:, 50:110] = white
    write_raster("in.tif", layer)
    run_without_warning("blur-mask in.tif out.tif --sigma 60")
    result = read_raster("out.tif")
    assert result.dtype == dtype and (result[layer == 0] == 0).all()
    profile = result[40] / output_white
    assert profile[12] > 0.5 and profile[80] == pytest.approx(1, abs=1e-4)
    assert 0 < profile[50] < profile[51] < profile[52] and np.abs(np.diff(profile)).max() < 0.5


def test_blur_mask_without_feather_is_a_mean_among_nonzero_pixels():
    valid = make_validity()
    layer = np.where(valid, np.float32(GRAY * BINARY / 255), -1)
    write_raster("in.tif", layer, nodata=-1)
    run_without_warning("blur-mask in.tif out.tif --sigma 2 --feather 0")
    assert_close(read_raster("out.tif"), compute_reference_blur(layer, 1, 6, layer > 0))
    np.testing.assert_array_equal(read_validity("out.tif"), valid)


def test_blur_mask_converts_between_full_scales():
    write_raster("in.png", np.full(SHAPE, 51, np.uint8))
    for output, expected in [("out.r32", 0.2), ("out.r16", 13107)]:
        run_without_warning(f"blur-mask in.png {output} --sigma 2")
        assert_close(read_raster(output), np.full(SHAPE, expected))
