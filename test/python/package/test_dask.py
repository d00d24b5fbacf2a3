"""The blur of Dask arrays, and the GeoTIFF sample."""

import sys

import dask.array as da
import dask_blur
import numpy as np
import pytest
import rasterio
from distributed import Client, LocalCluster
from support import assert_blurred, compute_reference_blur, make_random_image, run_command

import ftdsp

SHAPE = (150, 205)
IMAGE = make_random_image(SHAPE, np.float32)
SOFT_MASK = abs(make_random_image(SHAPE, np.float32, 1)) / 1000
GEOREFERENCING = {"crs": rasterio.CRS.from_epsg(32633), "transform": rasterio.Affine(30, 0, 5e5, 0, -30, 4e6)}


def compute(array):
    result = array.compute(scheduler="synchronous")
    assert (result.shape, result.dtype) == (array.shape, array.dtype)
    return result


@pytest.mark.parametrize("chunks", [50, (64, 205), (7, 100)])
def test_chunks_match_the_definition(chunks):
    image, valid = IMAGE.copy(), make_random_image(SHAPE, np.uint8, 2) > 20
    image[40:60, 90:110] = np.nan
    mask = da.from_array(SOFT_MASK, 33)
    blurred = ftdsp.mask_aware_blur(da.from_array(image, chunks), mask, sigma=4, valid=valid)
    assert blurred.npartitions > 2
    assert_blurred(compute(blurred), compute_reference_blur(image, SOFT_MASK, 24, valid))


def test_result_is_lazy():
    def fail(block):
        raise AssertionError("computed")

    image = da.zeros(SHAPE, chunks=50, dtype=np.uint8).map_blocks(fail, meta=np.empty((0, 0), np.uint8))
    assert isinstance(ftdsp.mask_aware_blur(image, image, sigma=2, valid=image), da.Array)


@pytest.mark.parametrize("row_count", [150, 9])
def test_wrap(row_count):
    image, mask = IMAGE[:row_count], SOFT_MASK[:row_count]
    expected = compute_reference_blur(np.pad(image, 20, "wrap"), np.pad(mask, 20, "wrap"), 20)[20:-20, 20:-20]
    blurred = ftdsp.mask_aware_blur(
        da.from_array(image, (row_count // 3, 50)), mask, iterations=20, wrap=True
    )
    assert_blurred(compute(blurred), expected)


def test_chunked_channels_and_big_endian_data():
    image = da.from_array(np.dstack([IMAGE, -IMAGE]).astype(">f4"), (50, 50, 1))
    expected = compute_reference_blur(IMAGE, SOFT_MASK, 9)
    blurred = ftdsp.mask_aware_blur(image, SOFT_MASK, iterations=9)
    assert_blurred(blurred.compute(scheduler="synchronous"), np.dstack([expected, -expected]))


@pytest.mark.parametrize("maximum", [1, 255])
def test_integer_mask_is_classified_as_a_whole(maximum):
    mask = np.ones(SHAPE, np.uint8)
    mask[-1, -1] = maximum
    blurred = ftdsp.mask_aware_blur(da.from_array(IMAGE, 50), da.from_array(mask, 50), iterations=9)
    assert_blurred(compute(blurred), compute_reference_blur(IMAGE, mask / maximum, 9))


@pytest.mark.parametrize(
    "arguments, error_type, message",
    [
        ({"src": da.zeros(9)}, ValueError, r"src has shape \(9,\)"),
        ({"src": da.zeros(SHAPE, dtype=int)}, TypeError, "src has dtype int64"),
        ({"mask": SOFT_MASK.T}, ValueError, r"mask has shape \(205, 150\)"),
        ({"sigma": -1}, ValueError, "sigma is -1"),
        ({"out": IMAGE}, TypeError, "do not apply to a Dask array"),
    ],
)
def test_error_is_raised_before_computing(arguments, error_type, message):
    with pytest.raises(error_type, match=message):
        ftdsp.mask_aware_blur(**{"src": da.from_array(IMAGE, 50), "sigma": 1, **arguments})


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster, set_as_default=False) as client:
        yield client


def create_geotiff(path, pixels, **options):
    row_count, column_count = pixels.shape
    dataset = rasterio.open(
        path, "w", "GTiff", column_count, row_count, 1, dtype=pixels.dtype, **GEOREFERENCING, **options
    )
    dataset.write(pixels, 1)
    return dataset


def test_sample_keeps_nodata_and_georeferencing(client, tmp_path):
    image, mask = IMAGE.copy(), (SOFT_MASK * 255).astype(np.uint8)
    image[40:80, 50:70] = -9999
    with create_geotiff(tmp_path / "in.tif", image, nodata=-9999) as dataset:
        dataset.scales, dataset.units = [0.5], ["metre"]
        dataset.update_tags(AREA_OR_POINT="Point")
    create_geotiff(tmp_path / "mask.tif", mask).close()
    options = "--mask", "mask.tif", "--sigma", 4, "--chunk-size", 64, "--scheduler", client.scheduler.address
    run_command(sys.executable, dask_blur.__file__, "in.tif", "out.tif", *options, cwd=tmp_path)
    with rasterio.open(tmp_path / "out.tif") as dataset:
        assert_blurred(dataset.read(1), compute_reference_blur(image, mask / 255, 24, image != -9999))
        assert {"crs": dataset.crs, "transform": dataset.transform} == GEOREFERENCING
        assert (dataset.nodata, dataset.scales, dataset.units) == (-9999, (0.5,), ("metre",))
        assert dataset.tags()["AREA_OR_POINT"] == "Point"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.tif", "mask.tif", "out.tif"]


@pytest.mark.parametrize("dtype, nodata", [(np.int16, 0), (np.float32, -9999)])
def test_sample_does_not_blur_a_pixel_into_nodata(client, tmp_path, dtype, nodata):
    """Each 3x3 mean is the no-data value."""
    image = np.tile((nodata + np.array([-1, -1, 2])).astype(dtype), (70, 30))
    create_geotiff(tmp_path / "in.tif", image, nodata=nodata).close()
    dask_blur.blur_geotiff(client, tmp_path / "in.tif", tmp_path / "in.tif", None, 2, 64)
    with rasterio.open(tmp_path / "in.tif") as dataset:
        assert dataset.read_masks(1).all()
        whole_image_result = ftdsp.mask_aware_blur(image, sigma=2)
        assert (whole_image_result == nodata).any()
        np.testing.assert_allclose(dataset.read(1), whole_image_result, rtol=0, atol=1)


def test_sample_keeps_a_mask_band(client, tmp_path):
    is_valid = SOFT_MASK > 0.2
    with create_geotiff(tmp_path / "in.tif", IMAGE) as dataset:
        dataset.write_mask(is_valid)
    dask_blur.blur_geotiff(client, tmp_path / "in.tif", tmp_path / "out.tif", None, 2, 64)
    with rasterio.open(tmp_path / "out.tif") as dataset:
        np.testing.assert_array_equal(dataset.read_masks(1) > 0, is_valid)
        assert_blurred(dataset.read(1), compute_reference_blur(IMAGE, 1, 6, is_valid))
