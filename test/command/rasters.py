"""Runs the command, and writes and reads its files with GDAL, OpenImageIO and NumPy."""

import shlex
from pathlib import Path

import numpy as np
import OpenImageIO as oiio
from osgeo import gdal, gdal_array, osr
from support import BUILD, run_command

gdal.UseExceptions()

FTDSP = BUILD / "samples/ftdsp"
SHAPE = (24, 24)
UTM = {"crs": "EPSG:32633", "transform": (500000, 30, 0, 4000000, 0, -30)}
RGBA = ["Red", "Green", "Blue", "Alpha"]
COLORS = {gdal.GetColorInterpretationName(value): value for value in range(gdal.GCI_AlphaBand + 1)}
RAW_TYPES = {".r16": "<u2", ".raw": "<u2", ".r32": "<f4"}
DRIVERS = {".png": "PNG", ".jpg": "JPEG", ".asc": "AAIGrid", ".hgt": "SRTMHGT", ".bmp": "BMP"}


def run_ftdsp(arguments, **options):
    return run_command(FTDSP, *shlex.split(arguments), **options)


def run_without_warning(arguments):
    result = run_ftdsp(arguments)
    assert "warning" not in result.stderr
    return result.stdout


def read_directory():
    return {path: path.read_bytes() for path in Path().iterdir()}


def assert_command_fails(arguments, *expected_words, **options):
    """The command prints one line with the words, and changes no file."""
    files = read_directory()
    result = run_ftdsp(arguments, check=False, **options)
    assert result.returncode > 0
    assert result.stderr.count("\n") == 1 and ".ftdsp-" not in result.stderr
    for word in expected_words:
        assert word in result.stderr
    assert read_directory() == files
    return result.stderr


def make_crs(definition):
    crs = osr.SpatialReference()
    crs.SetFromUserInput(definition)
    return crs


def make_dataset(pixels, crs=None, transform=None, nodata=None, colors=(), mask=None, palette=()):
    """`pixels` is (rows, columns) or (bands, rows, columns). `nodata` may be a list, by band."""
    bands = pixels.reshape(-1, *pixels.shape[-2:])
    bands = bands.view(np.uint8) if bands.dtype == np.int8 else bands
    gdal_type = gdal_array.NumericTypeCodeToGDALTypeCode(bands.dtype)
    dataset = gdal.GetDriverByName("MEM").Create("", bands.shape[2], bands.shape[1], len(bands), gdal_type)
    for index, values in enumerate(bands):
        band = dataset.GetRasterBand(index + 1)
        band.WriteRaster(0, 0, values.shape[1], values.shape[0], values.tobytes())
        if nodata is not None:
            band.SetNoDataValue(nodata[index] if isinstance(nodata, list) else nodata)
        if colors:
            band.SetColorInterpretation(COLORS[colors[index]])
    if crs:
        dataset.SetSpatialRef(make_crs(crs))
    if transform:
        dataset.SetGeoTransform(transform)
    if mask is not None:
        dataset.CreateMaskBand(gdal.GMF_PER_DATASET)
        dataset.GetRasterBand(1).GetMaskBand().WriteArray(mask * np.uint8(255))
    if palette:
        table = gdal.ColorTable()
        for index, color in enumerate(palette):
            table.SetColorEntry(index, color)
        dataset.GetRasterBand(1).SetColorTable(table)
    return dataset


def save_dataset(name, dataset, options="", driver=None):
    driver = driver or DRIVERS.get(Path(name).suffix.lower(), "GTiff")
    gdal.GetDriverByName(driver).CreateCopy(str(name), dataset, options=options.split())


def write_exr(name, pixels, channels, types=None, origin=(0, 0), tile_size=0, **attributes):
    bands = pixels.reshape(-1, *pixels.shape[-2:])
    spec = oiio.ImageSpec(bands.shape[2], bands.shape[1], len(bands), "float")
    spec.channelnames = channels
    spec.x, spec.y = origin
    spec.tile_width = spec.tile_height = tile_size
    if types:
        spec.channelformats = tuple(map(oiio.TypeDesc, types))
    for key, value in attributes.items():
        spec.attribute(key, value)
    output = oiio.ImageOutput.create(str(name))
    assert output.open(str(name), spec)
    assert output.write_image(np.ascontiguousarray(bands.transpose(1, 2, 0))) and output.close()


def write_raster(name, pixels, options="", driver=None, **properties):
    suffix = Path(name).suffix.lower()
    if suffix in RAW_TYPES:
        Path(name).write_bytes(pixels.tobytes())
    elif suffix == ".pfm":
        rows = pixels if pixels.ndim == 2 else pixels.transpose(1, 2, 0)
        header = f"P{'fF'[pixels.ndim - 2]}\n{rows.shape[1]} {rows.shape[0]}\n-1\n"
        Path(name).write_bytes(header.encode() + rows[::-1].tobytes())
    elif suffix == ".exr":
        write_exr(name, pixels, tuple("Y" if pixels.ndim == 2 else "RGBA"[: len(pixels)]))
    else:
        options += " PIXELTYPE=SIGNEDBYTE" * (pixels.dtype == np.int8)
        save_dataset(name, make_dataset(pixels, **properties), options, driver)
    return pixels


def read_raster(name, shape=SHAPE):
    """`shape` is that of a headerless file."""
    suffix = Path(name).suffix.lower()
    if suffix in RAW_TYPES:
        return np.fromfile(name, RAW_TYPES[suffix]).reshape(shape)
    if suffix == ".pfm":
        _, size, scale, samples = Path(name).read_bytes().split(b"\n", 3)
        width, height = map(int, size.split())
        pixels = np.frombuffer(samples, "<f4" if float(scale) < 0 else ">f4").reshape(height, width, -1)[::-1]
    elif suffix == ".exr":
        pixels = oiio.ImageInput.open(str(name)).read_image("float")
    else:
        return gdal.Open(str(name)).ReadAsArray()
    return pixels[..., 0] if pixels.shape[2] == 1 else pixels.transpose(2, 0, 1)


def read_validity(name, band_number=1):
    dataset = gdal.Open(name)
    return dataset.GetRasterBand(band_number).GetMaskBand().ReadAsArray() > 0


def read_nodata(name):
    dataset = gdal.Open(name)
    return dataset.GetRasterBand(1).GetNoDataValue()


def read_description(name):
    """What gdalinfo reports, except the names of files and the height of strips."""
    description = gdal.Info(name, format="json", listMDD=False, extraMDDomains=["all"])
    for key in "description", "files":
        description.pop(key)
    description["metadata"].pop("DERIVED_SUBDATASETS", None)
    for band in description["bands"]:
        if band["block"][0] == description["size"][0]:
            del band["block"]
    return description


def make_terrain(shape, dtype=np.float32, seed=0):
    """Hills from about 200 to 1800, with roughness."""
    y, x = np.indices(shape)
    roughness = np.random.default_rng(seed).normal(0, 8, shape)
    return (1000 + 700 * np.sin(x / 17) * np.cos(y / 23) + roughness).astype(dtype)


def make_validity(shape=SHAPE, seed=1):
    return np.random.default_rng(seed).random(shape) > 0.15


def assert_close(result, expected, magnitude=None):
    """Within the blur's tolerance, plus the rounding to integers."""
    magnitude = magnitude or np.abs(np.nan_to_num(expected).astype(float)).max()
    rounding = 0.5 if np.issubdtype(result.dtype, np.integer) else 0
    np.testing.assert_allclose(result, expected, rtol=0, atol=5e-6 * magnitude + rounding)
