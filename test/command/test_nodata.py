"""No-data, mask bands and alpha are excluded from every result, and stay recognizable in it."""

import numpy as np
import pytest
import tifffile
from osgeo import gdal
from rasters import (
    RGBA,
    SHAPE,
    UTM,
    assert_close,
    make_dataset,
    make_terrain,
    make_validity,
    read_nodata,
    read_raster,
    read_validity,
    run_ftdsp,
    run_without_warning,
    save_dataset,
    write_raster,
)
from support import compute_reference_blur, compute_reference_sobel, make_random_image, sum_3x3_windows

VALID = make_validity()
FLOAT_MAX = float(np.finfo(np.float32).max)


@pytest.mark.parametrize(
    "dtype, value, declared, option",
    [
        (np.float32, np.nan, None, ""),
        (np.float32, np.inf, -9999, ""),
        (np.float32, -FLOAT_MAX, None, ""),
        (np.float32, FLOAT_MAX, 3.40282e38, ""),
        (np.float32, -3.4e38, -3.4e38, ""),
        (np.float64, -FLOAT_MAX, None, ""),
        (np.float64, np.finfo(np.float64).min, None, ""),
        (np.float64, np.float32(-9999.9), -9999.9, ""),
        (np.int16, -32768, None, ""),
        (np.int16, -32767, -32767, ""),
        (np.float32, -9999.9, None, "--nodata -9999.9"),
        (np.uint16, 0, None, "--nodata 0"),
    ],
)
def test_nodata_is_excluded_and_preserved(dtype, value, declared, option):
    heights = make_terrain(SHAPE, dtype)
    heights[~VALID] = value
    write_raster("in.tif", heights, nodata=declared)
    run_without_warning(f"blur in.tif in.tif --iterations 40 {option}")
    assert_close(read_raster("in.tif"), compute_reference_blur(heights, 1, 40, VALID), 2000)
    assert f"no-data pixels: {np.sum(~VALID)}\n" in run_ftdsp(f"info in.tif {option}").stdout


def test_unmatched_nodata_option_gets_a_warning():
    write_raster("in.tif", make_terrain(SHAPE))
    assert "no pixel" in run_ftdsp("blur in.tif out.tif --sigma 1 --nodata -9999").stderr


@pytest.mark.parametrize("dtype", [np.int16, np.int64, np.float32])
def test_no_height_becomes_nodata(dtype):
    write_raster("in.tif", np.array([[95, 105]], dtype), nodata=100)
    run_ftdsp("blur in.tif out.tif --iterations 9")
    assert read_validity("out.tif").all()
    np.testing.assert_allclose(read_raster("out.tif"), [[100, 100]], atol=1 if dtype != np.float32 else 5e-4)


def test_copy_keeps_the_neighbors_of_the_nodata_value():
    pixels = write_raster("in.tif", np.float32([[-2050, -2048, -2047]]), "NBITS=16", nodata=-2048)
    run_without_warning("blur in.tif out.tif --iterations 0")
    np.testing.assert_array_equal(read_raster("out.tif"), pixels)


def test_nodata_option_needs_every_band_to_match():
    pixels = np.zeros((3, *SHAPE), np.uint8)
    pixels[0] = 200 * VALID
    write_raster("in.png", pixels)
    run_without_warning("blur in.png out.png --sigma 2 --nodata 0")
    np.testing.assert_array_equal(read_raster("out.png"), pixels)


def test_transparent_color_of_an_rgb_png():
    pixels = np.stack([np.full(SHAPE, 9), np.where(VALID, 100, 8), np.full(SHAPE, 7)]).astype(np.uint8)
    write_raster("in.png", pixels, nodata=[9, 8, 7])
    for output in "out.png", "out.tif":
        run_without_warning(f"blur in.png {output} --sigma 2")
        np.testing.assert_array_equal(read_raster(output), pixels)
        np.testing.assert_array_equal(read_validity(output), VALID)


def test_each_band_has_its_own_nodata():
    valid = make_validity((2, *SHAPE))
    heights = np.where(valid, make_terrain(SHAPE), np.float32([[[-1]], [[-2]]]))
    for index in range(2):
        write_raster(f"{index}.tif", heights[index], nodata=-1 - index, **UTM)
    gdal.BuildVRT("in.vrt", ["0.tif", "1.tif"], separate=True).FlushCache()
    run_without_warning("blur in.vrt out.tif --iterations 5")
    for index in range(2):
        assert_close(
            read_raster("out.tif")[index], compute_reference_blur(heights[index], 1, 5, valid[index])
        )
        np.testing.assert_array_equal(read_validity("out.tif", index + 1), valid[index])


@pytest.mark.parametrize("output, memory", [("out.tif", "1G"), ("out.tif", "90K"), ("out.png", "1G")])
def test_mask_band(output, memory):
    valid = make_validity((60, 90))
    heights = write_raster("in.tif", make_terrain(valid.shape, np.uint16) * valid, mask=valid)
    run_without_warning(f"blur in.tif {output} --iterations 5 --memory {memory}")
    assert_close(read_raster(output), compute_reference_blur(heights, 1, 5, valid))
    np.testing.assert_array_equal(read_validity(output), valid)


