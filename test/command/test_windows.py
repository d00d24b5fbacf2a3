"""A raster that exceeds --memory gives the result of the whole raster."""

import os
import re
import subprocess

import numpy as np
import pytest
from rasters import (
    FTDSP,
    UTM,
    assert_close,
    assert_command_fails,
    make_terrain,
    make_validity,
    read_raster,
    run_ftdsp,
    write_raster,
)
from support import compute_reference_blur, make_random_image

SHAPE = (210, 330)


@pytest.mark.parametrize(
    "source, options, output",
    [
        ("in.tif", "TILED=YES BLOCKXSIZE=32 BLOCKYSIZE=16 COMPRESS=LZW", "out.tif"),
        ("in.tif", "TILED=YES", "out.tif"),
        ("in.tif", "BLOCKYSIZE=210 COMPRESS=DEFLATE", "out.tif"),
        ("in.png", "", "out.png"),
        ("in.r16", "", "out.exr"),
        ("in.tif", "", "out.pfm"),
        ("in.tif", "", "out.asc"),
    ],
)
@pytest.mark.parametrize("memory", ["400K", "3M"])
def test_blur_by_windows(source, options, output, memory):
    heights = write_raster(source, make_terrain(SHAPE, np.uint16) * make_validity(SHAPE), options)
    mask = write_raster("mask.png", make_random_image(SHAPE, np.uint8))
    run_ftdsp(
        f"blur {source} {output} --iterations 9 --mask mask.png --nodata 0 --size 330x210 --memory {memory}"
    )
    assert_close(read_raster(output), compute_reference_blur(heights, mask / 255, 9, heights != 0))


@pytest.mark.parametrize(
    "subcommand",
    [
        "blur --sigma 5",
        "blur-mask --sigma 3 --border wrap",
        "sobel --ksize 9 --dx 2",
        "sobel --border wrap",
        "edges --ksize 5",
        "slope",
    ],
)
@pytest.mark.parametrize("shape", [SHAPE, (3, 9000), (9000, 2)])
def test_windows_match_the_whole_raster(subcommand, shape):
    heights = make_terrain(shape) / 2000
    heights[1::37, 1::41] = np.nan
    write_raster("in.tif", heights, **UTM)
    run_ftdsp(f"{subcommand} in.tif whole.tif")
    run_ftdsp(f"{subcommand} in.tif windows.tif --memory {'900K' if shape == SHAPE else '300K'}")
    assert_close(read_raster("windows.tif"), read_raster("whole.tif"))


def test_error_names_a_budget_that_suffices():
    write_raster("in.tif", make_terrain(SHAPE))
    message = assert_command_fails("blur in.tif out.tif --sigma 20 --memory 1M", "halo")
    megabytes = int(re.search(r"--memory (\d+)M", message)[1])
    assert_command_fails(f"blur in.tif out.tif --sigma 20 --memory {megabytes - 1}M", "halo")
    run_ftdsp(f"blur in.tif out.tif --sigma 20 --memory {megabytes}M")


def measure_peak_megabytes(arguments):
    # A child inherits the peak of this large process, so a small shell starts the command.
    script = '"$@" & while kill -0 $! 2>&-; do grep -s VmHWM /proc/$!/status; sleep 0.01; done; wait $!'
    output = subprocess.check_output(["bash", "-c", script, "bash", FTDSP, *arguments.split()], text=True)
    return max(map(int, re.findall(r"\d+", output))) / 1024


@pytest.mark.parametrize("output", ["out.tif", "out.r32"])
def test_peak_memory_is_within_the_budget(output):
    write_raster("small.tif", make_terrain((300, 300)))
    write_raster("large.tif", np.tile(make_terrain((300, 300)), (12, 12)))
    baseline = measure_peak_megabytes(f"blur small.tif {output} --sigma 30")
    assert measure_peak_megabytes(f"blur large.tif {output} --sigma 4 --memory 32M") < baseline + 32
    assert sorted(os.listdir()) == sorted(["small.tif", "large.tif", output])
