"""What is not a pixel is kept, or its loss is an error for the input and a warning for another file."""

from pathlib import Path

import numpy as np
import OpenImageIO as oiio
import pytest
import tifffile
from osgeo import gdal
from PIL import Image, ImageCms
from rasters import (
    SHAPE,
    UTM,
    assert_close,
    assert_command_fails,
    make_crs,
    make_dataset,
    make_terrain,
    make_validity,
    read_description,
    read_raster,
    read_validity,
    run_ftdsp,
    run_without_warning,
    save_dataset,
    write_exr,
    write_raster,
)
from support import compute_reference_blur, make_random_image


def assert_overwrite_keeps_description(name):
    description = read_description(name)
    run_without_warning(f"blur {name} {name} --sigma 1")
    assert read_description(name) == description


@pytest.mark.parametrize(
    "crs, transform",
    [
        ("EPSG:32633+5773", UTM["transform"]),
        ("EPSG:4326", (7, 1 / 3600, 0, 46, 0, -1 / 3600)),
        ("+proj=laea +lat_0=10 +lon_0=20 +R=3396190", (5, 3, 4, 6, 4, -3)),
    ],
)
@pytest.mark.parametrize("name", ["in.tif", "in.png"])
def test_georeferencing_and_band_properties(name, crs, transform):
    dataset = make_dataset(make_terrain(SHAPE, np.uint16), crs, transform, nodata=7, colors=["Gray"])
    dataset.SetMetadata({"AREA_OR_POINT": "Point", "survey": "2020"})
    band = dataset.GetRasterBand(1)
    band.SetScale(0.1)
    band.SetOffset(50)
    band.SetUnitType("ft")
    band.SetDescription("elevation")
    band.SetMetadata({"sensor": "lidar"})
    save_dataset(name, dataset)
    assert_overwrite_keeps_description(name)


def test_ground_control_points():
    dataset = make_dataset(make_terrain(SHAPE))
    points = [gdal.GCP(500 + 2 * x, 900 - 2 * y, 0, x, y) for x, y in [(0, 0), (24, 0), (0, 24)]]
    dataset.SetGCPs(points, make_crs(UTM["crs"]))
    save_dataset("in.tif", dataset)
    assert_overwrite_keeps_description("in.tif")


def test_color_profile():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    Image.fromarray(make_random_image((*SHAPE, 3), np.uint8)).save("in.jpg", icc_profile=profile)
    for source, destination in [("in.jpg", "a.tif"), ("a.tif", "b.png"), ("b.png", "c.jpg")]:
        run_ftdsp(f"blur {source} {destination} --sigma 1")
        assert Image.open(destination).info["icc_profile"] == profile


@pytest.mark.parametrize("access", [gdal.GA_Update, gdal.GA_ReadOnly], ids=["internal", "external"])
def test_overviews_and_statistics_are_not_stale(access):
    write_raster("in.tif", make_random_image((64, 64), np.float32), "COMPRESS=DEFLATE", **UTM)
    gdal.Open("in.tif", access).BuildOverviews("NEAREST", [2, 4])
    gdal.Info("in.tif", stats=True)
    run_without_warning("blur in.tif in.tif --sigma 3")
    dataset = gdal.Open("in.tif")
    band = dataset.GetRasterBand(1)
    assert band.GetMetadata() == {} and band.GetOverviewCount() == 2
    assert_close(band.GetOverview(0).ReadAsArray(), band.ReadAsArray().reshape(32, 2, 32, 2).mean((1, 3)))


def test_cloud_optimized_layout():
    write_raster(
        "in.tif", make_terrain((300, 300)), "BLOCKSIZE=128 PREDICTOR=YES", "COG", nodata=-9999, **UTM
    )
    assert_overwrite_keeps_description("in.tif")


def test_cloud_optimized_layout_keeps_signed_bytes():
    write_raster("plain.tif", make_random_image(SHAPE, np.int8))
    gdal.Translate("in.tif", "plain.tif", format="COG")
    assert_overwrite_keeps_description("in.tif")


def test_copy_of_a_lossy_file_has_its_sidecars():
    write_raster("in.jpg", make_random_image(SHAPE, np.uint8), "WORLDFILE=YES", **UTM)
    run_without_warning("blur in.jpg out.jpg --iterations 0")
    np.testing.assert_array_equal(read_raster("out.jpg"), read_raster("in.jpg"))
    assert read_description("out.jpg") == read_description("in.jpg")


def test_raw_file_with_an_envi_header():
    heights = make_terrain(SHAPE, np.int16) - 1200
    save_dataset("in.raw", make_dataset(heights), driver="ENVI")
    run_without_warning("blur in.raw out.tif --iterations 0")
    np.testing.assert_array_equal(read_raster("out.tif"), heights)
    assert_command_fails("blur in.raw in.raw --sigma 1 --depth 16u", "ENVI")


