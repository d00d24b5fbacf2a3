"""Each format and layout is read as its own library reads it, and is written without loss."""

from pathlib import Path

import cv2
import numpy as np
import OpenImageIO as oiio
import pytest
import tifffile
from osgeo import gdal
from PIL import Image, ImageOps
from rasters import (
    RGBA,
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
    write_exr,
    write_raster,
)
from support import compute_reference_blur, make_random_image

TYPES = ["uint8", "int8", "uint16", "int16", "uint32", "int32", "uint64", "int64", "float32", "float64"]


@pytest.mark.parametrize(
    "suffix, dtype, band_count",
    [
        (".png", np.uint8, 4),
        (".PNG", np.uint16, 3),
        (".png", np.uint16, 2),
        (".Tiff", np.uint16, 1),
        (".pfm", np.float32, 1),
        (".pfm", np.float32, 3),
        (".exr", np.float32, 1),
        (".EXR", np.float32, 4),
        (".r16", np.uint16, 1),
        (".R32", np.float32, 1),
        (".raw", np.uint16, 1),
        (".asc", np.int32, 1),
        (".asc", np.float32, 1),
    ],
)
def test_copy_is_exact(suffix, dtype, band_count):
    properties = UTM if suffix == ".asc" else {}
    pixels = write_raster(
        "côte nord" + suffix, make_random_image((band_count, *SHAPE), dtype).squeeze(), **properties
    )
    run_without_warning(f"blur 'côte nord{suffix}' 'résultat 1{suffix}' --iterations 0")
    result = read_raster("résultat 1" + suffix)
    assert result.dtype == dtype
    np.testing.assert_array_equal(result, pixels)
    assert not list(Path().glob("résultat*.xml"))


