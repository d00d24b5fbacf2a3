"""Blurs a one-band GeoTIFF of any size on a Dask cluster, and keeps its no-data and georeferencing.

    python dask_blur.py terrain.tif smooth.tif --mask land.tif --sigma 25
"""

import argparse
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import rasterio
from dask.array.core import Array, map_blocks, normalize_chunks, slices_from_chunks
from distributed import Client, as_completed
from rasterio.enums import MaskFlags
from rasterio.windows import Window

import ftdsp

Pixels = npt.NDArray[Any]


def read_window(path: Path, block_info: Any = None) -> Pixels:
    with rasterio.open(path) as dataset:
        window = Window.from_slices(*block_info[None]["array-location"])
        pixels: Pixels = dataset.read(1, window=window, masked=True)
        return pixels


def open_raster(path: Path, chunk_size: int) -> Array:
    """Return a lazy masked array. The workers read the file, so they must see it at the same path."""
    with rasterio.open(path) as dataset:
        if dataset.count != 1:
            raise ValueError(f"{path} has {dataset.count} bands; it must have 1")
        chunks = normalize_chunks(chunk_size, dataset.shape)
        meta = np.ma.empty((0, 0), dataset.dtypes[0])
    raster: Array = map_blocks(read_window, path.resolve(), chunks=chunks, dtype=meta.dtype, meta=meta)
    return raster


def avoid_nodata(blurred: Pixels, original: Pixels, nodata: float) -> Pixels:
    """Move each valid pixel that would be read back as no-data one step toward its original value."""
    step = 1.0
    if (
        blurred.dtype.kind == "f"
    ):  # GDAL compares floats to the no-data value with a relative tolerance of 5e-7
        step = max(1e-6 * abs(nodata), float(np.finfo(blurred.dtype).tiny))
    values = np.ma.filled(blurred.astype(float), np.nan)
    is_lost = (values > nodata - step) & (values < nodata + step)
    result = blurred.copy()
    result[is_lost] = nodata + step * np.sign(np.asarray(original)[is_lost].astype(float) - nodata)
    return result


def write_raster(raster: Array, template: Any, path: Path, client: Client) -> None:
    """Write each chunk as it is computed, with the metadata of the dataset template."""
    layout: dict[str, Any] = {
        "tiled": True,
        "blockxsize": 256,
        "blockysize": 256,
        "compress": "deflate",
        "bigtiff": "if_safer",
    }
    with (
        rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True),
        rasterio.open(
            path, "w", **{**template.meta, **layout, "driver": "GTiff"}, rpcs=template.rpcs
        ) as dataset,
    ):
        if template.gcps[0]:
            dataset.gcps = template.gcps
        for name in "scales", "offsets", "units", "descriptions":
            setattr(dataset, name, getattr(template, name))
        dataset.update_tags(**template.tags())
        futures = client.compute(list(raster.to_delayed().ravel()))
        windows = dict(
            zip(futures, (Window.from_slices(*slices) for slices in slices_from_chunks(raster.chunks)))
        )
        for future in as_completed(futures, loop=client.loop):
            pixels = future.result()
            future.release()
            dataset.write(np.asarray(pixels), 1, window=windows[future])
            if MaskFlags.per_dataset in template.mask_flag_enums[0]:
                dataset.write_mask(~np.ma.getmaskarray(pixels), window=windows[future])


def blur_geotiff(
    client: Client, input_path: Path, output_path: Path, mask_path: Path | None, sigma: float, chunk_size: int
) -> None:
    heights = open_raster(input_path, chunk_size)
    mask = None if mask_path is None else open_raster(mask_path, chunk_size)
    blurred = ftdsp.mask_aware_blur(heights, mask, sigma=sigma).rechunk(heights.chunks)
    # A failure leaves any existing output file as it was.
    with rasterio.open(input_path) as template, tempfile.TemporaryDirectory(
        dir=output_path.parent
    ) as directory:
        if template.nodata is not None:
            blurred = map_blocks(
                avoid_nodata, blurred, heights, template.nodata, meta=np.ma.empty((0, 0), heights.dtype)
            )
        temporary_path = Path(directory) / output_path.name
        write_raster(blurred, template, temporary_path, client)
        temporary_path.replace(output_path)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("input", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--mask", type=Path, help="a raster on the input's grid (default: blur everywhere)")
    parser.add_argument("--sigma", type=float, required=True, help="the blur's standard deviation in pixels")
    parser.add_argument("--chunk-size", type=int, default=4096, help="in pixels (default: %(default)s)")
    parser.add_argument("--scheduler", help="a Dask scheduler's address (default: start a local cluster)")
    arguments = parser.parse_args()
    with Client(arguments.scheduler) if arguments.scheduler else Client(dashboard_address=None) as client:
        blur_geotiff(
            client, arguments.input, arguments.output, arguments.mask, arguments.sigma, arguments.chunk_size
        )


if __name__ == "__main__":
    main()