def test_sparse_file_stays_sparse():
    heights = np.full((512, 512), -9999, np.float32)
    heights[:64, :64] = 100
    write_raster("in.tif", heights, "SPARSE_OK=YES TILED=YES BLOCKXSIZE=64 BLOCKYSIZE=64", nodata=-9999)
    run_without_warning("blur in.tif out.tif --sigma 2")
    np.testing.assert_array_equal(read_raster("out.tif"), heights)
    assert Path("out.tif").stat().st_size < 20000


def test_sidecars_of_an_old_output_are_deleted():
    write_raster("out.png", make_random_image(SHAPE, np.uint8), mask=make_validity(), **UTM)
    write_raster("in.png", make_random_image(SHAPE, np.uint8))
    run_without_warning("blur in.png out.png --sigma 1")
    assert sorted(path.name for path in Path().iterdir()) == ["in.png", "out.png"]


def test_world_file_is_read():
    write_raster("in.tif", make_terrain(SHAPE), "PROFILE=BASELINE TFW=YES", transform=UTM["transform"])
    run_without_warning("blur in.tif out.tif --sigma 1")
    assert gdal.Open("out.tif").GetGeoTransform() == UTM["transform"]


def test_every_page_is_processed():
    pages = [
        make_random_image(SHAPE, np.uint16),
        make_random_image((10, 30), np.float32),
        make_random_image(SHAPE, np.uint8),
    ]
    with tifffile.TiffWriter("in.tif") as writer:
        for page in pages:
            writer.write(page, metadata=None)
    assert "pages" in run_ftdsp("blur in.tif out.png --iterations 2").stderr
    run_without_warning("blur in.tif in.tif --iterations 2")
    for page, result in zip(pages, tifffile.TiffFile("in.tif").pages, strict=True):
        assert result.dtype == page.dtype
        assert_close(result.asarray(), compute_reference_blur(page, 1, 2), np.abs(page).max())


def test_pages_keep_their_own_georeferencing_and_mask_bands():
    gdal.SetConfigOption("GDAL_TIFF_INTERNAL_MASK", "YES")
    write_raster("in.tif", make_terrain(SHAPE), mask=make_validity(), **UTM)
    gdal.SetConfigOption("GDAL_TIFF_INTERNAL_MASK", None)
    write_raster(
        "in.tif", make_terrain((9, 9)), "APPEND_SUBDATASET=YES", nodata=5, transform=(1, 2, 0, 3, 0, -2)
    )
    descriptions = [read_description(name) for name, _ in gdal.Open("in.tif").GetSubDatasets()]
    run_without_warning("blur in.tif in.tif --sigma 1")
    assert [read_description(name) for name, _ in gdal.Open("in.tif").GetSubDatasets()] == descriptions
    np.testing.assert_array_equal(read_validity("in.tif"), make_validity())


def write_multipart_exr(name):
    specs = [oiio.ImageSpec(24, 24, 1, "float") for _ in range(2)]
    output = oiio.ImageOutput.create(name)
    assert output.open(name, tuple(specs)) and output.write_image(make_random_image((*SHAPE, 1), np.float32))
    assert output.open(name, specs[1], "AppendSubimage") and output.write_image(
        make_random_image((*SHAPE, 1), np.float32)
    )
    assert output.close()


def write_animated_png(name):
    first, second = (Image.fromarray(make_random_image(SHAPE, np.uint8, seed)) for seed in range(2))
    first.save(name, save_all=True, append_images=[second])


@pytest.mark.parametrize(
    "name, write_file, word",
    [
        (
            "in.tif",
            lambda name: write_raster(name, make_random_image(SHAPE, np.uint8), "COMPRESS=JPEG"),
            "JPEG",
        ),
        ("in.exr", lambda name: write_exr(name, make_terrain(SHAPE), ("Y",), compression="pxr24"), "PXR24"),
        (
            "in.tif",
            lambda name: tifffile.imwrite(
                name, make_random_image(SHAPE, np.uint8), extratags=[(65000, "s", 0, "x")]
            ),
            "65000",
        ),
        ("in.exr", write_multipart_exr, "parts"),
        ("in.png", write_animated_png, "animation"),
    ],
)
def test_unavoidable_loss(name, write_file, word):
    write_file(name)
    content = Path(name).read_bytes()
    run_without_warning(f"blur {name} {name} --iterations 0")
    assert Path(name).read_bytes() == content
    assert_command_fails(f"blur {name} {name} --sigma 1", word)
    assert word in run_ftdsp(f"blur {name} out-{name} --sigma 1").stderr


def test_source_of_a_vrt_counts_as_the_input():
    write_raster("in.tif", make_random_image((2, *SHAPE), np.uint8), **UTM)
    gdal.BuildVRT("in.vrt", ["in.tif"]).FlushCache()
    assert_command_fails("blur in.vrt in.tif --sigma 1 --band 1", "other bands")


def test_format_without_georeferencing_gets_a_warning():
    write_raster("in.tif", make_terrain(SHAPE, np.uint16), nodata=0, **UTM)
    assert "the CRS, the transform, the no-data value" in run_ftdsp("blur in.tif out.r16 --sigma 1").stderr