def test_mask_band_for_each_band():
    valid = make_validity((2, *SHAPE))
    dataset = make_dataset(make_terrain(SHAPE) * valid)
    for index in range(2):
        dataset.GetRasterBand(index + 1).CreateMaskBand(0)
        dataset.GetRasterBand(index + 1).GetMaskBand().WriteArray(valid[index] * np.uint8(255))
    save_dataset("in.tif", dataset)
    run_without_warning("blur in.tif in.tif --iterations 5")
    for index in range(2):
        assert_close(
            read_raster("in.tif")[index],
            compute_reference_blur(make_terrain(SHAPE) * valid[index], 1, 5, valid[index]),
        )
        np.testing.assert_array_equal(read_validity("in.tif", index + 1), valid[index])


def write_heights_with_voids(kind):
    heights = make_terrain(SHAPE, np.int16)
    if kind == "alpha":
        write_raster(
            "in.tif", np.stack([heights * VALID, np.int16(255) * VALID]), colors=["Gray", "Alpha"], **UTM
        )
    elif kind == "mask band":
        write_raster("in.tif", heights * VALID, mask=VALID, **UTM)
    else:
        value = -9999 if kind == "tag" else -32768
        write_raster(
            "in.tif", np.where(VALID, heights, value), nodata=value if kind == "tag" else None, **UTM
        )
    return heights


VOID_KINDS = ["tag", "implicit", "mask band", "alpha"]


@pytest.mark.parametrize("kind", VOID_KINDS)
def test_nodata_becomes_nan_in_a_format_without_a_tag(kind):
    heights = write_heights_with_voids(kind)
    run_ftdsp("blur in.tif out.r32 --iterations 5")
    assert_close(
        read_raster("out.r32"), np.where(VALID, compute_reference_blur(heights, 1, 5, VALID), np.nan)
    )


@pytest.mark.parametrize("kind", VOID_KINDS)
def test_derivative_that_touches_nodata_is_nodata(kind):
    dx, dy = compute_reference_sobel(write_heights_with_voids(kind))
    is_defined = sum_3x3_windows(1.0 * ~VALID) == 0
    run_ftdsp("sobel in.tif out.tif")
    np.testing.assert_array_equal(read_raster("out.tif"), np.where(is_defined, dx, np.nan))
    run_ftdsp("sobel in.tif out.tif --depth 16s")
    np.testing.assert_array_equal(read_raster("out.tif"), np.where(is_defined, dx, read_nodata("out.tif")))

    magnitude = abs(dx) + abs(dy)
    threshold = float(run_ftdsp("edges in.tif out.tif").stdout.removeprefix("threshold: "))
    assert threshold == pytest.approx(2 * magnitude[is_defined].mean())
    run_ftdsp("edges in.tif out.tif --threshold 200")
    np.testing.assert_array_equal(read_raster("out.tif"), 255 * (is_defined & (magnitude > 200)))


def test_hidden_color_does_not_bleed():
    alpha = make_random_image(SHAPE, np.uint8) * VALID
    pixels = write_raster(
        "in.png", np.stack([np.full_like(alpha, 255), *[np.uint8(255) * (alpha > 0)] * 2, alpha])
    )
    run_without_warning("blur in.png out.png --sigma 2")
    np.testing.assert_array_equal(read_raster("out.png"), pixels)


@pytest.mark.parametrize("kind", ["unassalpha", "assocalpha"])
def test_colors_are_weighted_by_alpha(kind):
    alpha, color = np.float32(make_random_image(SHAPE, np.uint8) / 255 * VALID), make_terrain(SHAPE)
    factor = alpha if kind == "assocalpha" else 1
    tifffile.imwrite(
        "in.tif",
        np.dstack([color * factor, alpha]),
        photometric="minisblack",
        extrasamples=[kind],
        metadata=None,
    )
    run_without_warning("blur in.tif out.tif --iterations 4")
    visible = alpha > 0
    mean = compute_reference_blur(color * alpha, 1, 4, visible) / np.where(
        visible, compute_reference_blur(alpha, 1, 4, visible), 1
    )
    assert_close(read_raster("out.tif"), np.stack([np.where(visible, mean, color) * factor, alpha]))
    assert (
        tifffile.TiffFile("out.tif").pages[0].extrasamples
        == tifffile.TiffFile("in.tif").pages[0].extrasamples
    )


def test_alpha_as_data():
    layers = write_raster("in.png", make_random_image((4, *SHAPE), np.uint8) * VALID, colors=RGBA)
    run_without_warning("blur in.png out.png --iterations 3 --alpha-is-data")
    assert_close(read_raster("out.png"), np.stack([compute_reference_blur(layer, 1, 3) for layer in layers]))
