"""Wrapping, map units, output types and ranges, and the preview."""

import numpy as np
import pytest
from rasters import (
    SHAPE,
    UTM,
    assert_close,
    assert_command_fails,
    make_terrain,
    make_validity,
    read_description,
    read_nodata,
    read_raster,
    read_validity,
    run_ftdsp,
    run_without_warning,
    write_raster,
)
from support import compute_reference_blur, make_random_image


@pytest.mark.parametrize("memory", ["1G", "200K"])
def test_wrapped_blur_is_the_blur_of_the_tiling(memory):
    heights = write_raster("in.tif", make_terrain((70, 90)))
    run_without_warning(f"blur in.tif out.tif --iterations 6 --border wrap --memory {memory}")
    assert_close(read_raster("out.tif"), compute_reference_blur(np.pad(heights, 6, "wrap"), 1, 6)[6:-6, 6:-6])


@pytest.mark.parametrize(
    "transform, options",
    [
        (UTM["transform"], "--sigma 60 --map-units"),
        ((0, 3, 4, 0, 4, -3), "--sigma 10 --map-units"),
        (UTM["transform"], "--sigma 1 --cell-size 0.5"),
    ],
)
def test_sigma_in_map_units(transform, options):
    heights = write_raster("in.tif", make_terrain(SHAPE), transform=transform)
    assert run_without_warning(f"blur in.tif out.tif {options}") == "sigma: 2 pixels\n"
    assert_close(read_raster("out.tif"), compute_reference_blur(heights, 1, 6))


def test_sigma_in_a_geographic_crs_is_in_meters():
    write_raster("in.tif", make_terrain(SHAPE), crs="EPSG:4326", transform=(10, 1e-4, 0, 60, 0, -1e-4))
    result = run_ftdsp("blur in.tif out.tif --sigma 20 --map-units")
    assert float(result.stdout.split()[1]) == pytest.approx(20 / np.sqrt(5.58 * 11.1412), rel=1e-4)
    assert "5.58 by 11.14" in result.stderr


def test_wider_format_gets_unrounded_heights():
    heights = write_raster("in.r16", make_terrain((10, 30), np.uint16))
    run_without_warning("blur --size 30x10 in.r16 out.r32 --sigma 2")
    assert_close(read_raster("out.r32", (10, 30)), compute_reference_blur(heights, 1, 6))


@pytest.mark.parametrize(
    "name, dtype",
    [
        ("out.png", np.float32),
        ("out.jpg", np.uint16),
        ("out.r16", np.int16),
        ("out.r32", np.float64),
        ("out.raw", np.float32),
    ],
)
def test_narrower_format_needs_depth_or_range(name, dtype):
    write_raster("in.tif", make_random_image(SHAPE, dtype))
    assert_command_fails(f"blur in.tif {name} --sigma 1", name, ".tif", "--depth")


def test_depth_without_range_rounds_and_clips():
    write_raster("in.r32", np.float32([[-1e20, -0.6, 1.4, 1.6, 65535.4, 1e20]]))
    run_without_warning("blur in.r32 out.r16 --size 6x1 --iterations 0 --depth 16u")
    assert read_raster("out.r16", 6).tolist() == [0, 0, 1, 2, 65535, 65535]


def test_depth_clips_in_a_wider_format_too():
    write_raster("in.r32", np.float32([[-3, 1.4, 300]]))
    run_without_warning("blur in.r32 out.pfm --size 3x1 --iterations 0 --depth 8u")
    assert read_raster("out.pfm").tolist() == [[0, 1, 255]]


@pytest.mark.parametrize("output", ["out.r16", "out.raw --depth 16u", "out.png"])
def test_range_makes_an_engine_heightmap(output):
    heights = write_raster("in.exr", make_terrain(SHAPE) - 1200)
    run_without_warning(f"blur in.exr {output} --iterations 2 --range -100:400")
    assert_close(
        read_raster(output.split()[0]),
        np.clip((compute_reference_blur(heights, 1, 2) + 100) / 500, 0, 1) * 65535,
    )


@pytest.mark.parametrize("subcommand", ["blur --sigma 0", "sobel", "edges --magnitude", "slope"])
def test_automatic_range_is_recorded_as_scale_and_offset(subcommand):
    valid = np.pad(np.ones((20, 24), bool), [(4, 0), (0, 0)])
    write_raster("in.tif", np.where(valid, make_terrain(SHAPE), -9999), nodata=-9999, **UTM)
    run_ftdsp(f"{subcommand} in.tif float.tif")
    output = run_without_warning(f"{subcommand} in.tif out.tif --depth 16u --range auto")
    valid = read_validity("float.tif")
    expected, band = read_raster("float.tif")[valid], read_description("out.tif")["bands"][0]
    assert [float(text) for text in output.removeprefix("range: ").split(":")] == [
        expected.min(),
        expected.max(),
    ]
    np.testing.assert_array_equal(read_validity("out.tif"), valid)
    np.testing.assert_allclose(
        read_raster("out.tif")[valid] * band["scale"] + band["offset"], expected, atol=1.01 * band["scale"]
    )


def test_output_nodata():
    valid = make_validity()
    write_raster("in.tif", np.where(valid, make_terrain(SHAPE), np.nan))
    run_without_warning("blur in.tif out.tif --sigma 1 --depth 16s --output-nodata -9999")
    assert read_nodata("out.tif") == -9999
    np.testing.assert_array_equal(read_validity("out.tif"), valid)
    assert_command_fails("blur in.tif out.tif --sigma 1 --depth 8u --output-nodata -1", "--output-nodata")


def test_preview_shades_before_and_after():
    x = np.indices((40, 60))[1]
    heights = np.float32(-5 * abs(x - 30) + make_random_image(x.shape, np.float32) / 200)
    heights[:3, :3] = np.nan
    write_raster("in.tif", heights)
    run_without_warning("blur in.tif out.tif --sigma 2 --preview preview.png")
    before, after = np.hsplit(read_raster("preview.png"), 2)
    assert before.shape == x.shape and (before[:3, :3] == 0).all()
    lit, shaded = np.s_[8:32, 8:22], np.s_[8:32, 38:52]
    assert after[lit].min() > after[shaded].max()
    assert after[lit].std() < before[lit].std() / 4