@pytest.mark.parametrize("seed", range(40))
def test_tiff_layout_sweep(seed):
    random = np.random.default_rng(seed)
    dtype = np.dtype(TYPES[seed % len(TYPES)])
    shape = (random.choice([1, 1, 2, 3, 4, 7]), *random.integers(17, 70, 2))
    compression = random.choice(["NONE", "LZW", "DEFLATE", "ZSTD", "PACKBITS", "LZMA"])
    options = [
        f"COMPRESS={compression}",
        "PHOTOMETRIC=MINISBLACK",
        random.choice(["INTERLEAVE=PIXEL", "INTERLEAVE=BAND"]),
        random.choice(["BLOCKYSIZE=5", "BLOCKYSIZE=100", "TILED=YES BLOCKXSIZE=16 BLOCKYSIZE=32"]),
        random.choice(["ENDIANNESS=BIG", "BIGTIFF=YES", "SPARSE_OK=YES"]),
    ]
    if compression in ("LZW", "DEFLATE", "ZSTD") and "ENDIANNESS=BIG" not in options:
        options.append(f"PREDICTOR={3 if dtype.kind == 'f' else 2}")
    limits = np.finfo(dtype) if dtype.kind == "f" else np.iinfo(dtype)
    if dtype.kind == "f":
        pixels, nodata = (
            make_random_image(shape, dtype, seed),
            [None, -9999.0, np.nan, float(limits.min)][seed // 10],
        )
    else:
        pixels = random.integers(limits.min + 2, limits.max, shape, dtype)
        nodata = [None, limits.min + 1, limits.max, limits.min][seed // 10]
    valid = make_validity(shape, seed) | (nodata is None)
    if nodata is not None:
        pixels[~valid] = nodata
    write_raster("in.tif", pixels, " ".join(options), nodata=nodata, **UTM)
    description = read_description("in.tif")
    memory = random.choice(["1G", f"{90 * shape[0]}K"])

    run_without_warning(f"blur in.tif in.tif --iterations 0 --memory {memory}")
    assert read_raster("in.tif").tobytes() == pixels.tobytes()
    assert read_description("in.tif") == description

    run_without_warning(f"blur in.tif in.tif --iterations 3 --memory {memory}")
    result = read_raster("in.tif").reshape(shape)
    assert read_description("in.tif") == description
    assert result[~valid].tobytes() == pixels[~valid].tobytes()
    for band, band_valid, band_result in zip(pixels, valid, result):
        assert_close(
            band_result[band_valid],
            compute_reference_blur(band, 1, 3, band_valid)[band_valid],
            np.abs(band[band_valid] * 1.0).max(),
        )


@pytest.mark.parametrize(
    "dtype, bit_count", [(np.uint8, 4), (np.uint16, 12), (np.uint32, 20), (np.float32, 16)]
)
def test_packed_samples_keep_values_and_width(dtype, bit_count):
    pixels = write_raster(
        "in.tif",
        (make_random_image(SHAPE, np.uint32) % 2 ** min(bit_count, 11)).astype(dtype),
        f"NBITS={bit_count}",
    )
    run_without_warning("blur in.tif out.tif --iterations 2")
    assert read_description("out.tif") == read_description("in.tif")
    np.testing.assert_allclose(read_raster("out.tif"), compute_reference_blur(pixels, 1, 2), atol=0.51)


def test_unblurred_64_bit_integers_are_exact():
    pixels = write_raster("in.tif", 2**62 + np.arange(24 * 24).reshape(SHAPE), nodata=2**62 + 1)
    mask = write_raster("mask.png", make_validity() * np.uint8(255))
    run_ftdsp("blur in.tif out.tif --sigma 2 --mask mask.png")
    np.testing.assert_array_equal(read_raster("out.tif")[mask == 0], pixels[mask == 0])
    assert np.flatnonzero(~read_validity("out.tif")).tolist() == [1]


@pytest.mark.parametrize("suffix", [".png", ".tif"])
def test_palette_is_copied_and_is_expanded_for_blur(suffix):
    palette = [(250, 0, 10), (0, 200, 30), (5, 5, 255)]
    indices = write_raster("in" + suffix, make_random_image(SHAPE, np.uint8) % 3, palette=palette)
    description = read_description("in" + suffix)
    run_without_warning(f"blur in{suffix} in{suffix} --iterations 0")
    assert read_description("in" + suffix) == description
    np.testing.assert_array_equal(read_raster("in" + suffix), indices)

    assert "palette" in run_ftdsp(f"blur in{suffix} out.png --iterations 2").stderr
    colors = np.array(palette)[indices].transpose(2, 0, 1)
    assert_close(read_raster("out.png"), np.stack([compute_reference_blur(band, 1, 2) for band in colors]))
    assert_command_fails(f"blur in{suffix} in{suffix} --iterations 2", "palette")


def test_translucent_palette_becomes_rgba_in_a_tiff():
    palette = [(250, 0, 10, 255), (0, 200, 30, 128)]
    indices = write_raster("in.png", make_random_image(SHAPE, np.uint8) % 2, palette=palette)
    run_ftdsp("blur in.png out.tif --iterations 0")
    np.testing.assert_array_equal(read_raster("out.tif"), np.array(palette)[indices].transpose(2, 0, 1))


def test_color_ramp_of_16_bit_heights_is_kept():
    heights = write_raster("in.tif", make_terrain(SHAPE, np.uint16), palette=[(0, 0, 255), (0, 255, 0)])
    run_without_warning("blur in.tif out.tif --iterations 2")
    assert_close(read_raster("out.tif"), compute_reference_blur(heights, 1, 2))
    assert read_description("out.tif") == read_description("in.tif")


def test_one_bit_picture_is_blurred_in_8_bits():
    bits = make_validity()
    Image.fromarray(bits).save("in.png")
    run_without_warning("blur in.png out.png --iterations 2")
    assert_close(read_raster("out.png"), compute_reference_blur(255 * bits, 1, 2))


def test_white_is_zero_keeps_its_appearance():
    pixels = make_random_image(SHAPE, np.uint16)
    tifffile.imwrite("in.tif", pixels, photometric="miniswhite", metadata=None)
    run_ftdsp("blur in.tif out.png --iterations 0")
    np.testing.assert_array_equal(read_raster("out.png"), 65535 - pixels)
    run_without_warning("blur in.tif in.tif --iterations 2")
    assert tifffile.TiffFile("in.tif").pages[0].photometric == tifffile.PHOTOMETRIC.MINISWHITE
    assert_close(read_raster("in.tif"), compute_reference_blur(pixels, 1, 2))


@pytest.mark.parametrize(
    "suffix, orientation",
    [(".tif", value) for value in range(2, 9)] + [(".png", 6), (".png", 3), (".jpg", 8)],
)
def test_orientation_is_applied(suffix, orientation):
    picture = Image.fromarray(make_random_image((40, 70), np.uint8))
    picture.getexif()[0x0112] = orientation
    picture.save("in" + suffix, exif=picture.getexif())
    expected = ImageOps.exif_transpose(Image.open("in.jpg") if suffix == ".jpg" else picture)
    run_ftdsp(f"blur in{suffix} out.png --iterations 0 --memory 20K")
    np.testing.assert_array_equal(ImageOps.exif_transpose(Image.open("out.png")), expected)


def test_color_bands_are_put_in_rgb_order():
    pixels = write_raster(
        "in.tif", make_random_image((3, *SHAPE), np.uint16), colors=["Blue", "Green", "Red"]
    )
    run_ftdsp("blur in.tif out.png --iterations 0")
    np.testing.assert_array_equal(read_raster("out.png"), pixels[::-1])


@pytest.mark.parametrize("suffix, dtype", [(".tif", np.uint8), (".tif", np.uint16), (".tif", np.float32)])
def test_rgba_tiff_of_opencv_has_alpha(suffix, dtype):
    bgra = make_random_image((*SHAPE, 4), dtype)
    cv2.imwrite("in" + suffix, bgra, [cv2.IMWRITE_TIFF_COMPRESSION, 1])
    run_without_warning(f"blur in{suffix} out.tif --iterations 0")
    np.testing.assert_array_equal(read_raster("out.tif"), bgra.transpose(2, 0, 1)[[2, 1, 0, 3]])
    assert [band["colorInterpretation"] for band in read_description("out.tif")["bands"]] == RGBA


def test_jpeg():
    write_raster("in.JPG", make_random_image(SHAPE, np.uint8))
    pixels = read_raster("in.JPG")
    run_without_warning("blur in.JPG in.JPG --iterations 0")
    np.testing.assert_array_equal(read_raster("in.JPG"), pixels)
    run_without_warning("blur in.JPG out.jpeg --iterations 30")
    np.testing.assert_allclose(read_raster("out.jpeg"), compute_reference_blur(pixels, 1, 30), atol=3)


def test_cmyk_tiff_is_not_overwritten_as_rgba():
    Image.fromarray(make_random_image((*SHAPE, 4), np.uint8), "CMYK").save("in.tif")
    assert_command_fails("blur in.tif in.tif --sigma 1", "CMYK")


def test_input_only_formats():
    heights = write_raster("tile.tif", make_terrain(SHAPE), nodata=-9999, **UTM)
    gdal.BuildVRT("mosaic.vrt", ["tile.tif"], outputBounds=(500000, 3999280, 501440, 4000000)).FlushCache()
    run_without_warning("blur mosaic.vrt out.tif --iterations 4")
    assert_close(read_raster("out.tif")[:, :24], compute_reference_blur(heights, 1, 4))
    assert (read_raster("out.tif")[:, 24:] == -9999).all()

    pixels = write_raster("in.bmp", make_random_image((3, *SHAPE), np.uint8))
    run_ftdsp("blur in.bmp out.png --iterations 0")
    np.testing.assert_array_equal(read_raster("out.png"), pixels)


def test_srtm_tile():
    heights = make_terrain((1201, 1201), np.int16)
    heights[100:110, 200:220] = -32768
    heights.astype(">i2").tofile("N45E007.hgt")
    description = read_description("N45E007.hgt")
    assert "transform" in run_ftdsp("blur N45E007.hgt renamed.hgt --iterations 0").stderr
    assert "1201x1201" in run_ftdsp("info renamed.hgt").stderr
    assert Path("renamed.hgt").read_bytes() == Path("N45E007.hgt").read_bytes()
    run_without_warning("blur N45E007.hgt N45E007.hgt --iterations 1")
    assert read_description("N45E007.hgt") == description
    assert_close(read_raster("N45E007.hgt"), compute_reference_blur(heights, 1, 1, heights != -32768), 2000)


GRID_HEADER = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 5\nNODATA_value -9999\n"
GRID = GRID_HEADER + "1234.56789 -9999 3\n4 5 6.25\n"


@pytest.mark.parametrize(
    "text",
    [
        GRID,
        GRID.replace("\n", "\r\n"),
        GRID.replace("\n", "\r"),
        GRID.replace(" ", "\t"),
        GRID.replace(".", ","),
        GRID.upper().rstrip(),
        GRID.replace("\n", " \n\n"),
        "\ufeff" + GRID,
        "\n  " + GRID.replace("\nn", "\n  n").replace("\ncell", "\n cell"),
        GRID.replace("3\n4", "3 4"),
    ],
)
def test_ascii_grid_as_editors_save_it(text):
    write_raster("in.asc", np.zeros((2, 3), np.int32), **UTM)
    Path("in.asc").write_bytes(text.encode())
    run_without_warning("blur in.asc out.asc --iterations 0")
    assert Path("out.asc").read_text().split()[-6:] == "1234.56789 -9999 3 4 5 6.25".split()
    assert gdal.Open("out.asc").GetGeoTransform() == (100, 5, 0, 210, 0, -5)
    assert read_nodata("out.asc") == -9999
    assert "33N" in Path("out.prj").read_text()


@pytest.mark.parametrize(
    "values, words",
    [
        ("1 2 3\n4 5\n", ["3x2", "5"]),
        ("1 2 3\n4 5 6\n7 8 9\n", ["3x2", "9"]),
        ("1 2 3\n4 NA 6\n", ["line 8", "NA"]),
        ("1;2;3\n4;5;6\n", ["line 7", "1;2;3"]),
        ("1, 2, 3\n4, 5, 6,7,\n", ["line"]),
    ],
)
def test_malformed_ascii_grid_is_rejected(values, words):
    Path("in.asc").write_text(GRID_HEADER + values)
    assert_command_fails("blur in.asc out.tif --sigma 1", "in.asc", *words)


@pytest.mark.parametrize("values", ["nan 2 3 4 5 6", "1 2 3 4 nan 6", "1 2 3 4 5 3000000001"])
def test_ascii_grid_values_beyond_int32(values):
    Path("in.asc").write_text(GRID_HEADER + values)
    run_ftdsp("blur in.asc out.tif --iterations 0")
    np.testing.assert_array_equal(read_raster("out.tif").ravel(), np.array(values.split(), float))


def test_ascii_grid_without_a_transform_is_not_flipped():
    pixels = write_raster("in.png", make_random_image(SHAPE, np.uint8))
    run_without_warning("blur in.png out.asc --iterations 0")
    np.testing.assert_array_equal(np.loadtxt("out.asc", skiprows=5), pixels)


def test_headerless_size_and_byte_order():
    heights = make_terrain((8, 32), np.uint16)
    heights.astype(">u2").tofile("in.raw")
    assert "assuming 16x16" in run_ftdsp("info in.raw").stderr
    assert run_ftdsp("blur in.raw out.r32 --size 32x8 --byte-order big --sigma 2").stderr == ""
    assert_close(np.fromfile("out.r32", ">f4").reshape(8, 32), compute_reference_blur(heights, 1, 6))


def test_8_bit_unity_heightmap():
    heights = write_raster("in.raw", make_random_image((33, 33), np.uint8))
    run_ftdsp("blur in.raw in.raw --iterations 1")
    assert_close(np.fromfile("in.raw", np.uint8).reshape(33, 33), compute_reference_blur(heights, 1, 1))


@pytest.mark.parametrize("header, order", [("Pf\n3 2\n2.0\n", ">"), ("Pf\r\n3\r\n2\r\n-2.0\r\n", "<")])
def test_pfm_scale_is_kept_and_not_applied(header, order):
    Path("in.pfm").write_bytes(header.encode() + np.arange(6, dtype=order + "f4").tobytes())
    run_without_warning("blur in.pfm out.pfm --iterations 0")
    assert Path("out.pfm").read_bytes().startswith(b"Pf\n3 2\n-2\n")
    assert read_raster("out.pfm").tolist() == [[3, 4, 5], [0, 1, 2]]


@pytest.mark.parametrize(
    "channels, types, options",
    [
        (("Z",), None, {"compression": "piz"}),
        (("height",), ("half",), {"origin": (8, -4), "compression": "none"}),
        (("R", "G", "B", "Z"), ("half", "half", "half", "float"), {"tile_size": 16, "owner": "a studio"}),
    ],
)
def test_exr_channels_and_windows_are_kept(channels, types, options):
    write_exr("in.exr", make_random_image((len(channels), 70, 24), np.float32), channels, types, **options)
    pixels, spec = read_raster("in.exr"), oiio.ImageInput.open("in.exr").spec().serialize()
    run_without_warning("blur in.exr in.exr --iterations 0")
    np.testing.assert_array_equal(read_raster("in.exr"), pixels)
    run_without_warning("blur in.exr in.exr --iterations 2")
    assert oiio.ImageInput.open("in.exr").spec().serialize() == spec
    expected = np.stack([compute_reference_blur(band, 1, 2) for band in pixels.reshape(-1, 70, 24)]).squeeze()
    np.testing.assert_allclose(read_raster("in.exr"), expected, atol=0.01, rtol=2**-11)


def test_exr_integer_channel_is_exact():
    identifiers = make_random_image((*SHAPE, 1), np.uint32)
    output = oiio.ImageOutput.create("in.exr")
    spec = oiio.ImageSpec(24, 24, 1, "uint")
    spec.channelnames, spec.channelformats = ("id",), (oiio.TypeDesc("uint"),)
    assert output.open("in.exr", spec) and output.write_image(identifiers) and output.close()
    identifiers = oiio.ImageInput.open("in.exr").read_image("uint")
    run_without_warning("blur in.exr in.exr --iterations 0")
    np.testing.assert_array_equal(oiio.ImageInput.open("in.exr").read_image("uint"), identifiers)


def test_band_option_extracts_an_exr_channel():
    pixels = write_raster("in.exr", make_random_image((3, *SHAPE), np.float32))
    assert_command_fails("blur in.exr out.r32 --iterations 0", "3 channels", "--band")
    run_ftdsp("blur in.exr out.r32 --iterations 0 --band 2")
    np.testing.assert_array_equal(read_raster("out.r32"), pixels[1])
