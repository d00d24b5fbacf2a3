"""The sobel, edges and slope subcommands."""

import numpy as np
import pytest
from osgeo import gdal
from rasters import (
    SHAPE,
    UTM,
    assert_command_fails,
    make_crs,
    make_dataset,
    make_terrain,
    read_raster,
    read_validity,
    run_ftdsp,
    run_without_warning,
    save_dataset,
    write_raster,
)
from support import compute_reference_sobel, make_random_image

PICTURE = make_random_image(SHAPE, np.uint8)
DX, DY = compute_reference_sobel(PICTURE)
LENGTH = abs(DX) + abs(DY)


@pytest.mark.parametrize(
    "arguments, expected",
    [
        ("sobel in.png out.tif", DX),
        ("sobel in.png out.tif --dy 1", DY),
        ("sobel in.png out.tif --depth 8U --scale 2 --delta 128", np.clip(2 * DX + 128, 0, 255)),
        ("edges in.png out.tif --threshold 300", 255 * (LENGTH > 300)),
        ("edges in.png out.tif", 255 * (LENGTH > 2 * LENGTH.mean())),
        ("edges in.png out.tif --magnitude --norm l2", np.hypot(DX, DY)),
        ("edges in.png out.tif --direction", np.arctan2(DY, DX) % (2 * np.pi)),
    ],
)
@pytest.mark.parametrize("target", ["host", "m7002"])
def test_sobel_and_edges(arguments, expected, target):
    write_raster("in.png", PICTURE)
    output = run_without_warning(f"{arguments} --target {target}")
    assert ("modelled M7002 cycles: " in output) == (target == "m7002")
    np.testing.assert_allclose(read_raster("out.tif"), expected, atol=2e-4)


@pytest.mark.parametrize(
    "border, mode",
    [("reflect", "symmetric"), ("replicate", "edge"), ("constant", "constant"), ("wrap", "wrap")],
)
def test_borders_of_each_band(border, mode):
    bands = write_raster("in.tif", make_random_image((2, *SHAPE), np.int32))
    run_without_warning(f"sobel in.tif out.tif --dy 1 --border {border}")
    expected = [compute_reference_sobel(np.pad(band, 1, mode))[1][1:-1, 1:-1] for band in bands]
    np.testing.assert_array_equal(read_raster("out.tif"), expected)


@pytest.mark.parametrize(
    "depth, low, high", [("16u", 0, 65535), ("16s", -32768, 32767), ("32s", -(2**31), 2**31 - 1)]
)
def test_depth_clips_values_beyond_int32(depth, low, high):
    step = np.zeros((24, 48), np.uint16)
    step[:, 12:36] = 65535
    write_raster("in.png", step)
    run_without_warning(f"sobel in.png out.tif --ksize 11 --depth {depth}")
    assert read_raster("out.tif")[5, [0, 12, 24, 36]].tolist() == [0, high, 0, low]


def test_gray_gives_one_band_of_luma():
    pixels = write_raster(
        "in.tif", make_random_image((3, *SHAPE), np.float32), colors=["Blue", "Green", "Red"]
    )
    run_without_warning("edges in.tif out.tif --gray --magnitude")
    dx, dy = compute_reference_sobel(np.tensordot([0.114, 0.587, 0.299], pixels, 1))
    np.testing.assert_allclose(read_raster("out.tif"), abs(dx) + abs(dy), atol=0.01)


@pytest.mark.parametrize("dtype, cell_height", [(np.float32, 30), (np.int16, 10), (np.float64, 300)])
def test_slope_matches_gdaldem(dtype, cell_height):
    heights = make_terrain((90, 120), dtype)
    heights[30:33, 40:50] = -9999
    write_raster("in.tif", heights, nodata=-9999, crs=UTM["crs"], transform=(0, 30, 0, 0, 0, -cell_height))
    run_without_warning("slope in.tif out.tif")
    gdal.DEMProcessing("expected.tif", "in.tif", "slope")
    interior = np.s_[1:-1, 1:-1]
    valid = read_validity("expected.tif")[interior]
    np.testing.assert_array_equal(read_validity("out.tif")[interior], valid)
    np.testing.assert_allclose(
        read_raster("out.tif")[interior][valid], read_raster("expected.tif")[interior][valid], atol=0.001
    )


def make_plane(transform):
    """Heights that rise by 0.3 to the east and 0.4 to the north, so the slope is atan(0.5)."""
    row, column = np.indices(SHAPE)
    return 0.3 * (transform[1] * column + transform[2] * row) + 0.4 * (
        transform[4] * column + transform[5] * row
    )


def assert_slope(arguments, tangent):
    run_ftdsp(f"slope {arguments}")
    np.testing.assert_allclose(read_raster("out.tif"), np.degrees(np.arctan(tangent)), atol=0.001)


@pytest.mark.parametrize("transform", [(0, 2, 0, 0, 0, 5), (0, 3, 4, 0, 4, -3), (0, 2, 1, 0, 0.5, -7)])
def test_slope_of_a_plane_under_any_transform(transform):
    write_raster("in.tif", make_plane(transform), transform=transform)
    assert_slope("in.tif out.tif", 0.5)


def test_slope_from_control_points_or_cell_size():
    dataset = make_dataset(make_plane((0, 2, 0, 0, 0, -5)))
    save_dataset("plain.tif", dataset)
    assert_command_fails("slope plain.tif out.tif", "--cell-size")
    assert_slope("plain.tif out.tif --cell-size 2x5 --z-factor 4", 2)
    dataset.SetGCPs(
        [gdal.GCP(2 * x, -5 * y, 0, x, y) for x, y in [(0, 0), (9, 0), (0, 9)]], make_crs(UTM["crs"])
    )
    save_dataset("in.tif", dataset)
    assert_slope("in.tif out.tif", 0.5)


def test_slope_applies_the_scale_and_unit_of_the_heights():
    dataset = make_dataset(make_plane(UTM["transform"]), **UTM)
    dataset.GetRasterBand(1).SetScale(10)
    dataset.GetRasterBand(1).SetUnitType("ft")
    save_dataset("in.tif", dataset)
    assert_slope("in.tif out.tif", 0.5 * 10 * 0.3048)


def test_slope_in_a_geographic_crs():
    # On WGS 84 at 60 degrees, a degree of longitude is 55,800 m and one of latitude 111,412 m.
    transform = (10, 1e-5, 0, 60, 0, -1e-5)
    heights = make_plane((0, 0.55800, 0, 0, 0, -1.11412))
    write_raster("in.tif", heights, crs="EPSG:4326", transform=transform)
    assert_slope("in.tif out.tif", 0.5)
    write_raster("in.tif", heights, transform=transform)
    assert_command_fails("slope in.tif out.tif", "degrees", "--cell-size")


def test_slope_of_high_terrain_with_small_cells():
    heights = write_raster("in.tif", np.float32(8000 + make_terrain(SHAPE) / 1000))
    run_ftdsp("slope in.tif out.tif --cell-size 0.05 --border wrap")
    dx, dy = (gradient[1:-1, 1:-1] for gradient in compute_reference_sobel(np.pad(heights, 1, "wrap")))
    np.testing.assert_allclose(
        read_raster("out.tif"), np.degrees(np.arctan(np.hypot(dx, dy) / 0.4)), atol=0.002
    )
